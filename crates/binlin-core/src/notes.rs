//! What a grammar's rules leave on a word, and the record of how a result came about.

#![allow(missing_docs, reason = "hidden from the documentation")]

use std::ops::{Deref, DerefMut};

use crate::Features;

/// A part of a value that does not count when values are compared.
#[derive(Debug, Clone, Default)]
pub struct Aside<T>(pub T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Aside<T> {}

impl<T> Deref for Aside<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Aside<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// No network sees these.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    values: Vec<(String, String)>,
    /// The numbers of the rules that acted on the word.
    pub rules: Vec<usize>,
}

/// No rule can write this as a note's name.
const REJECTED: &str = "!";

impl Notes {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.values.retain(|(name, _)| keep(name));
    }

    pub fn set(&mut self, name: &str, value: Option<String>) {
        self.values.retain(|(other, _)| other != name);
        self.values.extend(value.map(|value| (name.to_owned(), value)));
    }

    /// Records that the language cannot express a feature here.
    pub fn reject(&mut self, feature: &str) {
        self.values.push((REJECTED.to_owned(), feature.to_owned()));
    }

    pub fn rejects(&self, feature: &str) -> bool {
        self.values.iter().any(|(name, value)| name == REJECTED && value == feature)
    }
}

/// How a form came about.
#[derive(Debug, Clone, Default)]
pub struct Provenance {
    /// What supplied it, such as `the dictionary` or `forms.tsv`.
    pub origin: &'static str,
    /// Its line, if that is a file of the grammar.
    pub line: Option<usize>,
    /// What it was inflected for, if rules made that other than the word's features.
    pub features: Option<Features>,
    /// The numbers of the rules that acted on it.
    pub rules: Vec<usize>,
}
