use binlin_nn::{Compute, Error, Layers, Noise, Schedule, Task, Training, Vocabulary, batches_by_key, fit, ops};
use binlin_store::Encoder;
use burn::prelude::*;

use super::network::{Network, Shape};
use super::{BATCH_SENTENCES, BUCKETS, Seq2Seq, ids, slots};
use crate::supervision::Data;

// The paper gives no sizes.
const SHAPE: Shape = Shape { embedding: 12, hidden: 40, attention: 24 };
const SCHEDULE: Schedule =
    Schedule { epochs: 1, min_steps: 400, rate: 0.01, weight_decay: 0.0, anneal: true, average: false };

pub(crate) fn train(data: &Data, training: Training, section: &mut Encoder) -> Result<(), Error> {
    let vocabulary = Vocabulary::count(data.train.iter().flat_map(|example| slots(&example.tree)), 2, usize::MAX);
    section.put(&SHAPE).put(&vocabulary);
    for bucket in 0..BUCKETS.len() {
        section.put(&fit(&BucketTask { data, vocabulary: &vocabulary, bucket }, SCHEDULE, training)?);
    }
    Ok(())
}

/// A network learns from every sentence that fits its bucket.
struct BucketTask<'a> {
    data: &'a Data,
    vocabulary: &'a Vocabulary,
    bucket: usize,
}

impl Task for BucketTask<'_> {
    type Network = Network;

    fn label(&self) -> (&'static str, &'static str) {
        (["short orderer", "long orderer"][self.bucket], "BLEU on lemmas")
    }

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        Network::new(layers, SHAPE, self.vocabulary.size())
    }

    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>> {
        let lengths = self.data.train.iter().map(|example| example.tree.len()).enumerate();
        batches_by_key(lengths.filter(|&(_, words)| words <= BUCKETS[self.bucket]), BATCH_SENTENCES, noise)
    }

    fn loss(&self, network: &Network, batch: &[usize], compute: &Compute, _noise: &mut Noise) -> Tensor<1> {
        let (examples, _) = self.data.batch(batch);
        let sentences: Vec<_> = examples.iter().map(|example| ids(self.vocabulary, &example.tree)).collect();
        let encoded = network.encode(&sentences, compute);
        let (mut named, mut state, mut losses) = (vec![Vec::new(); batch.len()], None, Vec::new());
        for position in 0..examples[0].tree.len() {
            let (logits, next) = network.step(&encoded, &named, state, compute);
            state = Some(next);
            let word_here = |positions: &[usize]| positions.iter().position(|&other| other == position).unwrap_or(0);
            let targets: Vec<u32> = examples.iter().map(|example| word_here(&example.positions) as u32).collect();
            named.iter_mut().zip(&targets).for_each(|(named, &word)| named.push(word as usize));
            losses.push(ops::cross_entropy(logits, compute.indices(&targets)));
        }
        // Not the mean: a batch of one rare length must not count as much as a full one.
        Tensor::cat(losses, 0).sum() / (BATCH_SENTENCES * BUCKETS[0]) as f32
    }

    fn score(&self, network: Network, compute: &Compute) -> Result<f32, Error> {
        let model = Seq2Seq {
            vocabulary: self.vocabulary.clone(),
            networks: [network.clone(), network],
            compute: compute.clone(),
        };
        let shortest = self.bucket.checked_sub(1).map_or(0, |shorter| BUCKETS[shorter] + 1);
        self.data.dev_bleu(|words| (shortest..=BUCKETS[self.bucket]).contains(&words), |trees, _| model.run(trees))
    }
}
