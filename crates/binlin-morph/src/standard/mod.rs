//! A language's standard forms, from its table.

mod letters;
mod liaison;

use binlin_core::{Features, StableHash, Tree, Upos, casing, pattern};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

pub(crate) use self::liaison::Liaison;
use crate::context::SURROUNDINGS;
use crate::tables;

/// Stands for a form that is left to the model.
const NO_OPINION: &str = "-";

#[derive(Debug, Clone, Default)]
pub(crate) struct Standard {
    /// The cells of each row.
    cells: Vec<Vec<String>>,
    /// For each lemma and part of speech, its rows and its forms there.
    irregular: FxHashMap<u64, Vec<(usize, String)>>,
    /// For each part of speech, its rows and their rules.
    spelling: FxHashMap<String, Vec<(usize, String)>>,
    /// The number of rows, from the first, that override the treebank.
    rows_over_treebank: usize,
    pub liaison: Liaison,
    /// Whether any cell speaks of a word's surroundings.
    pub looks_around: bool,
    omitted: String,
    /// Conditions on a word, and the features that it then inflects for, whatever it was given.
    overrides: Vec<(String, String)>,
}

stored_fields!(Standard { cells, irregular, spelling, rows_over_treebank, liaison, looks_around, omitted, overrides });

fn key(lemma: &str, upos: &str) -> u64 {
    StableHash::of(lemma).text(upos).value()
}

fn fits(cell: &str, features: &Features) -> bool {
    cell.split('|')
        .filter_map(|item| item.split_once('='))
        .all(|(name, value)| features.get(name).unwrap_or("_").eq_ignore_ascii_case(value))
}

impl Standard {
    pub fn of_language(language: &str) -> Self {
        let mut standard = Self { liaison: Liaison::of_language(language), ..Self::default() };
        for [classes, cells, items] in tables::rows(language, "irregular") {
            let row = standard.add_row(cells);
            for (lemma, forms) in items.split(' ').filter_map(|item| item.split_once(',')) {
                for upos in classes.split(',') {
                    standard.irregular.entry(key(lemma, upos)).or_default().push((row, forms.to_owned()));
                }
            }
        }
        standard.rows_over_treebank = standard.cells.len() + tables::rows(language, "rule").count();
        for [classes, cells, rules] in tables::rows(language, "rule").chain(tables::rows(language, "spelling")) {
            let row = standard.add_row(cells);
            for upos in classes.split(',') {
                standard.spelling.entry(upos.to_owned()).or_default().push((row, rules.to_owned()));
            }
        }
        let pair = |[_, conditions, features]: [&str; 3]| (conditions.to_owned(), features.to_owned());
        standard.overrides = tables::rows(language, "as").map(pair).collect();
        standard.omitted = tables::rows(language, "omit").flat_map(|[.., marks]| marks.split(' ')).collect();
        standard
    }

    fn add_row(&mut self, cells: &str) -> usize {
        self.looks_around |= cells.contains(SURROUNDINGS);
        self.cells.push(cells.split(' ').map(str::to_owned).collect());
        self.cells.len() - 1
    }

    /// The rows that have a cell for these features, each with its number and that of the cell.
    fn select<'a>(
        &self,
        rows: &'a [(usize, String)],
        features: &Features,
    ) -> impl Iterator<Item = (usize, usize, &'a str)> {
        rows.iter().filter_map(move |(row, items)| {
            Some((*row, self.cells.get(*row)?.iter().position(|cell| fits(cell, features))?, items.as_str()))
        })
    }

    pub fn overriding(&self, tree: &Tree, index: usize) -> Option<Features> {
        let (_, features) = self.overrides.iter().find(|(conditions, _)| pattern::fits(tree, index, conditions))?;
        Some(Features::from_column(features))
    }

    pub fn lists(&self, lemma: &str, upos: &Upos) -> bool {
        self.irregular.contains_key(&key(lemma, upos.as_str()))
    }

    pub fn has_overriding_rules(&self, upos: &Upos) -> bool {
        self.spelling
            .get(upos.as_str())
            .and_then(|rows| rows.first())
            .is_some_and(|(row, _)| *row < self.rows_over_treebank)
    }

    pub fn spells(&self, upos: &Upos) -> bool {
        self.spelling.contains_key(upos.as_str())
    }

    pub fn irregular(&self, lemma: &str, upos: &Upos, features: &Features) -> Option<&str> {
        let (_, cell, forms) = self.select(self.irregular.get(&key(lemma, upos.as_str()))?, features).next()?;
        forms.split(',').nth(cell).filter(|&form| form != NO_OPINION)
    }

    pub fn regular(&self, lemma: &str, upos: &Upos, features: &Features) -> Option<Regular> {
        let first_rule = |(row, cell, rules): (usize, usize, &str)| {
            let (stem, affixes) = rules.split(' ').find_map(|rule| apply(rule, cell, lemma))?;
            let (prefix, append) = affixes.split_once('*').unwrap_or(("", affixes));
            let form = [prefix, stem, &append.replace('+', casing::suffix(stem, 1))].concat();
            Some((affixes != NO_OPINION).then_some(Regular { form, overrides_treebank: row < self.rows_over_treebank }))
        };
        self.select(self.spelling.get(upos.as_str())?, features).find_map(first_rule)?
    }

    /// Takes out the characters that edited text does without.
    pub fn tidy(&self, form: &mut String) {
        if !self.omitted.is_empty() && form.contains(char::is_alphabetic) {
            let tidied = form.replace(|letter| self.omitted.contains(letter), "");
            *form = if tidied.is_empty() { std::mem::take(form) } else { tidied };
        }
    }
}

/// A form by rule.
pub(crate) struct Regular {
    pub form: String,
    pub overrides_treebank: bool,
}

/// The stem, and what to append to it, if the rule fits the lemma.
fn apply<'a>(rule: &'a str, cell: usize, lemma: &'a str) -> Option<(&'a str, &'a str)> {
    let (ending, change) = rule.split_once(':')?;
    let (strip, appends) = change.split_once(':')?;
    let stem = lemma.strip_suffix(strip).filter(|_| letters::fit(ending.chars().rev(), lemma.chars().rev()))?;
    Some((stem, appends.split(',').nth(cell).unwrap_or(appends)))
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
                assert_eq!(english.regular(lemma, &upos.into(), &features).unwrap().form, form);
            }
        }
    }
}
