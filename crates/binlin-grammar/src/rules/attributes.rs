//! What patterns see of a word.

use std::borrow::Cow;

use binlin_core::{Edge, Side, casing};

use super::index::{Columns, Index, Tests};
use super::pattern::Attribute;
use super::{Phase, Sentence};
use crate::values::is_value;

/// A word's sound may lie behind a quotation mark or a currency sign.
const MAX_SILENT_WORDS: usize = 3;

/// `Gender=Fem,Neut` also fits `Fem`.
fn add_feature(columns: &mut Columns, tests: &Tests, word: usize, value: &str) {
    columns.add(tests, word, value);
    if value.bytes().any(|byte| byte == b',') {
        value.split(',').for_each(|value| columns.add(tests, word, value));
    }
}

impl<'a> Sentence<'a> {
    /// An attribute as patterns see it, so lemmas and forms in lower case.
    pub(super) fn get(&self, index: usize, attribute: &Attribute) -> Option<Cow<'_, str>> {
        let word = self.tree.word(index);
        let text = match attribute {
            Attribute::Lemma => return Some(casing::lookup_form(&word.lemma)),
            Attribute::Upos => word.upos.as_str(),
            Attribute::Deprel => word.relation.as_str(),
            Attribute::Feature(name) => word.features.get(name)?,
            Attribute::Note(name) => word.notes.get(name)?,
            Attribute::Given => {
                let given = self.given.get(index).unwrap_or(&word.features);
                let names: Vec<_> = given.iter().map(|(name, _)| name).collect();
                return (!names.is_empty()).then(|| names.join(",").into());
            }
            Attribute::Plural => self.grammar.0.plurals.class(&word.lemma)?,
            Attribute::Shape => casing::shape(&word.lemma),
            Attribute::Value if word.verbatim => "verbatim",
            Attribute::Value => is_value(word).then_some("digits")?,
            Attribute::Pinned => word.placement.edge.map(Edge::as_str).or(word.placement.side.map(Side::as_str))?,
            Attribute::Form => return Some(casing::fold(&self.forms.get(index)?.text)),
            Attribute::Sound => {
                let mut following = (index..self.forms.len()).take(MAX_SILENT_WORDS);
                let spoken = following.find(|&other| self.forms[other].text.contains(char::is_alphanumeric))?;
                let given = self.lexicon.and_then(|lexicon| lexicon.sound(self.tree.word(spoken)));
                given.unwrap_or_else(|| self.grammar.sounds().of(&self.forms[spoken].text)).as_str()
            }
            Attribute::Source => self.forms.get(index)?.source.as_str(),
            Attribute::Gap => self.gaps.get(&index)?.as_str(),
            Attribute::Capital => ["no", "yes"][usize::from(*self.capitals.get(&index)?)],
        };
        Some(text.into())
    }

    fn add_to(&self, columns: &mut Columns, word: usize, attribute: &Attribute, tests: &Tests) {
        match (attribute, self.get(word, attribute)) {
            (Attribute::Feature(_), Some(value)) => add_feature(columns, tests, word, &value),
            (Attribute::Deprel, Some(value)) if value.contains(':') => {
                [&value, self.tree.word(word).relation.universal()]
                    .into_iter()
                    .for_each(|own| columns.add(tests, word, own));
            }
            (_, Some(value)) => columns.add(tests, word, &value),
            (_, None) => {}
        }
    }

    /// Makes ready for the rules of a phase.
    pub(super) fn describe(&mut self, phase: Phase) -> &'a Index {
        let (index, mut columns) = (self.grammar.index(phase), std::mem::take(&mut self.columns));
        columns.reset(index, self.tree.len());
        for (number, word) in self.tree.words().iter().enumerate() {
            index.others.iter().for_each(|(attribute, tests)| self.add_to(&mut columns, number, attribute, tests));
            for (name, value) in word.features.iter() {
                index.features.get(name).into_iter().for_each(|tests| add_feature(&mut columns, tests, number, value));
            }
            for (name, value) in word.notes.iter() {
                index.notes.get(name).into_iter().for_each(|tests| columns.add(tests, number, value));
            }
        }
        (self.columns, self.phase) = (columns, phase);
        index
    }

    /// Follows a change to one attribute, which was given this value.
    pub(super) fn describe_again(&mut self, word: usize, changed: &Attribute, value: Option<&str>) {
        let (index, mut columns) = (self.grammar.index(self.phase), std::mem::take(&mut self.columns));
        // The shape, the plural class and the like follow from the lemma and the part of speech.
        let is_basic = matches!(changed, Attribute::Lemma | Attribute::Upos);
        let others = index.others.iter().filter(|_| is_basic).map(|(attribute, tests)| (attribute, tests));
        let own = index.tests_on(changed).filter(|_| !is_basic).map(|tests| (changed, tests));
        for (attribute, tests) in others.chain(own) {
            columns.clear(tests, word);
            match attribute {
                Attribute::Note(_) => value.into_iter().for_each(|value| columns.add(tests, word, value)),
                _ => self.add_to(&mut columns, word, attribute, tests),
            }
        }
        self.columns = columns;
    }
}
