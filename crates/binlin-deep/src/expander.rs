use binlin_core::stage::{Expander, Expansion, StageError};
use binlin_core::{StableHash, Tree};
use binlin_nn::{Bags, Compute, Error, Layers, Vocabulary, ops};
use binlin_store::{Decoder, stored_fields};

use crate::labels::{self, Label, SLOTS};
use crate::network::Network;
use crate::{memory, symbols};

/// Everything but the weights.
#[derive(Debug, Clone)]
pub(crate) struct Tables {
    pub width: usize,
    pub rounds: usize,
    pub vocabulary: Vocabulary,
    /// For each slot its labels, of which the first is empty.
    pub labels: Vec<Vec<Label>>,
}

stored_fields!(Tables { width, rounds, vocabulary, labels });

impl Tables {
    pub fn bags<'a>(&self, words: impl IntoIterator<Item = &'a Vec<StableHash>>) -> Bags {
        let mut bags = Bags::default();
        words.into_iter().for_each(|symbols| bags.push(symbols.iter().map(|&symbol| self.vocabulary.id(symbol))));
        bags
    }
}

/// An [`Expander`] learned from a treebank.
#[derive(Debug)]
pub struct TreeExpander {
    pub(crate) tables: Tables,
    pub(crate) network: Network,
    /// For each slot, perhaps a second opinion.
    pub(crate) classifiers: Vec<Option<binlin_maxent::Model>>,
    pub(crate) compute: Compute,
}

impl TreeExpander {
    /// Reads the expander in a section of a model file.
    pub fn load(mut section: Decoder, compute: &Compute) -> Result<Self, Error> {
        let tables: Tables = section.get()?;
        if tables.labels.len() != SLOTS || tables.labels.iter().any(Vec::is_empty) {
            return Err(section.malformed("a slot has no labels").into());
        }
        let network = Network::new(&mut Layers::stored(compute, &section.get()?), &tables)?;
        Ok(Self { tables, network, classifiers: section.get()?, compute: compute.clone() })
    }

    /// The label of each word of a batch in the next slot, after those that are `chosen`.
    fn choose(
        &self,
        batch: &[Tree],
        symbols: &[Vec<StableHash>],
        chosen: &[Vec<u32>],
        mut logits: Vec<f32>,
    ) -> Vec<u32> {
        let (slot, mut labels) = (chosen.len(), Vec::new());
        let mut rows = logits.chunks_mut(self.tables.labels[slot].len()).zip(symbols);
        for tree in batch {
            let earlier: Vec<_> = chosen.iter().map(|own| &own[labels.len()..]).collect();
            for (index, (logits, symbols)) in (0..tree.len()).zip(&mut rows) {
                if let Some(Some(classifier)) = self.classifiers.get(slot) {
                    let choice = memory::choice(tree, index, symbols, &earlier, logits.len());
                    memory::blend(logits, classifier.scores(&choice).collect());
                }
                logits[0] -= labels::reluctance(slot);
                labels.push(ops::best_of(logits.iter().copied()) as u32);
            }
        }
        labels
    }

    /// For each word of these trees, the label of each slot.
    pub(crate) fn predict(&self, trees: &[Tree]) -> Result<Vec<[&Label; SLOTS]>, Error> {
        let mut all = Vec::new();
        for batch in self.compute.batches(trees) {
            let symbols: Vec<_> = batch.iter().flat_map(|tree| symbols::of_tree(tree, |_| true)).collect();
            let (words, mut chosen) = (self.tables.bags(&symbols), Vec::new());
            self.network.run((&words, &batch.iter().collect::<Vec<_>>()), &self.compute, None, |slot, logits| {
                chosen.push(self.choose(batch, &symbols, &chosen, self.compute.read(logits)?));
                Ok::<_, Error>(chosen[slot].clone())
            })?;
            let of_word =
                |word: usize| std::array::from_fn(|slot| &self.tables.labels[slot][chosen[slot][word] as usize]);
            all.extend((0..symbols.len()).map(of_word));
        }
        Ok(all)
    }
}

impl Expander for TreeExpander {
    fn expand(&self, trees: &[Tree]) -> Result<Vec<Expansion>, StageError> {
        let labels = self.predict(trees)?;
        let mut rest = labels.as_slice();
        trees.iter().map(|tree| Ok(labels::expanded(tree, rest.split_off(..tree.len()).unwrap_or_default())?)).collect()
    }
}
