use binlin_core::stage::OrderRequest;
use binlin_linearize::MAX_SEARCHED;
use binlin_nn::{
    Arcs, Bags, Compute, Error, Layers, Noise, Schedule, Task, Training, Vocabulary, fit, ops, shuffled_batches,
};
use binlin_store::Encoder;
use burn::prelude::*;

use super::network::{Network, Shape};
use super::symbols::{self, Kind};
use crate::crossing::Crossings;
use crate::families::{Families, Pairs, pair_index, pairs_within};

use crate::supervision::{Data, Example};

const SCHEDULE: Schedule =
    Schedule { epochs: 14, min_steps: 1_000, rate: 0.003, weight_decay: 0.1, anneal: true, average: true };
const BATCH_SENTENCES: usize = 64;
const MIN_COUNT: usize = 3;
/// Keeps a model of any treebank within a few megabytes.
const MAX_SYMBOLS: usize = 10_000;

pub(crate) fn train(data: &Data, training: Training, section: &mut Encoder) -> Result<(), Error> {
    let mut seen = Vec::new();
    for Example { tree, hints, .. } in &data.train {
        for (index, size) in tree.subtree_sizes().into_iter().enumerate() {
            seen.extend(
                symbols::of_word(tree, index, size).map(|(_, symbol)| symbol).chain(hints[index].map(symbols::of_hint)),
            );
        }
    }
    let vocabulary = Vocabulary::count(seen.iter().copied(), MIN_COUNT, MAX_SYMBOLS);
    let mut counts = vec![0.0; vocabulary.size()];
    seen.into_iter().for_each(|symbol| counts[vocabulary.id(symbol) as usize] += 1.0);
    let keep_rates = counts.into_iter().map(|count| 0.8 * count / (count + 15.0)).collect();
    let task = OrderTask {
        data,
        shape: shape_for(data.train.iter().map(|example| example.tree.len()).sum()),
        vocabulary,
        keep_rates,
    };
    let weights = fit(&task, SCHEDULE, training)?;
    let network = task.build(&mut Layers::stored(training.compute, &weights))?;
    let orderer = super::orderer(task.vocabulary.clone(), network, training.compute);
    let crossings = Crossings::train(data, &orderer.run(&data.dev_trees, OrderRequest::default())?);
    section.put(&task.shape).put(&task.vocabulary).put(&weights).put(&crossings);
    Ok(())
}

fn shape_for(words: usize) -> Shape {
    match words {
        0..1_000 => Shape { width: 24, rounds: 2, pair_width: 24 },
        1_000..10_000 => Shape { width: 64, rounds: 2, pair_width: 48 },
        10_000..500_000 => Shape { width: 128, rounds: 3, pair_width: 64 },
        _ => Shape { width: 160, rounds: 3, pair_width: 96 },
    }
}

struct OrderTask<'a> {
    data: &'a Data,
    shape: Shape,
    vocabulary: Vocabulary,
    /// How often each lemma or ending is shown. A rare one would let the network memorise its sentences.
    keep_rates: Vec<f32>,
}

impl OrderTask<'_> {
    /// One model serves input with and without hints, XPOS and features, so each sentence loses some.
    fn push_words(&self, Example { tree, hints, .. }: &Example, words: &mut Bags, noise: &mut Noise) {
        let keep_hint = if noise.chance(0.5) {
            0.0
        } else if noise.chance(0.85) {
            1.0
        } else {
            0.5
        };
        let keep_xpos = if noise.chance(0.3) { 0.0 } else { 1.0 };
        let keep_feature = if noise.chance(0.1) { 0.5 } else { 0.95 };
        for (index, size) in tree.subtree_sizes().into_iter().enumerate() {
            let hint = hints[index].filter(|_| noise.chance(keep_hint)).map(symbols::of_hint);
            let kept = symbols::of_word(tree, index, size).filter(|&(kind, symbol)| match kind {
                Kind::Spelling => noise.chance(self.keep_rates[self.vocabulary.id(symbol) as usize]),
                Kind::Xpos => noise.chance(keep_xpos),
                Kind::Feature => noise.chance(keep_feature),
                Kind::Always => true,
            });
            words.push(kept.map(|(_, symbol)| symbol).chain(hint).map(|symbol| self.vocabulary.id(symbol)));
        }
    }
}

impl Task for OrderTask<'_> {
    type Network = Network;

    fn label(&self) -> (&'static str, &'static str) {
        ("orderer", "BLEU on lemmas")
    }

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        Network::new(layers, self.shape, self.vocabulary.size())
    }

    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>> {
        let has_only_searchable_families = |&index: &usize| {
            let tree = &self.data.train[index].tree;
            (0..tree.len()).all(|head| tree.children(head).len() < MAX_SEARCHED)
        };
        shuffled_batches((0..self.data.train.len()).filter(has_only_searchable_families), BATCH_SENTENCES, noise)
    }

    fn loss(&self, network: &Network, batch: &[usize], compute: &Compute, noise: &mut Noise) -> Tensor<1> {
        let (examples, positions) = self.data.batch(batch);
        let trees = || examples.iter().map(|example| &example.tree);
        let mut words = Bags::default();
        examples.iter().for_each(|example| self.push_words(example, &mut words, noise));
        let families = Families::of(trees());
        let pairs: Pairs = families.pairs(MAX_SEARCHED).collect();
        let targets = Targets::new(&families, &positions);

        let members = network.members(&words, &Arcs::of(trees()), &families, compute, Some(noise));
        let scores = network.pairs(&members, &pairs, compute);
        let (precedes, adjacent) = (scores.clone().narrow(1, 0, 1), scores.narrow(1, 1, 1));
        let rows = |scores: &Tensor<2>, rows: &[u32]| scores.clone().select(0, compute.indices(rows));

        let margins = rows(&precedes, &targets.in_order) - rows(&precedes, &targets.reversed);
        let precedence_loss = (ops::softplus(-margins) * compute.matrix(targets.weights, 1)).sum();

        let weights = ops::bounded_exp(adjacent.clone());
        let total = |side: &[u32]| compute.sum_into(families.words.len(), side, weights.clone());
        let totals =
            Tensor::cat(vec![total(&pairs.right), total(&pairs.left)], 1) + ops::bounded_exp(members.edges.clone());
        let chosen =
            rows(&adjacent, &targets.adjacent).sum() * 2.0 + (members.edges * compute.matrix(targets.edges, 2)).sum();
        (precedence_loss + totals.log().sum() - chosen) / positions.len() as f32
    }

    fn score(&self, network: Network, compute: &Compute) -> Result<f32, Error> {
        let orderer = super::orderer(self.vocabulary.clone(), network, compute);
        self.data.dev_bleu(|_| true, |trees, request| orderer.run(trees, request))
    }
}

/// The gold order of a batch, as rows of its pairs.
#[derive(Default)]
struct Targets {
    in_order: Vec<u32>,
    reversed: Vec<u32>,
    /// Keeps the many pairs of a large family from outweighing the rest.
    weights: Vec<f32>,
    adjacent: Vec<u32>,
    /// For each member, 1 if it is first and 1 if it is last.
    edges: Vec<f32>,
}

impl Targets {
    fn new(families: &Families, positions: &[usize]) -> Self {
        let mut targets = Self::default();
        let mut first_pair = 0;
        for members in &families.members {
            let size = members.len();
            let mut order: Vec<_> = (0..size).collect();
            order.sort_by_key(|member| positions[families.words[members.start + member] as usize]);
            let row = |a: usize, b: usize| (first_pair + pair_index(size, order[a], order[b])) as u32;
            for (a, b) in pairs_within(0..size).filter(|(a, b)| a < b) {
                targets.in_order.push(row(a, b));
                targets.reversed.push(row(b, a));
                targets.weights.push(4.0 / size as f32);
            }
            targets.adjacent.extend((1..size).map(|next| row(next - 1, next)));
            targets
                .edges
                .extend((0..size).flat_map(|member| [order[0], order[size - 1]].map(|edge| f32::from(edge == member))));
            first_pair += size * (size - 1);
        }
        targets
    }
}
