//! A language's standard forms, from data tables, for the edited style.

use binlin_core::{Features, StableHash, Upos};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::tables;

const IRREGULAR: &str = include_str!("../data/irregular.tsv");
const SPELLING: &str = include_str!("../data/spelling.tsv");

/// Features, and what applies to words that have them.
type ByFeatures = Vec<(String, String)>;

#[derive(Debug, Clone, Default)]
pub(crate) struct Standard {
    /// The forms of each lemma and part of speech.
    irregular: FxHashMap<u64, ByFeatures>,
    /// The rules of each part of speech, as the table writes them.
    spelling: FxHashMap<String, ByFeatures>,
}

stored_fields!(Standard { irregular, spelling });

fn key(lemma: &str, upos: &str) -> u64 {
    StableHash::of(lemma).text(upos).value()
}

fn select<'a>(entries: &'a ByFeatures, features: &Features) -> Option<&'a str> {
    entries.iter().find(|(cell, _)| features.includes(&Features::from_column(cell))).map(|(_, value)| value.as_str())
}

impl Standard {
    pub fn of_language(language: &str) -> Self {
        let mut standard = Self::default();
        for [upos, cells, items] in tables::rows(IRREGULAR, language) {
            for (lemma, forms) in items.split(' ').filter_map(|item| item.split_once(',')) {
                let pairs =
                    cells.split(' ').zip(forms.split(',')).map(|(cell, form)| (cell.to_owned(), form.to_owned()));
                standard.irregular.entry(key(lemma, upos)).or_default().extend(pairs);
            }
        }
        for [upos, cells, rules] in tables::rows(SPELLING, language) {
            standard
                .spelling
                .entry(upos.to_owned())
                .or_default()
                .extend(cells.split(' ').map(|cell| (cell.to_owned(), rules.to_owned())));
        }
        standard
    }

    /// `features` is called only for a lemma that is in the table.
    pub fn irregular<'a>(&self, lemma: &str, upos: &Upos, features: impl FnOnce() -> &'a Features) -> Option<&str> {
        select(self.irregular.get(&key(lemma, upos.as_str()))?, features())
    }

    pub fn regular<'a>(&self, lemma: &str, upos: &Upos, features: impl FnOnce() -> &'a Features) -> Option<String> {
        select(self.spelling.get(upos.as_str())?, features())?.split(' ').find_map(|rule| apply(rule, lemma))
    }
}

fn apply(rule: &str, lemma: &str) -> Option<String> {
    let (ending, change) = rule.split_once(':')?;
    let (strip, append) = change.split_once(':')?;
    let is_vowel = |letter: char| "aeiou".contains(letter);
    let mut letters = lemma.chars().rev();
    let fits = ending.chars().rev().all(|wanted| match wanted {
        '^' => letters.all(|letter| !is_vowel(letter)),
        'V' | 'C' => letters.next().is_some_and(|letter| letter.is_alphabetic() && is_vowel(letter) == (wanted == 'V')),
        _ => letters.next() == Some(wanted),
    });
    let stem = lemma.strip_suffix(strip).filter(|_| fits)?;
    Some([stem, &append.replace('+', binlin_core::casing::suffix(stem, 1))].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_is_spelled_regularly() {
        let english = Standard::of_language("en");
        let cases = [
            (
                "VERB",
                "Tense=Past",
                "edit:edited free:freed skid:skidded omit:omitted panic:panicked cry:cried play:played fix:fixed offer:offered",
            ),
            ("VERB", "VerbForm=Ger", "tie:tying see:seeing save:saving quit:quitting rain:raining"),
            ("VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Pres", "weigh:weighs echo:echoes quiz:quizzes try:tries"),
            ("NOUN", "Number=Plur", "status:statuses regex:regexes photo:photos day:days synopsis:synopses"),
        ];
        for (upos, features, pairs) in cases {
            let features = Features::from_column(features);
            for (lemma, form) in pairs.split(' ').filter_map(|pair| pair.split_once(':')) {
                assert_eq!(english.regular(lemma, &upos.into(), || &features).as_deref(), Some(form));
            }
        }
    }
}
