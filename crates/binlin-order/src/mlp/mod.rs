//! The papers' two pairwise perceptrons: BinLin's SynMLP and AX Semantics' System 2.
//!
//! Both concatenate the embeddings of two words and pass them through a hidden layer. A linear layer
//! over a concatenation is the sum of one over each half, so each half is computed once a word.

mod slots;
#[cfg(feature = "train")]
mod training;

use binlin_core::Tree;
use binlin_core::stage::Search;
use binlin_nn::{Compute, Error, Layers, Table, Vocabulary, ops};
use binlin_store::{Decoder, stored_fields};
use burn::nn::Linear;
use burn::prelude::*;
pub(crate) use slots::System;
#[cfg(feature = "train")]
pub(crate) use training::train;

use crate::families::{Families, Pairs};
use crate::pairwise::{Classifier, Pairwise, in_chunks};
use crate::scores::Scores;

#[derive(Debug, Clone, Copy)]
struct Shape {
    embedding: usize,
    /// The width to which each embedding is projected, if it is.
    projected: Option<usize>,
    hidden: usize,
}

stored_fields!(Shape { embedding, projected, hidden });

/// The name of the layer that only the published SynMLP has.
const JOINT: &str = "joint.left";

#[derive(Module, Debug)]
struct Network {
    symbols: Table,
    /// One projection for each slot in turn.
    projection: Option<Linear>,
    hidden: Hidden,
    output: Linear,
}

#[derive(Module, Debug)]
enum Hidden {
    /// The layer's half for the left word, and that for the right.
    Halves([Linear; 2]),
    Joint(Joint),
}

/// A projection over all slots of both words, in two halves, and then the layer.
#[derive(Module, Debug)]
struct Joint {
    halves: [Linear; 2],
    layer: Linear,
}

impl Network {
    fn new(layers: &mut Layers, shape: Shape, system: System, symbols: usize) -> Result<Self, Error> {
        let Shape { embedding, projected, hidden: width } = shape;
        let inputs = projected.unwrap_or(embedding).saturating_mul(system.slot_count());
        let symbols = layers.table("symbols", symbols, embedding, 0.3)?;
        let (projection, hidden) = if system == System::PublishedSynMlp {
            let (all, narrowed) = (embedding.saturating_mul(system.slot_count()), inputs.saturating_mul(2));
            let halves = [layers.linear(JOINT, all, narrowed)?, layers.projection("joint.right", all, narrowed)?];
            (None, Hidden::Joint(Joint { halves, layer: layers.linear("hidden", narrowed, width)? }))
        } else {
            let projection = projected.map(|narrow| layers.linear("projection", embedding, narrow)).transpose()?;
            let halves = [layers.linear("left", inputs, width)?, layers.projection("right", inputs, width)?];
            (projection, Hidden::Halves(halves))
        };
        Ok(Self { symbols, projection, hidden, output: layers.linear("output", width, 1)? })
    }

    /// Each word's part of the hidden layer, as the left and as the right word of a pair.
    fn halves(&self, ids: &[u32], words: usize, compute: &Compute) -> [Tensor<2>; 2] {
        let embedded = self.symbols.forward(compute.indices(ids));
        let slots = self.projection.iter().fold(embedded, |slots, projection| projection.forward(slots));
        let slots = slots.reshape([words as i32, -1]);
        match &self.hidden {
            Hidden::Halves(halves) => halves.each_ref().map(|half| half.forward(slots.clone())),
            Hidden::Joint(Joint { halves: [left, right], layer }) => {
                // The layer's bias is added once, with the left half.
                let unbiased = Linear { weight: layer.weight.clone(), bias: None };
                [ops::through_both(left, layer, slots.clone()), ops::through_both(right, &unbiased, slots)]
            }
        }
    }

    /// The log-odds that the right word of each pair stands to the right.
    fn pairs(&self, [left, right]: &[Tensor<2>; 2], pairs: &Pairs, compute: &Compute) -> Tensor<2> {
        let hidden = left.clone().select(0, compute.indices(&pairs.left))
            + right.clone().select(0, compute.indices(&pairs.right));
        self.output.forward(ops::leaky_relu(hidden))
    }

    /// The same for any number of pairs of members.
    fn precedes(
        &self,
        halves: &[Tensor<2>; 2],
        families: &Families,
        members: impl Iterator<Item = (usize, usize)>,
        compute: &Compute,
    ) -> Result<Vec<f32>, Error> {
        in_chunks(word_pairs(families, members), compute, |pairs| self.pairs(halves, pairs, compute))
    }
}

pub(crate) struct Perceptron {
    system: System,
    vocabulary: Vocabulary,
    network: Network,
}

pub(crate) fn load(system: System, section: &mut Decoder, compute: &Compute) -> Result<Pairwise<Perceptron>, Error> {
    let (shape, vocabulary): (Shape, Vocabulary) = section.get()?;
    let weights = section.get()?;
    let mut layers = Layers::stored(compute, &weights);
    let system = if layers.has(JOINT, false) { System::PublishedSynMlp } else { system };
    let network = Network::new(&mut layers, shape, system, vocabulary.size())?;
    Ok(Perceptron { system, vocabulary, network }.into_orderer(compute))
}

impl Perceptron {
    fn into_orderer(self, compute: &Compute) -> Pairwise<Self> {
        let own_search = match self.system {
            System::SynMlp | System::PublishedSynMlp => Search::Insertion,
            System::Ax => Search::Votes,
        };
        Pairwise::new(self, own_search, compute)
    }
}

fn word_pairs(
    families: &Families,
    members: impl Iterator<Item = (usize, usize)>,
) -> impl Iterator<Item = (usize, usize)> {
    members.map(|(a, b)| (families.words[a] as usize, families.words[b] as usize))
}

impl Classifier for Perceptron {
    type Encoded = [Tensor<2>; 2];

    fn encode(&self, trees: &[&Tree], families: &Families, compute: &Compute) -> Self::Encoded {
        let ids: Vec<_> =
            trees.iter().flat_map(|tree| self.system.slots(tree)).map(|symbol| self.vocabulary.id(symbol)).collect();
        self.network.halves(&ids, families.word_count, compute)
    }

    fn score(&self, halves: &Self::Encoded, families: &Families, compute: &Compute) -> Result<Scores, Error> {
        let precedes = self.network.precedes(halves, families, families.dense_pairs(), compute)?;
        Ok(Scores { precedes, ..Scores::default() })
    }

    fn precedes(
        &self,
        halves: &Self::Encoded,
        families: &Families,
        pairs: &[(usize, usize)],
        compute: &Compute,
    ) -> Result<Vec<f32>, Error> {
        self.network.precedes(halves, families, pairs.iter().copied(), compute)
    }
}
