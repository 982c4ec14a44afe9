//! A first sentence.

use binlin::Realizer;
use binlin::plan::{noun, verb};

fn main() -> binlin::Result<()> {
    let apple = noun("apple").indefinite().adjective("enormous");
    let plan = verb("eat").past().subject(noun("child").plural().definite()).object(apple).build()?;
    println!("{}", Realizer::english()?.realize_plan(&plan)?);
    Ok(())
}
