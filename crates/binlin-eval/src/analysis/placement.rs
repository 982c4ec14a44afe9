//! Where each word of one sentence went, compared with where it belongs.

use binlin_core::casing::fold;
use binlin_core::{StableHash, Tree};

/// How a word lies among its head and its siblings. A root has neither, so it is never out of place.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fault {
    pub wrong_side: bool,
    pub swapped_with_sibling: bool,
}

impl Fault {
    pub fn is_misplaced(self) -> bool {
        self.wrong_side || self.swapped_with_sibling
    }
}

/// The predicted position of each gold word, after undoing swaps of identical sibling subtrees,
/// which no orderer can tell apart. `order` must be a permutation.
pub(crate) fn positions(tree: &Tree, order: &[usize]) -> Vec<usize> {
    let mut literal = vec![0; tree.len()];
    for (position, &word) in order.iter().enumerate() {
        literal[word] = position;
    }
    let hashes = tree.subtree_hashes(|word| {
        let tagged = StableHash::of(&fold(&word.lemma)).text(word.upos.as_str());
        tagged.text(word.features.as_str()).text(word.relation.as_str())
    });
    // The first of several twins in the prediction stands in for the first in the gold order, and
    // its dependents stand in for that one's dependents.
    let mut stand_ins: Vec<_> = (0..tree.len()).collect();
    for head in tree.top_down() {
        let (mut gold, mut predicted) = (tree.children(head).to_vec(), tree.children(stand_ins[head]).to_vec());
        gold.sort_unstable_by_key(|&child| (hashes[child], child));
        predicted.sort_unstable_by_key(|&child| (hashes[child], literal[child]));
        for (child, stand_in) in gold.into_iter().zip(predicted) {
            stand_ins[child] = stand_in;
        }
    }
    stand_ins.into_iter().map(|stand_in| literal[stand_in]).collect()
}

pub(crate) fn is_swapped(positions: &[usize], one: usize, other: usize) -> bool {
    (one < other) != (positions[one] < positions[other])
}

pub(crate) fn faults(tree: &Tree, positions: &[usize]) -> Vec<Fault> {
    let fault = |word: usize, head: usize| Fault {
        wrong_side: is_swapped(positions, word, head),
        swapped_with_sibling: tree.children(head).iter().any(|&sibling| is_swapped(positions, word, sibling)),
    };
    (0..tree.len()).map(|word| tree.word(word).head.map(|head| fault(word, head)).unwrap_or_default()).collect()
}
