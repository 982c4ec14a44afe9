//! Tries each backend. `--features ndarray,wgpu` compiles the other two in.

use binlin::build::{pronoun, verb};
use binlin::{Backend, Model, Realizer};

fn main() -> binlin::Result<()> {
    let model = Model::pretrained("en")?;
    let tree = verb("work").subject(pronoun("it")).full_stop().build()?;
    for &backend in Backend::ALL {
        match Realizer::on(&model, backend) {
            Ok(realizer) => println!("{backend}: {}", realizer.realize(&tree)?),
            Err(error) => println!("{backend}: {error}"),
        }
    }
    Ok(())
}
