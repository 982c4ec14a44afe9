//! What the classifier knows of a word. These symbols are part of the model format.

use binlin_core::{StableHash, Tree, casing};

/// The kinds of symbol that training withholds at different rates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Spelling,
    Xpos,
    Feature,
    Always,
}

pub(super) fn of_word(tree: &Tree, index: usize, subtree_size: usize) -> impl Iterator<Item = (Kind, StableHash)> {
    let word = tree.word(index);
    let lemma = casing::lookup_form(&word.lemma);
    let size = [1, 2, 3, 4, 5, 7, 10, 14, 20, 30].iter().take_while(|&&bound| bound < subtree_size).count();
    let fixed = [
        (Kind::Spelling, StableHash::of("lemma").text(&lemma)),
        (Kind::Spelling, StableHash::of("ending").text(casing::suffix(&lemma, 3))),
        (Kind::Always, StableHash::of("shape").text(casing::shape(&word.lemma))),
        (Kind::Always, StableHash::of("upos").text(word.upos.as_str())),
        (Kind::Always, StableHash::of("relation").text(word.relation.as_str())),
        // A subtype that training never saw still has its universal relation.
        (Kind::Always, StableHash::of("universal").text(word.relation.universal())),
        (Kind::Always, StableHash::of("size").number(size as u64)),
        (Kind::Always, StableHash::of("children").number(tree.children(index).len().min(8) as u64)),
    ];
    let xpos = word.xpos.iter().map(|xpos| (Kind::Xpos, StableHash::of("xpos").text(xpos)));
    let features = word.features.items().map(|item| (Kind::Feature, StableHash::of("feature").text(item)));
    fixed.into_iter().chain(xpos).chain(features)
}

pub(super) fn of_hint(rank: i32) -> StableHash {
    StableHash::of("hint").number((rank.clamp(-5, 5) + 5) as u64)
}
