use std::ops::Deref;

use binlin_core::Tree;

use crate::{Scorer, Search, order_family};

/// The indices of all words, in order. No arcs cross.
///
/// Ties, and the sequence in which children are inserted, follow the words' indices. Pass a
/// [canonical](Tree::canonical) tree if the result must not depend on them.
pub fn linearize(tree: &Tree, scorer: &impl Scorer, search: Search) -> Vec<usize> {
    flatten(tree, |head| order_family(tree, head, scorer, search))
}

/// Replaces each child by its own family, from the root down.
pub fn flatten<F: Deref<Target = [usize]>>(tree: &Tree, mut family: impl FnMut(usize) -> F) -> Vec<usize> {
    let mut order = Vec::with_capacity(tree.len());
    let mut pending = vec![(tree.root(), false)];
    while let Some((word, is_expanded)) = pending.pop() {
        if is_expanded || tree.children(word).is_empty() {
            order.push(word);
        } else {
            pending.extend(family(word).iter().rev().map(|&member| (member, member == word)));
        }
    }
    order
}
