use binlin_core::Tree;
use binlin_core::stage::{Order, Search};
use binlin_linearize::linearize;

/// The result of a model that orders the whole sentence without regard to its families.
///
/// Constraints speak of families, so a tree that has any gets the nearest order that keeps them.
pub(crate) fn constrained(tree: &Tree, mut words: Vec<usize>) -> Vec<Order> {
    if tree.words().iter().any(|word| !word.placement.is_free()) {
        let mut positions = vec![0.0; tree.len()];
        words.iter().enumerate().for_each(|(position, &word)| positions[word] = position as f32);
        words = linearize(tree, &|a: usize, b: usize| positions[b] - positions[a], Search::Insertion);
    }
    vec![Order::new(words, 0.0)]
}
