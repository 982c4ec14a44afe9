//! Which class a lemma is in, by its ending.

use std::ops::Range;

use binlin_store::stored_fields;

use crate::pool::Pool;

/// Endings that overlap no other, each as short as leaves all its lemmas in one class. A regular ending is
/// thus a rule, and an irregular word is kept nearly whole.
#[derive(Debug, Clone, Default)]
pub(crate) struct Endings {
    /// Written backwards, and sorted.
    keys: Pool,
    /// For each, its class and the number of its lemmas.
    classes: Vec<(u32, u32)>,
}

stored_fields!(Endings { keys, classes });

/// A lemma written backwards, with a mark where it begins.
pub(crate) fn key(lemma: &str) -> String {
    lemma.chars().rev().chain(['\u{3}']).collect()
}

fn shared_letters(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
}

impl Endings {
    /// From the keys of different lemmas, with their classes.
    pub fn train(mut lemmas: Vec<(String, u32)>) -> Self {
        lemmas.sort();
        let runs: Vec<_> = lemmas.chunk_by(|a, b| a.1 == b.1).collect();
        let mut endings = Self::default();
        for (number, run) in runs.iter().enumerate() {
            let before = number.checked_sub(1).and_then(|number| runs[number].last());
            let rivals = before.into_iter().chain(runs.get(number + 1).and_then(|run| run.first()));
            let needed = |key| rivals.clone().map(|(rival, _)| shared_letters(key, rival)).max().unwrap_or(0) + 1;
            let cut: Vec<_> = run.iter().map(|(key, _)| binlin_core::casing::prefix(key, needed(key))).collect();
            for same in cut.chunk_by(|a, b| a == b) {
                endings.keys.push(same[0]);
                endings.classes.push((run[0].1, same.len() as u32));
            }
        }
        endings
    }

    /// The class of a lemma that was trained on.
    pub fn class(&self, key: &str) -> Option<usize> {
        let index = self.keys.partition_point(|ending| ending <= key).checked_sub(1)?;
        key.starts_with(self.keys.get(index)?).then_some(self.classes.get(index)?.0 as usize)
    }

    fn beginning_with(&self, start: &str) -> Range<usize> {
        self.keys.partition_point(|key| key < start)
            ..self.keys.partition_point(|key| key < start || key.starts_with(start))
    }

    /// The classes of the lemmas that end like this one, with their counts: ring by ring, the nearest first.
    pub fn neighbours<'a>(&'a self, key: &'a str) -> impl Iterator<Item = [&'a [(u32, u32)]; 2]> {
        let next = self.keys.partition_point(|ending| ending <= key);
        let nearest = [next.wrapping_sub(1), next]
            .map(|index| self.keys.get(index).map_or(0, |other| shared_letters(key, other)));
        let mut inner: Option<Range<usize>> = None;
        (0..=nearest[0].max(nearest[1])).rev().map(move |letters| {
            let outer = self.beginning_with(binlin_core::casing::prefix(key, letters));
            let inner = inner.replace(outer.clone()).unwrap_or(outer.end..outer.end);
            [outer.start..inner.start, inner.end..outer.end].map(|part| self.classes.get(part).unwrap_or_default())
        })
    }
}
