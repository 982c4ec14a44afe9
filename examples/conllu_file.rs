//! Realizes a file of trees: the one named, or a sample.

use binlin::Realizer;
use binlin::conllu::{Input, TreeReader};

fn main() -> binlin::Result<()> {
    let input = match std::env::args().nth(1) {
        Some(path) => Input::open(path)?,
        None => Input::from_text("sample", include_str!("data/sample.conllu")),
    };
    let realizer = Realizer::english()?;
    for tree in TreeReader::new(input)? {
        println!("{}", realizer.realize(&tree?)?);
    }
    Ok(())
}
