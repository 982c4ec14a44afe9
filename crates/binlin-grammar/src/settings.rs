use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Error;
use crate::folder::{Folder, SETTINGS};

/// A language's `language.toml`, over that of the common folder. docs/grammar.md explains each key.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub code: String,
    pub vowels: String,
    pub semivowels: String,
    pub omitted_marks: String,
    pub diminutives: Vec<String>,
    pub closed_compounds: bool,
    pub crossing_arcs: bool,
    pub double_quotes: Vec<String>,
    pub single_quotes: Vec<String>,
    pub opening_marks: Vec<String>,
    pub spaced_quotes: Vec<String>,
    pub rules_settle_features: bool,
    pub decisive_preference: u16,
    /// The weight from which preferences that leave a whole tree one order spare it the network.
    pub sufficient_preference: u16,
    pub locale: String,
    pub gendered_pronouns: bool,
    pub units: BTreeMap<String, String>,
}

impl Settings {
    pub(crate) fn read(common: &Folder, own: &Folder) -> Result<Self, Error> {
        let (mut merged, mut settings) = (toml::Table::new(), Self::default());
        for file in [common, own].into_iter().filter_map(|folder| folder.file(SETTINGS)) {
            let table = toml::from_str::<BTreeMap<String, toml::Spanned<toml::Value>>>(&file.text);
            let line = |span: Option<std::ops::Range<usize>>| file.line_at(span.map_or(0, |span| span.start));
            let table = table.map_err(|error| file.error(line(error.span()), error.message()))?;
            if !table.contains_key("code") {
                return Err(file.error(1, "the language has no code; add a line such as `code = \"sv\"`"));
            }
            // The common file has every key, so each of a language's keys can be checked alone, on its own line.
            let (is_common, keys) = (merged.is_empty(), table.len());
            for (number, (key, value)) in (1..).zip(table) {
                let at = line(Some(value.span()));
                match (merged.get_mut(&key), value.into_inner()) {
                    (Some(toml::Value::Table(common)), toml::Value::Table(own)) => common.extend(own),
                    (_, value) => _ = merged.insert(key, value),
                }
                if !is_common || number == keys {
                    settings = merged.clone().try_into().map_err(|error| file.error(at, error.message()))?;
                }
            }
        }
        Ok(settings)
    }

    pub fn is_vowel(&self, letter: char) -> bool {
        self.vowels.contains(letter)
    }

    /// Takes out the marks that edited text does without.
    pub fn omit_marks(&self, form: &mut String) {
        let is_omitted = |mark| self.omitted_marks.contains(mark);
        if !self.omitted_marks.is_empty() && form.contains(is_omitted) && !form.chars().all(is_omitted) {
            *form = form.replace(is_omitted, "");
        }
    }
}
