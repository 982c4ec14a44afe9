//! The libraries, used as an outside project would.

mod application;
mod arbitrary;
mod cases;
mod deep;
mod finishing;
mod grammars;
mod languages;
mod learning;
mod limits;
mod model_file;
mod ordering_properties;
mod pipeline_properties;
mod plan_properties;
mod plans;
mod released;
mod requests;
mod toy;
mod training;
mod trees;
mod values;

use std::sync::LazyLock;

use binlin::{Model, Realizer};

static ENGLISH: LazyLock<Realizer> = LazyLock::new(|| Realizer::english().unwrap());
static ALL: LazyLock<Vec<Realizer>> =
    LazyLock::new(|| Model::languages().map(|language| Realizer::pretrained(language).unwrap()).collect());
