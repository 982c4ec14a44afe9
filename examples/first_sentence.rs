//! A first sentence.

use binlin::Realizer;
use binlin::build::{adjective, noun, verb};

fn main() -> binlin::Result<()> {
    let apple = noun("apple").determiner("a").adjective(adjective("enormous"));
    let tree = verb("eat").past().subject(noun("child").plural().determiner("the")).object(apple);
    println!("{}", Realizer::english()?.realize(&tree.full_stop().build()?)?);
    Ok(())
}
