//! What a grammar's rules leave on a word, and the record of how a result came about.

#![allow(missing_docs, reason = "hidden from the documentation")]

use std::ops::{Deref, DerefMut};

use crate::Features;
use crate::short_text::cut;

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
    /// Names and values in turn, in one string so that a word is cheap to copy.
    values: String,
    /// The numbers of the rules that acted on the word.
    pub rules: Vec<usize>,
}

/// No rule can write this as a note's name.
const REJECTED: &str = "!";
const USUAL_BYTES: usize = 96;

/// These end a name and a value. No text of a tree or a rule has them.
const ENDS: [u8; 2] = [0x1f, 0x1e];

impl Notes {
    pub fn get(&self, name: &str) -> Option<&str> {
        let start = self.find(name)? + name.len() + 1;
        cut(&self.values[start..], ENDS[1]).map(|(value, _)| value)
    }

    /// Where the note of this name begins.
    fn find(&self, name: &str) -> Option<usize> {
        let (bytes, name) = (self.values.as_bytes(), name.as_bytes());
        let mut starts = memchr::memchr_iter(ENDS[0], bytes).filter_map(|end| end.checked_sub(name.len()));
        starts.find(|&start| {
            (start == 0 || bytes[start - 1] == ENDS[1]) && bytes[start..].iter().zip(name).all(|(a, b)| a == b)
        })
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut rest = self.values.as_str();
        std::iter::from_fn(move || {
            let (name, after) = cut(rest, ENDS[0])?;
            let value;
            (value, rest) = cut(after, ENDS[1])?;
            Some((name, value))
        })
    }

    /// Removes the notes, and keeps the record of rules.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    fn push(&mut self, name: &str, value: &str) {
        if self.values.is_empty() {
            self.values.reserve(USUAL_BYTES);
        }
        for (text, end) in [name, value].into_iter().zip(ENDS) {
            self.values.push_str(text);
            self.values.push(end.into());
        }
    }

    pub fn set(&mut self, name: &str, value: Option<&str>) {
        if let Some(start) = self.find(name) {
            let length = cut(&self.values[start..], ENDS[1]).map_or(0, |(note, _)| note.len() + 1);
            self.values.drain(start..start + length);
        }
        value.into_iter().for_each(|value| self.push(name, value));
    }

    /// Records that the language cannot express a feature here.
    pub fn reject(&mut self, feature: &str) {
        self.push(REJECTED, feature);
    }

    pub fn rejects(&self, feature: &str) -> bool {
        self.iter().any(|own| own == (REJECTED, feature))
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
