use std::collections::BTreeMap;

use binlin_core::{GoldSentence, Word, casing};

use crate::baselines::folded;
use crate::neural::MAX_LETTERS;

/// A word with its form, in lower case, and how often the pair occurs.
pub(crate) struct Entry {
    pub word: Word,
    pub form: String,
    pub count: usize,
    /// How often the hybrid inflector's transducer meets it in an epoch.
    pub weight: f32,
}

/// The distinct pairs of a treebank.
/// With `commonest_only`, words that differ only in their relation count as one, with their commonest form.
pub(super) fn distinct(treebank: &[GoldSentence], commonest_only: bool) -> Vec<Entry> {
    let mut groups = BTreeMap::<_, BTreeMap<_, Entry>>::new();
    for (word, form) in treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms())) {
        let (word, form) = (folded(word), casing::fold(form).into_owned());
        let relation = if commonest_only { String::new() } else { word.relation.to_string() };
        let key = (word.lemma.clone(), word.upos.to_string(), word.xpos.clone(), word.features.clone());
        groups
            .entry(key)
            .or_default()
            .entry((form.clone(), relation))
            .or_insert(Entry { word, form, count: 0, weight: 1.0 })
            .count += 1;
    }
    let mut entries = Vec::new();
    for group in groups.into_values().map(BTreeMap::into_values) {
        if commonest_only {
            entries.extend(group.max_by_key(|entry| (entry.count, entry.form == entry.word.lemma)));
        } else {
            entries.extend(group);
        }
    }
    entries
}

/// The letters that are common enough to learn, in ascending order.
pub(super) fn alphabet(entries: &[Entry]) -> Vec<u32> {
    const MIN_COUNT: usize = 4;
    let mut counts = BTreeMap::<char, usize>::new();
    for entry in entries {
        entry
            .word
            .lemma
            .chars()
            .chain(entry.form.chars())
            .for_each(|letter| *counts.entry(letter).or_default() += entry.count);
    }
    counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT).map(|(letter, _)| letter.into()).collect()
}

/// The paper's filters: no overlong words, and none with a foreign letter.
pub(super) fn drop_outliers(entries: &mut Vec<Entry>) {
    let alphabet = alphabet(entries);
    let is_usual = |text: &str| {
        text.chars().count() <= MAX_LETTERS && text.chars().all(|letter| alphabet.binary_search(&letter.into()).is_ok())
    };
    entries.retain(|entry| is_usual(&entry.word.lemma) && is_usual(&entry.form));
}
