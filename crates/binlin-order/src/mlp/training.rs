use binlin_nn::{
    Compute, Error, Layers, Noise, Schedule, Size, Task, Training, Vocabulary, fit, ops, shuffled_batches,
};
use binlin_store::Encoder;
use burn::prelude::*;

use super::{Network, Perceptron, Shape, System, word_pairs};
use crate::families::{Families, Pairs, pairs_within};
use crate::supervision::Data;

/// A symbol seen less often is unknown, which gives the unknown symbol something to learn from.
const MIN_COUNT: usize = 4;

pub(crate) fn train(system: System, data: &Data, training: Training, section: &mut Encoder) -> Result<(), Error> {
    let quick = Schedule { epochs: 4, min_steps: 600, rate: 0.008, weight_decay: 0.05, anneal: true, average: false };
    let is_published = (system, training.size) == (System::SynMlp, Size::Paper);
    let system = if is_published { System::PublishedSynMlp } else { system };
    let (shape, schedule, batch_sentences) = match system {
        // Eight sentences have about 600 pairs, the paper's batch.
        System::PublishedSynMlp => (Shape { embedding: 100, projected: Some(64), hidden: 32 }, Schedule::BINLIN, 8),
        System::SynMlp => (Shape { embedding: 24, projected: Some(16), hidden: 64 }, quick, 48),
        // The paper gives no sizes.
        System::Ax => (Shape { embedding: 16, projected: None, hidden: 64 }, Schedule { epochs: 2, ..quick }, 16),
    };
    let symbols = data.train.iter().flat_map(|example| system.slots(&example.tree));
    let task = PairTask {
        system,
        shape,
        batch_sentences,
        data,
        vocabulary: Vocabulary::count(symbols, if is_published { 1 } else { MIN_COUNT }, usize::MAX),
    };
    let weights = fit(&task, schedule, training)?;
    section.put(&shape).put(&task.vocabulary).put(&weights);
    Ok(())
}

struct PairTask<'a> {
    system: System,
    shape: Shape,
    batch_sentences: usize,
    data: &'a Data,
    vocabulary: Vocabulary,
}

impl Task for PairTask<'_> {
    type Network = Network;

    fn label(&self) -> (&'static str, &'static str) {
        ("orderer", "BLEU on lemmas")
    }

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        Network::new(layers, self.shape, self.system, self.vocabulary.size())
    }

    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>> {
        shuffled_batches(0..self.data.train.len(), self.batch_sentences, noise)
    }

    fn loss(&self, network: &Network, batch: &[usize], compute: &Compute, _noise: &mut Noise) -> Tensor<1> {
        let (examples, positions) = self.data.batch(batch);
        let trees = || examples.iter().map(|example| &example.tree);
        // Each pair comes in both directions, so that neither side of the classifier is the answer.
        let pairs: Pairs = match self.system {
            System::SynMlp | System::PublishedSynMlp => {
                let families = Families::of(trees());
                word_pairs(&families, families.dense_pairs()).collect()
            }
            System::Ax => {
                let sentences =
                    trees().scan(0, |start, tree| Some(std::mem::replace(start, *start + tree.len())..*start));
                sentences.flat_map(pairs_within).collect()
            }
        };
        let ids: Vec<_> =
            trees().flat_map(|tree| self.system.slots(tree)).map(|symbol| self.vocabulary.id(symbol)).collect();
        let scores = network.pairs(&network.halves(&ids, positions.len(), compute), &pairs, compute);
        let wrong_sign =
            |(&a, &b): (&u32, &u32)| if positions[a as usize] < positions[b as usize] { -1.0 } else { 1.0 };
        ops::softplus(scores * compute.matrix(pairs.left.iter().zip(&pairs.right).map(wrong_sign).collect(), 1)).mean()
    }

    fn score(&self, network: Network, compute: &Compute) -> Result<f32, Error> {
        let orderer =
            Perceptron { system: self.system, vocabulary: self.vocabulary.clone(), network }.into_orderer(compute);
        self.data.dev_bleu(|_| true, |trees, request| orderer.run(trees, request))
    }
}
