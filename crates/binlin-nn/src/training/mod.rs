//! The training loop that all networks share.

mod batches;
mod checkpoint;
mod fit;
mod schedule;
mod snapshot;

use binlin_core::{named_enum, serde_by_name};

pub use self::batches::{batches_by_key, shuffled_batches};
pub use self::checkpoint::Checkpoints;
pub use self::fit::{Task, fit};
pub use self::schedule::Schedule;
use crate::Compute;

named_enum! {
    /// How large the networks of the two papers are. The default models follow the size of the data.
    #[derive(Default)]
    pub enum Size {
        /// Small enough to train in minutes.
        #[default]
        Small = "small",
        /// The layers, batches and schedule of the paper.
        Paper = "paper",
    }
}

serde_by_name!(Size);

/// What every stage of a training run shares.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Training<'a> {
    /// Where to train.
    pub compute: &'a Compute,
    /// The same seed gives the same weights.
    pub seed: u64,
    /// The number of epochs, or `None` to follow the size of the data.
    pub epochs: Option<usize>,
    /// The size of the papers' networks.
    pub size: Size,
    /// Where each epoch is saved, so that an interrupted run can go on.
    pub checkpoints: Option<&'a Checkpoints>,
    /// Called after each batch and each epoch.
    pub progress: &'a (dyn Fn(&Progress) + Sync),
}

impl<'a> Training<'a> {
    /// A run with seed 1 and the default sizes, which saves and reports nothing.
    pub fn new(compute: &'a Compute) -> Self {
        Self { compute, seed: 1, epochs: None, size: Size::default(), checkpoints: None, progress: &|_| {} }
    }
}

/// How far the training of one network has come.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The network's name.
    pub stage: &'static str,
    /// What its dev score measures.
    pub metric: &'static str,
    /// The current epoch, from 1.
    pub epoch: usize,
    /// The most epochs that it will get.
    pub epochs: usize,
    /// The share of all batches that is done, from 0 to 1.
    pub done: f32,
    /// The mean loss in this epoch.
    pub loss: f32,
    /// The dev score, once the epoch is over.
    pub score: Option<f32>,
    /// Whether the epoch was done by an earlier run, and read from its checkpoint.
    pub resumed: bool,
}
