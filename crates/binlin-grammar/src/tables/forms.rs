//! `forms.tsv`: the forms of single words.

use std::collections::BTreeSet;

use binlin_core::{Features, Notes, Upos};
use rustc_hash::FxHashMap;

use super::header::Header;
use super::{for_each_row, key, wrong_columns};
use crate::Error;
use crate::folder::File;

/// Stands for a form that is left to the model.
pub(super) const NO_FORM: &str = "-";

#[derive(Debug)]
struct Entry {
    header: usize,
    line: usize,
    /// With tabs between.
    forms: String,
}

#[derive(Debug, Default)]
pub struct Forms {
    headers: Vec<Header>,
    by_lemma: FxHashMap<String, Vec<Entry>>,
}

impl Forms {
    pub(crate) fn read(file: Option<&File>, notes: &BTreeSet<String>) -> Result<Self, Error> {
        let mut table = Self::default();
        for_each_row(file, |line, columns| {
            let Some(cells) = Header::read(&mut table.headers, columns, notes)? else { return Ok(()) };
            if columns.len() != 1 + cells {
                return Err(wrong_columns(&format!("a lemma and {cells} form(s)"), columns));
            }
            let entry = Entry { header: table.headers.len() - 1, line, forms: columns[1..].join("\t") };
            let entries = table.by_lemma.entry(key(columns[0]).into_owned()).or_default();
            match entries.last().filter(|earlier| earlier.header == entry.header) {
                Some(earlier) => {
                    return Err(format!("this table has `{}` on line {} too; keep one", columns[0], earlier.line));
                }
                None => entries.push(entry),
            }
            Ok(())
        })?;
        Ok(table)
    }

    pub(crate) fn headers(&self) -> impl Iterator<Item = &Header> {
        self.headers.iter()
    }

    fn entries(&self, lemma: &str, upos: &Upos) -> impl Iterator<Item = &Entry> {
        let entries = self.by_lemma.get(&*key(lemma)).into_iter().flatten();
        entries.filter(move |entry| self.headers[entry.header].classes.contains(upos))
    }

    pub fn lists(&self, lemma: &str, upos: &Upos) -> bool {
        self.entries(lemma, upos).next().is_some()
    }

    /// The form in the first table that has the lemma and a cell that fits, and its line.
    pub fn get(&self, lemma: &str, upos: &Upos, features: &Features, notes: &Notes) -> Option<(&str, usize)> {
        let (entry, cell) = self
            .entries(lemma, upos)
            .find_map(|entry| Some((entry, self.headers[entry.header].cell(features, notes)?)))?;
        entry.forms.split('\t').nth(cell).filter(|&form| form != NO_FORM).map(|form| (form, entry.line))
    }
}
