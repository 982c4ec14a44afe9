use binlin_core::{Features, StableHash, Upos};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::tables;

const TABLE: &str = include_str!("../data/irregular.tsv");

/// Irregular forms from a table, for the edited style.
#[derive(Debug, Clone, Default)]
pub(crate) struct Irregular {
    /// For each lemma and part of speech, features and their form.
    forms: FxHashMap<u64, Vec<(String, String)>>,
}

stored_fields!(Irregular { forms });

fn key(lemma: &str, upos: &str) -> u64 {
    StableHash::of(lemma).text(upos).value()
}

impl Irregular {
    pub fn of_language(language: &str) -> Self {
        let mut irregular = Self::default();
        for [upos, cells, items] in tables::rows(TABLE, language) {
            for (lemma, forms) in items.split(' ').filter_map(|item| item.split_once(',')) {
                let pairs =
                    cells.split(' ').zip(forms.split(',')).map(|(cell, form)| (cell.to_owned(), form.to_owned()));
                irregular.forms.entry(key(lemma, upos)).or_default().extend(pairs);
            }
        }
        irregular
    }

    /// `features` is called only for a lemma that is in the table.
    pub fn get<'a>(&self, lemma: &str, upos: &Upos, features: impl FnOnce() -> &'a Features) -> Option<&str> {
        let (forms, features) = (self.forms.get(&key(lemma, upos.as_str()))?, features());
        forms.iter().find(|(cell, _)| features.includes(&Features::from_column(cell))).map(|(_, form)| form.as_str())
    }
}
