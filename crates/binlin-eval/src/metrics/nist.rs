//! NIST (Doddington, 2002).

use rustc_hash::FxHashMap;

use super::corpus::Pair;
use super::ngrams::{Bag, MAX_LENGTH, Ngram, without_last_token};

pub(super) fn nist(pairs: &[Pair]) -> f64 {
    // The context of a single token is the empty n-gram, which precedes every token.
    let reference_tokens = pairs.iter().map(|pair| pair.reference.len()).sum();
    let mut contexts = FxHashMap::<Ngram, usize>::from_iter([(0, reference_tokens)]);
    let mut total = 0.0;
    for length in 1..=MAX_LENGTH {
        let references: Vec<_> = pairs.iter().map(|pair| Bag::new(&pair.reference, length)).collect();
        let mut frequencies = FxHashMap::<Ngram, usize>::default();
        for (ngram, count) in references.iter().flat_map(Bag::iter) {
            *frequencies.entry(ngram).or_default() += count;
        }
        let (mut information, mut proposed) = (0.0, 0);
        for (pair, reference) in pairs.iter().zip(&references) {
            let output = Bag::new(&pair.output, length);
            proposed += output.total();
            for (ngram, count) in output.shared_with(reference) {
                let surprise = contexts[&without_last_token(ngram)] as f64 / frequencies[&ngram] as f64;
                information += count as f64 * surprise.log2();
            }
        }
        total += information / proposed.max(1) as f64;
        contexts = frequencies;
    }
    total * brevity_penalty(Pair::length_ratio(pairs))
}

/// One half where the output is two thirds as long as the reference.
fn brevity_penalty(length_ratio: f64) -> f64 {
    0.5_f64.powf(length_ratio.min(1.0).log(1.5).powi(2))
}
