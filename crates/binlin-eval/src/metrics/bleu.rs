//! BLEU (Papineni et al., 2002).

use super::corpus::Pair;
use super::ngrams::{Bag, MAX_LENGTH};

pub(super) fn bleu(pairs: &[Pair]) -> f64 {
    let mut log_precisions = 0.0;
    for length in 1..=MAX_LENGTH {
        let smoothing = usize::from(length > 1);
        let (mut matched, mut proposed) = (smoothing, smoothing);
        for pair in pairs {
            let (output, reference) = (Bag::new(&pair.output, length), Bag::new(&pair.reference, length));
            matched += output.shared_with(&reference).map(|(_, count)| count).sum::<usize>();
            // NLTK charges one miss for an output too short to hold an n-gram, even if it is right.
            proposed += output.total().max(1);
        }
        if matched == 0 {
            return 0.0;
        }
        log_precisions += (matched as f64 / proposed as f64).ln();
    }
    let log_brevity_penalty = (1.0 - 1.0 / Pair::length_ratio(pairs)).min(0.0);
    100.0 * (log_brevity_penalty + log_precisions / MAX_LENGTH as f64).exp()
}
