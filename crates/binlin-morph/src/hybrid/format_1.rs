//! The tables that a model of format 1 has a copy of.
//!
//! The grammar has taken their place, except for the forms of content words. Newer models learn those
//! from a dictionary, so the grammar need not list them, and an old model keeps its own.

use binlin_core::{Features, StableHash, Upos};
use binlin_store::{Decode, Decoder, Error};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(crate) struct OldForms {
    /// The cells of each row.
    cells: Vec<Vec<String>>,
    /// For each lemma and part of speech, its rows and its forms there, with commas between.
    rows: FxHashMap<u64, Vec<(usize, String)>>,
}

impl Decode for OldForms {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let forms = Self { cells: decoder.get()?, rows: decoder.get()? };
        // Regular spelling, liaison, omitted marks and overriding features.
        decoder.get::<(Vec<(String, Vec<(usize, String)>)>, usize)>()?;
        decoder.get::<(Vec<(u64, Vec<(String, String)>)>, bool)>()?;
        decoder.get::<(String, Vec<(String, String)>)>()?;
        Ok(forms)
    }
}

impl OldForms {
    fn rows(&self, lemma: &str, upos: &Upos) -> &[(usize, String)] {
        let is_content_word = !upos.is_closed_class() || *upos == Upos::Aux;
        let rows = self.rows.get(&StableHash::of(lemma).text(upos.as_str()).value());
        rows.filter(|_| is_content_word).map_or(&[], Vec::as_slice)
    }

    pub fn lists(&self, lemma: &str, upos: &Upos) -> bool {
        !self.rows(lemma, upos).is_empty()
    }

    /// The features include the word's surroundings.
    pub fn get(&self, lemma: &str, upos: &Upos, features: &Features) -> Option<&str> {
        let holds = |(name, value): (&str, &str)| features.get(name).unwrap_or("_").eq_ignore_ascii_case(value);
        let fits = |cell: &String| cell.split('|').filter_map(|item| item.split_once('=')).all(holds);
        let mut rows = self.rows(lemma, upos).iter();
        let (cell, forms) =
            rows.find_map(|(row, forms)| Some((self.cells.get(*row)?.iter().position(fits)?, forms)))?;
        forms.split(',').nth(cell).filter(|&form| form != "-")
    }
}
