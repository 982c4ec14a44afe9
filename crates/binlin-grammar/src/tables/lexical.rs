//! `words.tsv`: what a word is whatever its place, such as a noun's gender.

use binlin_core::{Features, Upos};
use rustc_hash::FxHashMap;

use super::{for_each_row, key, wrong_columns};
use crate::Error;
use crate::folder::File;

#[derive(Debug, Default)]
pub struct LexicalFeatures {
    by_lemma: FxHashMap<String, Vec<(Upos, Features)>>,
}

impl LexicalFeatures {
    pub(crate) fn read(file: Option<&File>) -> Result<Self, Error> {
        let mut table = Self::default();
        for_each_row(file, |_, columns| {
            let [lemma, upos, features] = columns else {
                return Err(wrong_columns("a lemma, a part of speech and features", columns));
            };
            let (upos, features) = (Upos::universal(upos)?, features.parse().map_err(|error| format!("{error}"))?);
            let entries = table.by_lemma.entry(key(lemma).into_owned()).or_default();
            if entries.iter().any(|(other, _)| *other == upos) {
                return Err(format!("`{lemma}` is listed twice as {upos}; keep one"));
            }
            entries.push((upos, features));
            Ok(())
        })?;
        Ok(table)
    }

    pub fn get(&self, lemma: &str, upos: &Upos) -> Option<&Features> {
        let entries = (!self.by_lemma.is_empty()).then(|| self.by_lemma.get(&*key(lemma)))??;
        entries.iter().find(|(other, _)| other == upos).map(|(_, features)| features)
    }
}
