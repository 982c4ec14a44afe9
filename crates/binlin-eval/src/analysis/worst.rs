//! The sentences furthest from their references.

use binlin_core::Reference;
use serde::Serialize;

use crate::Trial;
use crate::metrics::token_edits;

const SENTENCES_KEPT: usize = 20;
const LENGTH_OFFSET: usize = 10;

/// A wrong sentence beside its reference, both as surface tokens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WorstSentence {
    /// Its index among the trials, from 0.
    pub index: usize,
    /// The Levenshtein distance in tokens, ignoring case.
    pub edits: usize,
    /// The number of tokens on the longer side.
    pub length: usize,
    /// The gold tokens.
    pub reference: String,
    /// The pipeline's tokens.
    pub output: String,
}

impl WorstSentence {
    fn badness(&self) -> f64 {
        self.edits as f64 / (self.length + LENGTH_OFFSET) as f64
    }
}

pub(super) fn rank(trials: &[Trial]) -> Vec<WorstSentence> {
    let compare = |(index, trial): (usize, &Trial)| {
        let reference = trial.gold.reference(Reference::Tokens);
        let (edits, length) = token_edits(&trial.tokens, &reference);
        (edits > 0).then(|| WorstSentence { index, edits, length, reference, output: trial.tokens.clone() })
    };
    let mut wrong: Vec<_> = trials.iter().enumerate().filter_map(compare).collect();
    wrong.sort_by(|one, other| other.badness().total_cmp(&one.badness()));
    wrong.truncate(SENTENCES_KEPT);
    wrong
}
