use std::collections::BTreeMap;

use binlin_core::{named_enum, serde_by_name};
use burn::optim::{AdamWConfig, GradientsParams};
use burn::prelude::*;

use crate::snapshot::Snapshot;
use crate::{Compute, Error, Layers, Noise, Weights, ops};

const AVERAGE_EVERY: usize = 8;

named_enum! {
    /// How large the networks of the two papers are. The default models have one size.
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
pub struct Training<'a> {
    /// Where to train.
    pub compute: &'a Compute,
    /// The same seed gives the same weights.
    pub seed: u64,
    /// The number of epochs, or `None` to follow the size of the data.
    pub epochs: Option<usize>,
    /// The size of the papers' networks.
    pub size: Size,
    /// Called after each batch and each epoch.
    pub progress: &'a (dyn Fn(&Progress) + Sync),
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
    /// The number of epochs.
    pub epochs: usize,
    /// The share of all batches that is done, from 0 to 1.
    pub done: f32,
    /// The mean loss in this epoch.
    pub loss: f32,
    /// The dev score, once the epoch is over.
    pub score: Option<f32>,
}

/// How long and how fast to train.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    /// The fewest epochs.
    pub epochs: usize,
    /// A small treebank gets more epochs, up to four times as many, to reach this many batches.
    pub min_steps: usize,
    /// The highest learning rate.
    pub rate: f64,
    /// AdamW's weight decay.
    pub weight_decay: f32,
    /// Whether the rate warms up and then falls linearly, rather than staying constant.
    pub anneal: bool,
    /// Whether the model is a running average of the weights, which overfits less.
    pub average: bool,
}

impl Schedule {
    /// BinLin's: Adam at 0.001 for 15 epochs.
    pub const BINLIN: Self =
        Self { epochs: 15, min_steps: 0, rate: 0.001, weight_decay: 0.0, anneal: false, average: false };

    fn rate_at(&self, done: f32) -> f64 {
        const WARM_UP: f32 = 0.03;
        // An average does the settling itself, and gains from weights that still move.
        let fall = if self.average { 0.7 } else { 0.99 };
        self.rate * if self.anneal { f64::from((done / WARM_UP).min(1.0 - fall * done)) } else { 1.0 }
    }
}

/// A network with its data.
pub trait Task {
    /// The network.
    type Network: Module;

    /// Its name, and what its dev score measures.
    fn label(&self) -> (&'static str, &'static str);

    /// Makes the network.
    fn build(&self, layers: &mut Layers) -> Result<Self::Network, Error>;

    /// The examples of each batch in one epoch.
    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>>;

    /// The loss of one batch.
    fn loss(&self, network: &Self::Network, batch: &[usize], compute: &Compute, noise: &mut Noise) -> Tensor<1>;

    /// The score on the dev data. Higher is better.
    fn score(&self, network: Self::Network, compute: &Compute) -> Result<f32, Error>;
}

/// Trains a network with AdamW, and returns the weights of the epoch with the best dev score.
pub fn fit<T: Task>(task: &T, schedule: Schedule, training: Training) -> Result<Weights, Error> {
    let mut tracked = training.compute.clone();
    tracked.device = tracked.device.autodiff();
    let mut layers = Layers::random(&tracked, training.seed);
    let mut network = task.build(&mut layers)?;
    let mut optimizer = AdamWConfig::new().with_epsilon(1e-8).with_weight_decay(schedule.weight_decay).init();
    let mut noise = Noise::new(!training.seed);

    let for_min_steps = schedule.min_steps.div_ceil(task.batches(&mut noise).len().max(1));
    let epochs = training.epochs.unwrap_or(for_min_steps.clamp(schedule.epochs, 4 * schedule.epochs)).max(1);
    let (stage, metric) = task.label();
    let mut best = (f32::NEG_INFINITY, Weights::default());
    let (mut snapshot, mut steps) = (Snapshot::default(), 0usize);
    for epoch in 1..=epochs {
        let mut progress = Progress { stage, metric, epoch, epochs, done: 0.0, loss: 0.0, score: None };
        let batches = task.batches(&mut noise);
        for (number, batch) in (1..).zip(&batches) {
            let loss = task.loss(&network, batch, &tracked, &mut noise);
            let gradients = GradientsParams::from_grads(loss.backward(), &network);
            progress.loss += (ops::read(loss)?.iter().sum::<f32>() - progress.loss) / number as f32;
            if !progress.loss.is_finite() {
                return Err(Error::Diverged { stage, epoch });
            }
            progress.done = ((epoch - 1) as f32 + number as f32 / batches.len() as f32) / epochs as f32;
            network = optimizer.step(schedule.rate_at(progress.done), network, gradients);
            steps += 1;
            if schedule.average && steps.is_multiple_of(AVERAGE_EVERY) {
                // The average reaches back over about a quarter of the steps so far.
                snapshot.blend(&network, (4.0 * AVERAGE_EVERY as f32 / steps as f32).min(1.0))?;
            }
            (training.progress)(&progress);
        }
        // Scored as stored, so that the score is that of the model that users get.
        if !schedule.average || steps < AVERAGE_EVERY {
            snapshot.blend(&network, 1.0)?;
        }
        let weights = snapshot.to_weights(&layers.names);
        let score = task.score(task.build(&mut Layers::stored(training.compute, &weights))?, training.compute)?;
        if score >= best.0 || epoch == 1 {
            best = (score, weights);
        }
        (training.progress)(&Progress { score: Some(score), done: epoch as f32 / epochs as f32, ..progress });
    }
    Ok(best.1)
}

/// The examples in random batches of `size`.
pub fn shuffled_batches(examples: impl IntoIterator<Item = usize>, size: usize, noise: &mut Noise) -> Vec<Vec<usize>> {
    batches_by_key(examples.into_iter().map(|example| (example, 0)), size, noise)
}

/// The examples in random batches of up to `size` that share a key, such as their length.
pub fn batches_by_key(
    examples: impl IntoIterator<Item = (usize, usize)>,
    size: usize,
    noise: &mut Noise,
) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    examples.into_iter().for_each(|(example, key)| groups.entry(key).or_default().push(example));
    let mut batches = Vec::new();
    for mut group in groups.into_values() {
        noise.shuffle(&mut group);
        let even_size = group.len().div_ceil(group.len().div_ceil(size));
        batches.extend(group.chunks(even_size).map(<[usize]>::to_vec));
    }
    noise.shuffle(&mut batches);
    batches
}
