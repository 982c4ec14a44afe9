//! BinLin's MorphMLP: a perceptron that picks a whole form from those seen in training.

use binlin_core::{StableHash, Word};
use binlin_nn::{Compute, Error, Layers, Table, Vocabulary, ops};
use binlin_store::stored_fields;
use burn::nn::Linear;
use burn::prelude::*;

use super::Architecture;

#[derive(Debug, Clone)]
pub(crate) struct Mlp {
    /// The feature names, each of which has a slot.
    pub(super) keys: Vec<String>,
    pub(super) symbols: Vocabulary,
    /// In ascending order.
    pub(super) forms: Vec<String>,
    pub(super) embedding: usize,
    pub(super) projected: usize,
    pub(super) hidden: usize,
}

stored_fields!(Mlp { keys, symbols, forms, embedding, projected, hidden });

#[derive(Module, Debug)]
pub(crate) struct Network {
    symbols: Table,
    /// Of each slot in turn or, as published, of all together.
    projection: Linear,
    hidden: Linear,
    output: Linear,
}

const FIXED_SLOTS: usize = 4;
const LEMMA_GAIN: f32 = 20.0;
pub(super) const PUBLISHED_EMBEDDING: usize = 200;
/// The name of the projection of all slots together.
const JOINT: &str = "joint";

fn lemma_symbol(lemma: &str) -> StableHash {
    StableHash::of("lemma").text(lemma)
}

pub(super) fn slots<'a>(keys: &'a [String], word: &'a Word) -> impl Iterator<Item = StableHash> + 'a {
    let fixed: [_; FIXED_SLOTS] = [
        lemma_symbol(&word.lemma),
        StableHash::of("upos").text(word.upos.as_str()),
        StableHash::of("xpos").text(word.xpos.as_deref().unwrap_or("")),
        StableHash::of("relation").text(word.relation.as_str()),
    ];
    fixed.into_iter().chain(keys.iter().map(|key| StableHash::of(key).text(word.features.get(key).unwrap_or(""))))
}

impl Mlp {
    pub(super) fn logits(&self, network: &Network, words: &[&Word], compute: &Compute) -> Tensor<2> {
        let ids: Vec<_> =
            words.iter().flat_map(|word| slots(&self.keys, word)).map(|symbol| self.symbols.id(symbol)).collect();
        let slots = network.symbols.forward(compute.indices(&ids));
        if network.projection.weight.dims()[0] > self.embedding {
            let hidden =
                ops::through_both(&network.projection, &network.hidden, slots.reshape([words.len() as i32, -1]));
            return network.output.forward(ops::leaky_relu(hidden));
        }
        // The lemma is one slot among dozens, yet it alone tells the forms apart, so it is amplified.
        let gains = (0..ids.len()).map(|slot| if slot % (ids.len() / words.len()) == 0 { LEMMA_GAIN } else { 1.0 });
        let slots = network.projection.forward(slots * compute.matrix(gains.collect(), 1));
        network.output.forward(ops::leaky_relu(network.hidden.forward(slots.reshape([words.len() as i32, -1]))))
    }
}

impl Architecture for Mlp {
    type Network = Network;

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        let of_all = |width: usize| width.saturating_mul(FIXED_SLOTS + self.keys.len());
        let is_published = layers.has(JOINT, self.embedding == PUBLISHED_EMBEDDING);
        Ok(Network {
            // The published embeddings start with a variance of 1.
            symbols: layers.table(
                "symbols",
                self.symbols.size(),
                self.embedding,
                if is_published { 1.73 } else { 0.05 },
            )?,
            projection: match is_published {
                true => layers.linear(JOINT, of_all(self.embedding), of_all(self.projected))?,
                false => layers.linear("projection", self.embedding, self.projected)?,
            },
            hidden: layers.linear("hidden", of_all(self.projected), self.hidden)?,
            output: layers.linear("output", self.hidden, self.forms.len().max(1))?,
        })
    }

    fn can_read(&self, lemma: &str) -> bool {
        self.symbols.id(lemma_symbol(lemma)) != 0
    }

    fn batch_key(_lemma: &str) -> usize {
        0
    }

    fn decode(&self, network: &Network, words: &[&Word], compute: &Compute) -> Result<Vec<Option<String>>, Error> {
        let logits = compute.read(self.logits(network, words, compute))?;
        let form = |logits: &[f32]| self.forms.get(ops::best_of(logits.iter().copied())).cloned();
        Ok(logits.chunks(self.forms.len().max(1)).map(form).collect())
    }
}
