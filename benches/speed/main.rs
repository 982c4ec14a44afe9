//! Throughput of each stage and of the whole pipeline, on each backend that is compiled in.

mod insertion;
mod stages;

use binlin::conllu::{Input, read_gold};
use binlin::{Backend, GoldSentence};
use binlin_nn::{Compute, Training};
use criterion::Criterion;

const TOY_TREEBANK: &str = include_str!("../../examples/data/toy-treebank.conllu");

fn toy_treebank() -> Vec<GoldSentence> {
    read_gold(Input::from_text("toy", TOY_TREEBANK)).unwrap().0
}

/// A software adapter is left out: its speed says nothing about a GPU.
fn backends() -> impl Iterator<Item = (Backend, Compute)> {
    Backend::ALL.iter().filter_map(|&backend| Some((backend, Compute::open(backend, false).ok()?)))
}

/// Trains on the toy treebank. A network's speed depends on its sizes, not on how good it is.
fn trained<T>(epochs: usize, train: impl Fn(&[GoldSentence], Training) -> T) -> T {
    let compute = Compute::open(Backend::Flex, false).unwrap();
    let mut training = Training::new(&compute);
    training.epochs = Some(epochs);
    train(&toy_treebank(), training)
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    insertion::with_a_table(&mut criterion);
    insertion::with_classifiers(&mut criterion);
    stages::parsing(&mut criterion);
    stages::inflectors(&mut criterion);
    stages::pipeline(&mut criterion);
    criterion.final_summary();
}
