//! Tells the caller of given features that a sentence does not express.

use std::fmt;

use binlin_core::conventions::{AGREEMENT, auxiliary, is_nonstandard, is_unmarked};
use serde::Serialize;

use crate::{Realizer, TagKind, Tree, Upos};

/// A given feature that the language cannot put on its word. It displays as a warning.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IgnoredFeature {
    /// The index of the word in the input.
    pub word: usize,
    /// The feature, as `Name=Value`.
    pub feature: String,
}

impl fmt::Display for IgnoredFeature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remedy = "say it with a word of its own, such as an auxiliary, or remove it";
        write!(f, "the language cannot put `{}` on this word, so it is ignored; {remedy}", self.feature)
    }
}

/// Whether a feature only says what kind of word this is, as treebanks do, and so asks for no form.
fn describes_lemma(upos: &Upos, name: &str, value: &str) -> bool {
    match name {
        "ExtPos" | "NumForm" | "PronType" | "AdpType" => true,
        "NumType" => value != "Ord",
        "Polarity" => matches!(upos, Upos::Det | Upos::Intj | Upos::Part | Upos::Cconj),
        "Definite" => *upos == Upos::Det,
        _ => false,
    }
}

impl Realizer {
    fn expresses(&self, tree: &Tree, index: usize, name: &str, value: &str) -> bool {
        let word = tree.word(index);
        let can_have = |index: usize| self.inflector.can_express(&tree.word(index).upos, name, value);
        let is_on_auxiliary = |helper: usize| tree.word(helper).features.get(name) == Some(value) && can_have(helper);
        // Such a feature says who is meant, and shows on the words that agree.
        let is_referent =
            matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Pron) && name != "Case" && AGREEMENT.contains(&name);
        let is_idle = is_unmarked(name, value) || is_nonstandard(name) || describes_lemma(&word.upos, name, value);
        !word.notes.rejects(name)
            && (is_idle
                || can_have(index)
                || auxiliary(tree, index).is_some_and(is_on_auxiliary)
                || (is_referent && self.tags.knows(TagKind::Feature, &format!("{name}={value}"))))
    }

    /// `tree` is `input` completed, and `indices` has the input's index of each of its words.
    pub(crate) fn ignored_features(&self, input: &Tree, tree: &Tree, indices: &[usize]) -> Vec<IgnoredFeature> {
        let mut ignored = Vec::new();
        for (index, &word) in indices.iter().enumerate() {
            let unsaid =
                input.word(word).features.iter().filter(|(name, value)| !self.expresses(tree, index, name, value));
            ignored.extend(unsaid.map(|(name, value)| IgnoredFeature { word, feature: format!("{name}={value}") }));
        }
        ignored.sort_by_key(|feature| feature.word);
        ignored
    }
}
