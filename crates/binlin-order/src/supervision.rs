//! Treebank sentences as the orderers learn from them.

use binlin_core::stage::{Order, OrderRequest};
use binlin_core::{Condition, Detail, GoldSentence, Reference, Tree};
use binlin_nn::Error;

/// Scoring more dev sentences after each epoch would cost time and choose no better.
const MAX_DEV_SENTENCES: usize = 2_500;

/// A canonical tree, with the answers kept beside it.
pub(crate) struct Example {
    pub tree: Tree,
    /// Each word's position in the sentence.
    pub positions: Vec<usize>,
    /// The hint that each word would have in the shared task's input.
    pub hints: Vec<Option<i32>>,
}

pub(crate) struct Data {
    pub train: Vec<Example>,
    pub dev_trees: Vec<Tree>,
    dev_lemmas: Vec<String>,
}

impl Data {
    pub fn new(train: &[GoldSentence], dev: &[GoldSentence]) -> Self {
        let input = |gold: &GoldSentence| Condition::default().apply(gold.tree()).canonical();
        let example = |gold: &GoldSentence| {
            let (tree, positions) = input(gold);
            let hinted = Condition::new(Detail::Plain, true).apply(gold.tree());
            let hints = positions.iter().map(|&position| hinted.word(position).placement.rank).collect();
            Example { tree, positions, hints }
        };
        let dev = dev.iter().step_by(dev.len().div_ceil(MAX_DEV_SENTENCES).max(1));
        Self {
            train: train.iter().filter(|gold| gold.tree().len() > 1).map(example).collect(),
            dev_trees: dev.clone().map(|gold| input(gold).0).collect(),
            dev_lemmas: dev.map(|gold| gold.reference(Reference::Lemmas)).collect(),
        }
    }

    /// BLEU on lemmas, over the dev sentences whose length is `wanted`.
    pub fn dev_bleu(
        &self,
        wanted: impl Fn(usize) -> bool,
        order: impl Fn(&[Tree], OrderRequest) -> Result<Vec<Vec<Order>>, Error>,
    ) -> Result<f32, Error> {
        let chosen = self.dev_trees.iter().zip(&self.dev_lemmas).filter(|(tree, _)| wanted(tree.len()));
        let (trees, references): (Vec<_>, Vec<_>) = chosen.map(|(tree, lemmas)| (tree.clone(), lemmas)).unzip();
        let lemmas = |(tree, orders): (&Tree, Vec<Order>)| {
            orders[0].words.iter().map(|&word| tree.word(word).lemma.as_str()).collect::<Vec<_>>().join(" ")
        };
        let outputs: Vec<_> = trees.iter().zip(order(&trees, OrderRequest::default())?).map(lemmas).collect();
        Ok(binlin_eval::bleu(&outputs, &references) as f32)
    }

    /// The examples of a batch, and the position of each of their words, numbered through.
    pub fn batch(&self, batch: &[usize]) -> (Vec<&Example>, Vec<usize>) {
        let examples: Vec<_> = batch.iter().map(|&index| &self.train[index]).collect();
        let positions = examples.iter().flat_map(|example| example.positions.iter().copied()).collect();
        (examples, positions)
    }
}
