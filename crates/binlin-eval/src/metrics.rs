//! Corpus scores of output lines against one reference each.

mod bleu;
mod cider;
mod corpus;
mod distance;
mod ngrams;
mod nist;

use std::fmt;

use serde::Serialize;

use crate::Error;
use corpus::Corpus;
pub(crate) use corpus::normalise;

/// How close a corpus of outputs is to its references. Higher is better throughout.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// Corpus BLEU-4 with smoothing method 2, as NLTK computes it: 0 to 100.
    pub bleu: f64,
    /// Corpus NIST up to 4-grams, as NLTK computes it. Its maximum depends on the references.
    /// An n-gram length that no output reaches adds 0, where NLTK divides by zero.
    pub nist: f64,
    /// Token-level DIST, 0 to 100: `100 * (1 - edits / length)`. `edits` sums the Levenshtein
    /// distances of all pairs, and `length` sums the length of the longer side of each.
    pub dist: f64,
    /// The percentage of outputs that have exactly the tokens of their reference.
    pub exact: f64,
    /// Like `dist`, but over the characters (code points) of the tokens joined by single spaces.
    pub char_dist: f64,
    /// CIDEr-D, as pycocoevalcap's `Cider` computes it: 0 to 10, with 1- to 4-grams, clipped
    /// counts, a Gaussian length penalty (sigma 6) and document frequencies from the references.
    /// A perfect output of under four tokens scores below 10, and a corpus of one sentence scores 0.
    pub cider: f64,
    /// The number of pairs.
    pub sentences: usize,
}

/// Scores each output against the reference at the same index.
///
/// Both sides are normalised to NFC, lower-cased unless `cased`, and split at white space.
/// Blank outputs after the last reference, which editors leave at the end of a file, are ignored.
///
/// # Errors
///
/// If the two counts differ, or are 0.
pub fn score<A: AsRef<str>, B: AsRef<str>>(outputs: &[A], references: &[B], cased: bool) -> Result<Scores, Error> {
    let outputs = match outputs.split_at_checked(references.len()) {
        Some((paired, surplus)) if surplus.iter().all(|line| line.as_ref().trim().is_empty()) => paired,
        _ => outputs,
    };
    if outputs.len() != references.len() {
        return Err(Error::CountMismatch { outputs: outputs.len(), references: references.len() });
    }
    if outputs.is_empty() {
        return Err(Error::Empty);
    }
    Ok(Scores::of(&Corpus::new(outputs, references, cased)))
}

/// Lower-cased BLEU alone, for training loops. Lines without a partner are ignored, and no lines score 0.
pub fn bleu<A: AsRef<str>, B: AsRef<str>>(outputs: &[A], references: &[B]) -> f64 {
    bleu::bleu(&Corpus::new(outputs, references, false).pairs)
}

/// The Levenshtein distance of two lines in lower-cased tokens, and the length of the longer one.
pub(crate) fn token_edits(output: &str, reference: &str) -> (usize, usize) {
    distance::edits_and_length(&Corpus::new(&[output], &[reference], false).pairs)
}

impl Scores {
    fn of(corpus: &Corpus) -> Self {
        let pairs = &corpus.pairs;
        let matches = pairs.iter().filter(|pair| pair.output == pair.reference).count();
        Self {
            bleu: bleu::bleu(pairs),
            nist: nist::nist(pairs),
            dist: distance::similarity(pairs),
            exact: 100.0 * matches as f64 / pairs.len() as f64,
            char_dist: distance::similarity(&corpus.character_pairs()),
            cider: cider::cider(pairs),
            sentences: pairs.len(),
        }
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bleu, nist, dist, exact, char_dist, cider, sentences } = self;
        write!(f, "BLEU {bleu:.2}  NIST {nist:.2}  DIST {dist:.2}  char DIST {char_dist:.2}  ")?;
        write!(f, "CIDEr {cider:.2}  exact {exact:.2}  sentences {sentences}")
    }
}
