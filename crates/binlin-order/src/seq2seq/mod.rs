//! AX Semantics' System 1: a bidirectional GRU reads the unordered words, and a decoder with
//! attention names them one by one, each only once. Short and long sentences have a network each.

mod network;
#[cfg(feature = "train")]
mod training;

use std::collections::BTreeMap;

use binlin_core::stage::{Order, OrderRequest, Orderer, StageError};
use binlin_core::{StableHash, Tree};
use binlin_nn::{Compute, Error, Layers, Vocabulary};
use binlin_store::Decoder;
#[cfg(feature = "train")]
pub(crate) use training::train;

use self::network::{Network, SLOTS, Shape};
use crate::free_order::constrained;
use crate::mlp::System;

/// The longest sentence of each network.
const BUCKETS: [usize; 2] = [25, 400];
const BATCH_SENTENCES: usize = 32;

pub(crate) struct Seq2Seq {
    vocabulary: Vocabulary,
    networks: [Network; 2],
    compute: Compute,
}

pub(crate) fn load(section: &mut Decoder, compute: &Compute) -> Result<Seq2Seq, Error> {
    let (shape, vocabulary): (Shape, Vocabulary) = section.get()?;
    let mut network = || Network::new(&mut Layers::stored(compute, &section.get()?), shape, vocabulary.size());
    Ok(Seq2Seq { networks: [network()?, network()?], vocabulary, compute: compute.clone() })
}

/// The features of System 2, then the ids of the word and of its head, which are canonical.
fn slots(tree: &Tree) -> Vec<StableHash> {
    let id = |index: Option<usize>| StableHash::of("id").number(index.map_or(0, |index| index as u64 + 1));
    let shared = System::Ax.slots(tree);
    let words = shared.chunks(SLOTS - 2).zip(tree.words()).enumerate();
    words.flat_map(|(index, (shared, word))| shared.iter().copied().chain([id(Some(index)), id(word.head)])).collect()
}

fn ids(vocabulary: &Vocabulary, tree: &Tree) -> Vec<u32> {
    slots(tree).into_iter().map(|symbol| vocabulary.id(symbol)).collect()
}

impl Seq2Seq {
    fn run(&self, trees: &[Tree]) -> Result<Vec<Vec<Order>>, Error> {
        let mut by_length = BTreeMap::<usize, Vec<usize>>::new();
        trees.iter().enumerate().for_each(|(index, tree)| by_length.entry(tree.len()).or_default().push(index));
        let mut orders = vec![Vec::new(); trees.len()];
        for (words, indices) in by_length {
            let bucket =
                BUCKETS.iter().position(|&limit| words <= limit).ok_or(Error::TooLong { words, limit: BUCKETS[1] })?;
            for batch in indices.chunks(BATCH_SENTENCES) {
                let sentences: Vec<_> = batch.iter().map(|&index| ids(&self.vocabulary, &trees[index])).collect();
                for (&index, order) in batch.iter().zip(self.networks[bucket].decode(&sentences, &self.compute)?) {
                    orders[index] = constrained(&trees[index], order);
                }
            }
        }
        Ok(orders)
    }
}

impl Orderer for Seq2Seq {
    fn order(&self, trees: &[Tree], _request: OrderRequest) -> Result<Vec<Vec<Order>>, StageError> {
        Ok(self.run(trees)?)
    }
}
