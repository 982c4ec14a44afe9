//! When the hybrid inflector asks its transducer, and what it tells it.

use binlin_core::{Features, StableHash, Tree, Word, casing};
use binlin_store::stored_fields;

use super::sources::Confidence;
use crate::context::with_surroundings;
use crate::guesser::Guesser;
use crate::paradigms::Paradigms;

pub(crate) struct Transducer {
    pub network: Box<dyn Guesser>,
    pub thresholds: Thresholds,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Thresholds {
    /// The classes of word whose form their features do not settle, such as Dutch adjectives, sorted.
    pub contextual: Vec<u64>,
    /// A word of those classes is trusted once it was seen this many times.
    pub min_times: u32,
    pub trusts_other_cells: bool,
    pub min_reliability: f32,
}

stored_fields!(Thresholds { contextual, min_times, trusts_other_cells, min_reliability });

pub(crate) fn class(word: &Word) -> u64 {
    StableHash::of(word.upos.as_str()).text(word.features.get("VerbForm").unwrap_or("")).value()
}

impl Thresholds {
    pub fn is_contextual(&self, word: &Word) -> bool {
        !self.contextual.is_empty() && self.contextual.binary_search(&class(word)).is_ok()
    }

    pub fn asks(&self, word: &Word, confidence: Confidence) -> bool {
        match confidence {
            Confidence::Certain => false,
            Confidence::Seen { times } => times < self.min_times && self.is_contextual(word),
            Confidence::SeenElsewhere => !self.trusts_other_cells || (self.min_times > 0 && self.is_contextual(word)),
            Confidence::Unseen { reliability } => reliability < self.min_reliability,
        }
    }

    /// The word as the transducer sees it. Its surroundings, where they matter, pass as further features.
    pub fn query(&self, paradigms: &Paradigms, tree: &Tree, index: usize, stem: &str, features: &Features) -> Word {
        let mut query = tree.word(index).clone();

        let usual = paradigms.usual_features(&query.upos, features);
        query.lemma = casing::fold(stem).into_owned();
        query.features = usual.unwrap_or(features).clone();
        if self.is_contextual(tree.word(index)) {
            query.features = with_surroundings(tree, index, &query.features);
        }
        query
    }
}
