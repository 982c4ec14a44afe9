use std::path::PathBuf;

use binlin_store::{Container, Encoder, stored_fields};
use burn::module::Module;
use burn::optim::ModuleOptimizer;
use burn::tensor::Bytes;

use super::snapshot::Snapshot;
use crate::{Error, Noise, Weights};

const EXTENSION: &str = "checkpoint";

/// A folder with the last finished epoch of each network of one run.
#[derive(Debug, Clone)]
pub struct Checkpoints {
    folder: PathBuf,
    run: u64,
}

impl Checkpoints {
    /// Creates the folder. `run` is a hash of the data and settings; a checkpoint of another run is not resumed.
    pub fn create(folder: PathBuf, run: u64) -> Result<Self, Error> {
        match std::fs::create_dir_all(&folder) {
            Ok(()) => Ok(Self { folder, run }),
            Err(cause) => Err(binlin_store::Error::Write { path: folder, cause }.into()),
        }
    }

    fn path(&self, stage: &str) -> PathBuf {
        self.folder.join(stage).with_extension(EXTENSION)
    }

    /// A checkpoint that cannot be read costs only time, so it counts as none.
    pub(super) fn load(&self, stage: &str) -> Option<State> {
        let file = Container::open(self.path(stage)).ok()?;
        let (run, state): (u64, State) = file.section(EXTENSION).ok()?.get().ok()?;
        (run == self.run && (1..=state.epochs.len()).contains(&state.best_epoch)).then_some(state)
    }

    pub(super) fn save(&self, stage: &str, state: &State) -> Result<(), Error> {
        let mut section = Encoder::new();
        section.put(&(self.run, state));
        Ok(Container::from_sections([(EXTENSION, section)]).save(self.path(stage))?)
    }
}

/// Where the training of one network stands between two epochs.
#[derive(Default)]
pub(super) struct State {
    /// The loss and dev score of each finished epoch.
    pub epochs: Vec<(f32, f32)>,
    pub steps: usize,
    pub average: Snapshot,
    pub best_epoch: usize,
    pub best: Weights,
    pub parameters: Snapshot,
    pub noise: u64,
    moments: Moments,
}

stored_fields!(State { epochs, steps, average, best_epoch, best, parameters, noise, moments });

impl State {
    pub fn record(&mut self, loss: f32, score: f32, weights: Weights) {
        self.epochs.push((loss, score));
        if self.best_epoch == 0 || score >= self.epochs[self.best_epoch - 1].1 {
            (self.best_epoch, self.best) = (self.epochs.len(), weights);
        }
    }

    pub fn capture(&mut self, network: &impl Module, optimizer: &ModuleOptimizer, noise: &Noise) -> Result<(), Error> {
        self.moments = Moments(optimizer.into_bytes().map_err(device_error)?.to_vec());
        self.noise = noise.position();
        self.parameters.blend(network, 1.0)
    }

    pub fn restore_moments(&self, optimizer: ModuleOptimizer) -> Result<ModuleOptimizer, Error> {
        // Burn loads them on its default device, which with wgpu may not exist. Adam soon estimates them anew.
        if cfg!(feature = "wgpu") {
            return Ok(optimizer);
        }
        optimizer.from_bytes(Bytes::from_bytes_vec(self.moments.0.clone())).map_err(device_error)
    }
}

fn device_error(error: impl ToString) -> Error {
    Error::Device(error.to_string())
}

/// The optimizer's state, in Burn's own format.
#[derive(Default)]
struct Moments(Vec<u8>);

impl binlin_store::Encode for Moments {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put_bytes(&self.0);
    }
}

impl binlin_store::Decode for Moments {
    fn decode(decoder: &mut binlin_store::Decoder<'_>) -> Result<Self, binlin_store::Error> {
        Ok(Self(decoder.get_bytes()?.to_vec()))
    }
}
