//! BinLin's insertion into a binary tree, step by step.

use serde::Serialize;

use crate::{Realization, Realizer, Result, Search, Side, Tree};

/// How one dependent found its place in the binary tree of its head's family. Words are numbered as in the input.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Insertion {
    /// The head, which is the root of the binary tree.
    pub head: usize,
    /// The dependent.
    pub word: usize,
    /// Each word that it met on its way down, and the side of that word to which it went.
    pub path: Vec<(usize, Side)>,
}

impl Realizer {
    /// The sentence that [`Search::Insertion`] gives without crossing arcs, and each insertion, from the root's
    /// family down. At each word on a path, the orderer's classifier chose the side, unless a rule or a constraint did.
    pub fn trace_insertion(&self, tree: &Tree) -> Result<(Realization, Vec<Insertion>)> {
        let sentence = self.clone().with_search(Search::Insertion).with_projective(true).realize(tree)?;
        let position = |word: usize| sentence.words()[word].position;
        let ((canonical, inputs), mut insertions) = (tree.canonical(), Vec::new());
        // A binary search tree follows from the order of its items and the order in which they came.
        let mut below = vec![[None; 2]; tree.len()];
        for (number, &head) in inputs.iter().enumerate() {
            below[head] = [None; 2];
            for word in canonical.children(number).iter().map(|&child| inputs[child]) {
                let (mut next, mut path) = (Some(head), Vec::new());
                while let Some(node) = next {
                    let is_after = position(word) > position(node);
                    path.push((node, if is_after { Side::After } else { Side::Before }));
                    next = below[node][usize::from(is_after)];
                    below[node][usize::from(is_after)].get_or_insert(word);
                }
                insertions.push(Insertion { head, word, path });
            }
        }
        Ok((sentence, insertions))
    }
}
