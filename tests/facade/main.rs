//! The libraries, used as an outside project would.

mod application;
mod arbitrary;
mod finishing;
mod languages;
mod learning;
mod limits;
mod model_file;
mod ordering_properties;
mod pipeline_properties;
mod released;
mod toy;
mod training;
mod trees;

use std::sync::LazyLock;

use binlin::Realizer;

static ENGLISH: LazyLock<Realizer> = LazyLock::new(|| Realizer::english().unwrap());
