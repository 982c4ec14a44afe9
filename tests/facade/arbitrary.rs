//! Random trees for the property tests.

use binlin::{Edge, Side, Tree, Word};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2018), failure_persistence: None, ..ProptestConfig::default() }
}

/// A lemma, its part of speech and its relation.
type Entry = (&'static str, &'static str, &'static str);

const WORDS: &[Entry] = &[
    ("a", "DET", "det"),
    ("the", "DET", "det"),
    ("child", "NOUN", "nsubj"),
    ("hour", "NOUN", "obj"),
    ("café", "NOUN", "obl"),
    ("zorp", "NOUN", "obj"),
    ("blick", "VERB", "conj"),
    ("doen", "VERB", "xcomp"),
    ("over", "ADP", "case"),
    ("old", "ADJ", "amod"),
    ("be", "AUX", "aux"),
    ("not", "PART", "advmod"),
    ("'s", "PART", "case"),
    ("I", "PRON", "obj"),
    ("3", "NUM", "nummod"),
    (",", "PUNCT", "punct"),
    ("\"", "PUNCT", "punct"),
    ("iPhone 15", "PROPN", "nmod"),
    ("e\u{301}cole", "PROPN", "nsubj"),
];

/// Word `i` hangs on one of the first `max_heads` words before it, so few heads make large families.
pub fn tree(max_words: usize, max_heads: usize) -> impl Strategy<Value = Tree> {
    prop::collection::vec((select(WORDS), any::<Index>(), prop::bool::weighted(0.2)), 1..=max_words).prop_map(
        move |rows| {
            let word = |(index, ((lemma, upos, relation), head, verbatim)): (usize, (Entry, Index, bool))| {
                let mut word = Word::new(lemma, upos);
                word.verbatim = verbatim;
                if index == 0 { word } else { word.attached(head.index(index.min(max_heads)), relation) }
            };
            Tree::new(rows.into_iter().enumerate().map(word).collect()).unwrap()
        },
    )
}

/// A tree and a permutation of its indices.
pub fn shuffled(trees: impl Strategy<Value = Tree>) -> impl Strategy<Value = (Tree, Vec<usize>)> {
    trees
        .prop_flat_map(|tree| (Just(Vec::from_iter(0..tree.len())).prop_shuffle(), Just(tree)))
        .prop_map(|(order, tree)| (tree, order))
}

/// A tree with constraints of every kind, all true of one random order and so not contradictory.
pub fn constrained(trees: impl Strategy<Value = Tree>) -> impl Strategy<Value = Tree> {
    (shuffled(trees), prop::collection::vec(0..8, 1..40)).prop_map(|((tree, place), kinds)| {
        let mut words = tree.words().to_vec();
        for ((index, word), kind) in words.iter_mut().enumerate().zip(kinds.iter().cycle()) {
            let Some(head) = word.head else { continue };
            let family = || tree.children(head).iter().chain([&head]).map(|&member| place[member]);
            let offset = place[index] as i32 - place[head] as i32;
            match kind {
                0 => word.placement.rank = Some(offset),
                1 | 2 => (word.placement.order, word.placement.group) = (Some(offset), *kind as u32),
                3 => word.placement.side = Some(if offset < 0 { Side::Before } else { Side::After }),
                _ if family().min() == Some(place[index]) => word.placement.edge = Some(Edge::First),
                _ if family().max() == Some(place[index]) => word.placement.edge = Some(Edge::Last),
                _ => {}
            }
        }
        Tree::new(words).unwrap()
    })
}

pub fn positions(order: &[usize]) -> Vec<usize> {
    let mut positions = vec![usize::MAX; order.len()];
    order.iter().enumerate().for_each(|(position, &word)| positions[word] = position);
    positions
}

/// Checks the placements as they are documented, without the library's own reading of them.
pub fn obeys_constraints(tree: &Tree, order: &[usize]) -> bool {
    let at = positions(order);
    tree.words().iter().enumerate().all(|(index, word)| {
        let (Some(head), own) = (word.head, word.placement) else { return true };
        let is_before = |other: usize| at[index] < at[other];
        let ascends = |a: Option<i32>, b: Option<i32>, other| a.zip(b).is_none_or(|(a, b)| a >= b || is_before(other));
        let at_edge = |other| own.edge.is_none_or(|edge| is_before(other) == (edge == Edge::First));
        own.rank.is_none_or(|rank| is_before(head) == (rank < 0))
            && own.side.is_none_or(|side| is_before(head) == (side == Side::Before))
            && at_edge(head)
            && tree.children(head).iter().filter(|&&sibling| sibling != index).all(|&sibling| {
                let theirs = tree.word(sibling).placement;
                at_edge(sibling)
                    && ascends(own.rank, theirs.rank, sibling)
                    && (own.group != theirs.group || ascends(own.order, theirs.order, sibling))
            })
    })
}
