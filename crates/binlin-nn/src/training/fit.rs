use burn::optim::{AdamWConfig, GradientsParams};
use burn::prelude::*;

use super::checkpoint::State;
use super::{Progress, Schedule, Training};
use crate::{Compute, Error, Layers, Noise, Weights, ops};

const AVERAGE_EVERY: usize = 8;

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
    let (stage, metric) = task.label();
    let mut tracked = training.compute.clone();
    tracked.device = tracked.device.autodiff();
    let mut noise = Noise::new(!training.seed);
    let batches = task.batches(&mut noise).len();
    let epochs = training.epochs.unwrap_or(schedule.epochs_for(batches)).max(1);
    let patience = if training.epochs.is_some() { usize::MAX } else { schedule.patience(epochs) };
    let is_over = |state: &State| state.epochs.len() >= epochs || state.epochs.len() - state.best_epoch >= patience;
    let report = |state: &State, epoch: usize, resumed| {
        let (loss, score) = state.epochs[epoch - 1];
        let done = if epoch == state.epochs.len() && is_over(state) { 1.0 } else { epoch as f32 / epochs as f32 };
        (training.progress)(&Progress { stage, metric, epoch, epochs, done, loss, score: Some(score), resumed });
    };

    let mut layers = Layers::random(&tracked, training.seed);
    let mut network = task.build(&mut layers)?;
    let mut optimizer = AdamWConfig::new().with_epsilon(1e-8).with_weight_decay(schedule.weight_decay).init();
    let saved = training.checkpoints.and_then(|checkpoints| checkpoints.load(stage));
    let mut state = saved.filter(|state| state.parameters.fits(&network)).unwrap_or_default();
    if !state.epochs.is_empty() {
        (1..=state.epochs.len()).for_each(|epoch| report(&state, epoch, true));
        network = state.parameters.restore(network);
        optimizer = state.restore_moments(optimizer)?;
        noise.seek(state.noise);
    }

    while !is_over(&state) {
        let epoch = state.epochs.len() + 1;
        let mut progress = Progress { stage, metric, epoch, epochs, done: 0.0, loss: 0.0, score: None, resumed: false };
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
            state.steps += 1;
            if schedule.average && state.steps.is_multiple_of(AVERAGE_EVERY) {
                // The average reaches back over about a quarter of the steps so far.
                state.average.blend(&network, (4.0 * AVERAGE_EVERY as f32 / state.steps as f32).min(1.0))?;
            }
            (training.progress)(&progress);
        }
        // Scored as stored, so that the score is that of the model that users get.
        if !schedule.average || state.steps < AVERAGE_EVERY {
            state.average.blend(&network, 1.0)?;
        }
        let weights = state.average.to_weights(&layers.names);
        let score = task.score(task.build(&mut Layers::stored(training.compute, &weights))?, training.compute)?;
        state.record(progress.loss, score, weights);
        if let Some(checkpoints) = training.checkpoints {
            state.capture(&network, &optimizer, &noise)?;
            checkpoints.save(stage, &state)?;
        }
        report(&state, epoch, false);
    }
    Ok(state.best)
}
