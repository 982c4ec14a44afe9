//! The n-grams of a sentence, sorted, so that sums over them always run in one order.

/// The longest n-gram that any metric counts.
pub(super) const MAX_LENGTH: usize = 4;

/// Up to four token numbers, the last in the lowest bits. Only n-grams of one length may be compared.
pub(super) type Ngram = u128;

pub(super) fn without_last_token(ngram: Ngram) -> Ngram {
    ngram >> u32::BITS
}

/// Each distinct n-gram of one length, with its count.
pub(super) struct Bag(Vec<(Ngram, usize)>);

impl Bag {
    pub fn new(tokens: &[u32], length: usize) -> Self {
        let pack = |window: &[u32]| window.iter().fold(0, |ngram, &token| ngram << u32::BITS | Ngram::from(token));
        let mut counted: Vec<_> = tokens.windows(length).map(|window| (pack(window), 1)).collect();
        counted.sort_unstable();
        counted.dedup_by(|later, first| {
            let is_repeat = later.0 == first.0;
            first.1 += usize::from(is_repeat);
            is_repeat
        });
        Self(counted)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Ngram, usize)> {
        self.0.iter().copied()
    }

    pub fn total(&self) -> usize {
        self.iter().map(|(_, count)| count).sum()
    }

    pub fn count(&self, ngram: Ngram) -> usize {
        self.0.binary_search_by_key(&ngram, |entry| entry.0).map_or(0, |index| self.0[index].1)
    }

    /// The n-grams that both bags hold, each with the smaller of its counts.
    pub fn shared_with(&self, other: &Self) -> impl Iterator<Item = (Ngram, usize)> {
        self.iter().map(|(ngram, count)| (ngram, count.min(other.count(ngram)))).filter(|&(_, count)| count > 0)
    }
}
