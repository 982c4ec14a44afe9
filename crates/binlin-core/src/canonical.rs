use smallvec::SmallVec;

use crate::{StableHash, Tree, Word};

impl Tree {
    /// The tree renumbered in a way that does not depend on how its words were numbered, and for
    /// each new index the old one.
    ///
    /// The result is breadth first, with siblings sorted by their content. Models see only such
    /// trees, so the order of the input cannot give away the answer or change it.
    pub fn canonical(&self) -> (Tree, Vec<usize>) {
        let hashes = self.hashes_along(&self.top_down());
        let mut order = Vec::with_capacity(self.len());
        order.push(self.root());
        for next in 0..self.len() {
            let start = order.len();
            order.extend(self.children(order[next]));
            order[start..].sort_by_key(|&child| {
                let word = self.word(child);
                (word.relation.as_str(), word.lemma.as_str(), hashes[child], word.id.as_deref())
            });
        }
        (self.clone().permuted(&order), order)
    }

    /// A hash of the tree's content that does not depend on how its words are numbered.
    pub fn fingerprint(&self) -> u64 {
        self.hashes_along(&self.top_down())[self.root()]
    }

    /// For each word, a hash of its subtree that ignores the order of siblings. `label` hashes one word.
    pub fn subtree_hashes(&self, label: impl Fn(&Word) -> StableHash) -> Vec<u64> {
        self.fold_hashes(&self.top_down(), label)
    }

    pub(crate) fn hashes_along(&self, top_down: &[usize]) -> Vec<u64> {
        self.fold_hashes(top_down, content_hash)
    }

    fn fold_hashes(&self, top_down: &[usize], label: impl Fn(&Word) -> StableHash) -> Vec<u64> {
        let mut hashes = vec![0; self.len()];
        for &word in top_down.iter().rev() {
            let mut below: SmallVec<[u64; 16]> = self.children(word).iter().map(|&child| hashes[child]).collect();
            below.sort_unstable();
            hashes[word] = below.into_iter().fold(label(self.word(word)), StableHash::number).value();
        }
        hashes
    }
}

fn content_hash(word: &Word) -> StableHash {
    let number = |value: Option<i32>| value.map_or(u64::MAX, |value| u64::from(value.cast_unsigned()));
    let place = &word.placement;
    StableHash::of(&word.lemma)
        .text(word.upos.as_str())
        .text(word.xpos.as_deref().unwrap_or(""))
        .text(word.features.as_str())
        .text(word.relation.as_str())
        .text(place.side.map_or("", |side| side.as_str()))
        .text(place.edge.map_or("", |edge| edge.as_str()))
        .number(number(place.rank))
        .number(number(place.order))
        .number(u64::from(place.group) << 1 | u64::from(word.verbatim))
}
