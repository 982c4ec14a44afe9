use burn::prelude::*;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// All the randomness of one training run.
///
/// Burn has one generator for the whole process, so runs on two threads would disturb each other.
#[derive(Debug, Clone)]
pub struct Noise(ChaCha8Rng);

impl Noise {
    /// A generator that gives the same values for the same seed, on every machine.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// How many random words have been drawn.
    #[cfg(feature = "train")]
    pub(crate) fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    #[cfg(feature = "train")]
    pub(crate) fn seek(&mut self, position: u64) {
        self.0.set_word_pos(position.into());
    }

    /// A number from 0 to 1.
    pub fn uniform(&mut self) -> f32 {
        self.0.random()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.uniform() < probability
    }

    /// Shuffles a list.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// Dropout, or nothing if there is no noise, as in inference.
    pub fn dropout(noise: &mut Option<&mut Self>, values: Tensor<2>, rate: f32) -> Tensor<2> {
        let Some(noise) = noise else { return values };
        let shape = values.dims();
        let mut draws = vec![0u8; shape[0] * shape[1]];
        noise.0.fill_bytes(&mut draws);
        let threshold = (rate * 256.0) as u8;
        let scale = 256.0 / (256.0 - f32::from(threshold));
        let mask: Vec<f32> = draws.iter().map(|&draw| if draw < threshold { 0.0 } else { scale }).collect();
        let mask = Tensor::from_data(TensorData::new(mask, shape), &values.device());
        values * mask
    }
}
