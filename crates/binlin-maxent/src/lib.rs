#![doc = include_str!("../README.md")]

use binlin_core::StableHash;
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};
use rustc_hash::FxHashMap;

const EPOCHS: u64 = 6;
const RATE: f32 = 0.15;
/// An example that is this close to right teaches nothing, and skipping it keeps the model small.
const CLOSE_ENOUGH: f32 = 0.02;
/// Weights are stored as multiples of this.
const STEP: f32 = 1.0 / 16.0;
const MAX_WEIGHTS: usize = 60_000;

/// One decision.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// What is known of the situation.
    pub context: Vec<StableHash>,
    /// The possible answers.
    pub candidates: Vec<Candidate>,
}

/// A possible answer.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    /// What the answer is. Each item of the context has a weight for each label.
    pub label: u64,
    /// A class that it shares with answers of other decisions, which also has weights.
    pub class: Option<u64>,
    /// Its score before the context is seen.
    pub prior: f32,
}

impl Candidate {
    /// An answer with no class and no prior.
    pub fn labelled(label: u64) -> Self {
        Self { label, class: None, prior: 0.0 }
    }

    fn keys(self, context: &[StableHash]) -> impl Iterator<Item = u32> {
        let labels = std::iter::once(self.label).chain(self.class);
        labels.flat_map(|label| context.iter().map(move |item| item.number(label).value() as u32))
    }
}

/// A decision among candidates that each have features of their own.
#[derive(Debug, Clone, Default)]
pub struct Ranking {
    /// Each candidate's score before its features are seen, and its features.
    pub candidates: Vec<(f32, Vec<StableHash>)>,
}

/// Something to decide: a [`Choice`] or a [`Ranking`].
pub trait Decision {
    /// Each candidate's prior, and the keys of its weights.
    fn candidates(&self) -> impl Iterator<Item = (f32, impl Iterator<Item = u32>)>;
}

impl Decision for Choice {
    fn candidates(&self) -> impl Iterator<Item = (f32, impl Iterator<Item = u32>)> {
        self.candidates.iter().map(|candidate| (candidate.prior, candidate.keys(&self.context)))
    }
}

impl Decision for Ranking {
    fn candidates(&self) -> impl Iterator<Item = (f32, impl Iterator<Item = u32>)> {
        let key = |feature: &StableHash| feature.number(0).value() as u32;
        self.candidates.iter().map(move |(prior, features)| (*prior, features.iter().map(key)))
    }
}

/// The learned weights.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Model {
    weights: FxHashMap<u32, i8>,
}

impl Model {
    /// Learns from decisions and the index of each one's right answer, by AdaGrad. The result depends only on them.
    pub fn train<'a, D: Decision + 'a>(examples: impl IntoIterator<Item = &'a (D, usize)>) -> Self {
        let mut examples: Vec<_> = (0u64..).zip(examples).collect();
        // Each weight, with the sum of its squared gradients.
        let mut learned = FxHashMap::<u32, (f32, f32)>::default();
        for epoch in 0..EPOCHS {
            examples.sort_by_cached_key(|(index, _)| StableHash::of("").number(epoch).number(*index).value());
            for (_, (choice, answer)) in &examples {
                let shares = softmax(scores(choice, |key| learned.get(&key).map_or(0.0, |entry| entry.0)));
                for (index, ((_, keys), share)) in choice.candidates().zip(shares).enumerate() {
                    let gradient = f32::from(index == *answer) - share;
                    for key in keys.take_while(|_| gradient.abs() > CLOSE_ENOUGH) {
                        let (weight, squares) = learned.entry(key).or_insert((0.0, 0.5));
                        *squares += gradient * gradient;
                        *weight += RATE * gradient / squares.sqrt();
                    }
                }
            }
        }
        let mut weights: Vec<_> =
            learned.into_iter().map(|(key, (weight, _))| (key, (weight / STEP).round() as i8)).collect();
        weights.sort_unstable_by_key(|&(key, weight)| (std::cmp::Reverse(weight.unsigned_abs()), key));
        Self { weights: weights.into_iter().take(MAX_WEIGHTS).filter(|&(_, weight)| weight != 0).collect() }
    }

    /// Each candidate's log-probability, up to a constant.
    pub fn scores(&self, decision: &impl Decision) -> impl Iterator<Item = f32> {
        scores(decision, |key| self.weights.get(&key).map_or(0.0, |&weight| f32::from(weight) * STEP))
    }

    /// The index of the best candidate; of equals, the first.
    pub fn choose(&self, decision: &impl Decision) -> usize {
        self.scores(decision)
            .enumerate()
            .reduce(|best, other| if other.1 > best.1 { other } else { best })
            .map_or(0, |best| best.0)
    }
}

fn scores(decision: &impl Decision, weight: impl Fn(u32) -> f32) -> impl Iterator<Item = f32> {
    decision.candidates().map(move |(prior, keys)| prior + keys.map(&weight).sum::<f32>())
}

fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let scores: Vec<_> = scores.collect();
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - highest).exp()).sum();
    scores.iter().map(|score| (score - highest).exp() / total).collect()
}

impl Encode for Model {
    fn encode(&self, encoder: &mut Encoder) {
        let record = |(key, weight): (&u32, &i8)| {
            let [a, b, c, d] = key.to_le_bytes();
            [a, b, c, d, weight.cast_unsigned()]
        };
        let mut records: Vec<_> = self.weights.iter().map(record).collect();
        records.sort_unstable();
        encoder.put_bytes(records.as_flattened());
    }
}

impl Decode for Model {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let records = decoder.get_bytes()?.as_chunks().0.iter();
        let weights = records.map(|&[a, b, c, d, weight]| (u32::from_le_bytes([a, b, c, d]), weight.cast_signed()));
        Ok(Self { weights: weights.collect() })
    }
}
