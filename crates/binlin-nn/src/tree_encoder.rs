use binlin_core::Tree;
use burn::module::Param;
use burn::nn::{LayerNorm, Linear};
use burn::prelude::*;
use burn::tensor::activation::relu;
use burn::tensor::module::linear;

use crate::bags::BagTable;
use crate::{Bags, Compute, Error, Layers, Noise};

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

    /// The words that are heads, and for each word the number of its head among them.
    fn families(&self) -> (Vec<u32>, Vec<u32>) {
        let (mut heads, mut numbers) = (Vec::new(), vec![None; self.0.len()]);
        let number = |&head: &u32| {
            *numbers[head as usize].get_or_insert_with(|| {
                heads.push(head);
                heads.len() as u32 - 1
            })
        };
        let families = self.0.iter().map(number).collect();
        (heads, families)
    }
}

/// Gives each word a vector that has seen its part of the tree, and nothing of the input's order.
#[derive(Module, Debug)]
pub struct TreeEncoder {
    symbols: BagTable,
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
        let symbols = layers.bag_table("encoder.symbols", symbols, width, 0.2)?;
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
        let (heads, families) = arcs.families();
        let (head_rows, family_rows) = (compute.indices(&heads), compute.indices(&families));
        // A word without children has no family of its own, and takes the row of zeros after them.
        let mut own_families = vec![heads.len() as u32; families.len()];
        (0..).zip(&heads).for_each(|(family, &head)| own_families[head as usize] = family);
        let own_families = compute.indices(&own_families);
        let mut state = Noise::dropout(noise, words.embed_in(&self.symbols, compute), DROPOUT);
        for round in &self.rounds {
            let own = round.norm.forward(state.clone());
            // The layer reads a word, its children and its head. The last two parts are worked out once a family.
            let (weight, width) = (round.update.weight.val(), own.dims()[1]);
            let part = |index: usize| weight.clone().narrow(0, index * width, width);
            let children = compute.sum_into(heads.len() + 1, &families, relu(round.message.forward(own.clone())));
            let from_children = children.matmul(part(1)).select(0, own_families.clone());
            let from_head = own.clone().select(0, head_rows.clone()).matmul(part(2)).select(0, family_rows.clone());
            let from_itself = linear(own, part(0), round.update.bias.as_ref().map(Param::val));
            let update = relu(from_itself + from_children + from_head);
            state = state + Noise::dropout(noise, update, DROPOUT);
        }
        self.norm.forward(state)
    }
}
