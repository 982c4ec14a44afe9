//! `endings.tsv`: regular inflection, by how a lemma ends.

use std::collections::BTreeSet;

use binlin_core::{Features, Notes, Upos, casing};

use super::forms::NO_FORM;
use super::header::Header;
use super::{for_each_row, wrong_columns};
use crate::Error;
use crate::folder::File;
use crate::settings::Settings;

/// Stands for no letters, since an empty column is hard to see.
const NOTHING: &str = "0";

#[derive(Debug)]
struct Entry {
    line: usize,
    ending: String,
    strip: String,
    /// One for each cell, or one for all, with tabs between.
    affixes: String,
}

#[derive(Debug, Default)]
pub struct Endings {
    /// Those that always apply come first.
    tables: Vec<(Header, Vec<Entry>)>,
    vowels: String,
}

/// A form by rule.
#[derive(Debug)]
pub struct Regular {
    pub form: String,
    /// Whether it overrides the treebank and the dictionary.
    pub always: bool,
    pub line: usize,
}

fn letters(column: &str) -> &str {
    if column == NOTHING { "" } else { column }
}

impl Endings {
    pub(crate) fn read(file: Option<&File>, notes: &BTreeSet<String>, settings: &Settings) -> Result<Self, Error> {
        let (mut headers, mut entries) = (Vec::new(), Vec::<Vec<Entry>>::new());
        for_each_row(file, |line, columns| {
            let cells = Header::read(&mut headers, columns, notes)?;
            entries.resize_with(headers.len(), Vec::new);
            match (cells, columns, entries.last_mut()) {
                (None, ..) => Ok(()),
                (Some(cells), [ending, strip, affixes @ ..], Some(entries)) if [1, cells].contains(&affixes.len()) => {
                    let [ending, strip] = [ending, strip].map(|column| letters(column).to_owned());
                    entries.push(Entry { line, ending, strip, affixes: affixes.join("\t") });
                    Ok(())
                }
                (Some(cells), ..) => {
                    Err(wrong_columns(&format!("an ending, what to strip, and 1 or {cells} affix(es)"), columns))
                }
            }
        })?;
        let mut tables: Vec<_> = headers.into_iter().zip(entries).collect();
        tables.sort_by_key(|(header, _)| !header.always);
        Ok(Self { tables, vowels: settings.vowels.clone() })
    }

    pub(crate) fn headers(&self) -> impl Iterator<Item = &Header> {
        self.tables.iter().map(|(header, _)| header)
    }

    /// Whether there is a table for this part of speech; with `always`, one that always applies.
    pub fn covers(&self, upos: &Upos, always: bool) -> bool {
        self.headers().any(|header| header.classes.contains(upos) && (header.always || !always))
    }

    /// `V` is a vowel, `C` another letter, and `^` allows only consonants before it.
    fn ends_with(&self, lemma: &str, ending: &str) -> bool {
        let mut rest = lemma.chars().rev();
        ending.chars().rev().all(|wanted| match wanted {
            '^' => rest.all(|letter| !self.vowels.contains(letter)),
            'V' | 'C' => rest
                .next()
                .is_some_and(|letter| letter.is_alphabetic() && self.vowels.contains(letter) == (wanted == 'V')),
            _ => rest.next() == Some(wanted),
        })
    }

    /// The form by the first entry that fits, over all tables. The lemma is in lower case.
    pub fn get(&self, lemma: &str, upos: &Upos, features: &Features, notes: &Notes) -> Option<Regular> {
        let mut tables = self.tables.iter().filter(|(header, _)| header.classes.contains(upos));
        let (header, cell, entry, stem) = tables.find_map(|(header, entries)| {
            let cell = header.cell(features, notes)?;
            let mut fitting = entries.iter().filter(|entry| self.ends_with(lemma, &entry.ending));
            fitting.find_map(|entry| Some((header, cell, entry, lemma.strip_suffix(&entry.strip)?)))
        })?;
        let affixes = letters(entry.affixes.split('\t').nth(cell).unwrap_or(&entry.affixes));
        let (prefix, suffix) = affixes.split_once('*').unwrap_or(("", affixes));
        let form = [prefix, stem, &suffix.replace('+', casing::suffix(stem, 1))].concat();
        (affixes != NO_FORM && !form.is_empty()).then_some(Regular { form, always: header.always, line: entry.line })
    }
}
