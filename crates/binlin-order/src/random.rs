use binlin_core::Tree;
use binlin_core::stage::{Order, OrderRequest, Orderer, StageError};
use binlin_nn::Noise;

use crate::free_order::constrained;

/// A random permutation of the words, which depends only on the seed and the tree's content.
pub(crate) struct Random {
    pub seed: u64,
}

impl Orderer for Random {
    fn order(&self, trees: &[Tree], _request: OrderRequest) -> Result<Vec<Vec<Order>>, StageError> {
        let shuffle = |tree: &Tree| {
            let mut words: Vec<_> = (0..tree.len()).collect();
            Noise::new(self.seed ^ tree.fingerprint()).shuffle(&mut words);
            constrained(tree, words)
        };
        Ok(trees.iter().map(shuffle).collect())
    }
}
