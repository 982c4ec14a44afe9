use binlin_core::Tree;
use burn::nn::{LayerNorm, Linear};
use burn::prelude::*;
use burn::tensor::activation::relu;

use crate::{Bags, Compute, Error, Layers, Noise, Table, ops};

const DROPOUT: f32 = 0.2;

/// The heads of all words in a batch of trees, numbered through. A root is its own head.
#[derive(Debug, Clone, Default)]
pub struct Arcs(Vec<u32>);

impl Arcs {
    /// The arcs of these trees.
    pub fn of<'a>(trees: impl IntoIterator<Item = &'a Tree>) -> Self {
        let mut heads = Vec::new();
        for tree in trees {
            let first = heads.len();
            heads.extend(
                tree.words().iter().enumerate().map(|(index, word)| (first + word.head.unwrap_or(index)) as u32),
            );
        }
        Self(heads)
    }
}

/// Gives each word a vector that has seen its part of the tree, and nothing of the input's order.
#[derive(Module, Debug)]
pub struct TreeEncoder {
    symbols: Table,
    rounds: Vec<Round>,
    norm: LayerNorm,
}

/// One exchange of messages between each word, its children and its head.
#[derive(Module, Debug)]
struct Round {
    norm: LayerNorm,
    message: Linear,
    update: Linear,
}

impl TreeEncoder {
    /// An encoder for `symbols` ids, in which a word sees as far as `rounds` arcs.
    pub fn new(layers: &mut Layers, symbols: usize, width: usize, rounds: usize) -> Result<Self, Error> {
        let symbols = layers.table("encoder.symbols", symbols, width, 0.2)?;
        let round = |round| {
            Ok(Round {
                norm: layers.norm(&format!("encoder.{round}.norm"), width)?,
                message: layers.linear(&format!("encoder.{round}.message"), width, width)?,
                update: layers.linear(&format!("encoder.{round}.update"), 3 * width, width)?,
            })
        };
        let rounds = (0..rounds).map(round).collect::<Result<_, Error>>()?;
        Ok(Self { symbols, rounds, norm: layers.norm("encoder.norm", width)? })
    }

    /// A row for each word.
    pub fn forward(&self, words: &Bags, arcs: &Arcs, compute: &Compute, noise: &mut Option<&mut Noise>) -> Tensor<2> {
        let heads = compute.indices(&arcs.0);
        let mut state = Noise::dropout(noise, words.embed(&self.symbols, compute), DROPOUT);
        for round in &self.rounds {
            let own = round.norm.forward(state.clone());
            let from_children = ops::sum_into(arcs.0.len(), heads.clone(), relu(round.message.forward(own.clone())));
            let from_head = own.clone().select(0, heads.clone());
            let update = relu(round.update.forward(Tensor::cat(vec![own, from_children, from_head], 1)));
            state = state + Noise::dropout(noise, update, DROPOUT);
        }
        self.norm.forward(state)
    }
}
