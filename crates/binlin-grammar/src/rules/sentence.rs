//! A sentence while rules apply to it.

use std::borrow::Cow;

use binlin_core::conventions::overlap;
use binlin_core::stage::{Form, Source, Style};
use binlin_core::{Features, Lexicon, Tree, casing};
use rustc_hash::FxHashMap;

use super::Phase;
use super::command::{Command, Spacing, Term};
use super::index::{Columns, Index};
use super::matcher::{self, Match};
use super::order::Constraints;
use super::pattern::Attribute;
use crate::Grammar;
use crate::values::is_value;

/// Whether a treebank's authors did what a rule, by its number, would have.
pub type Verdict = (usize, bool);

/// The rule that last set each attribute of each word, in this phase or, for features, in an earlier one.
#[derive(Debug, Default)]
struct Settled<'a> {
    /// For each word, its last entry.
    last: Vec<Option<usize>>,
    /// An attribute, its rule, and the word's entry before.
    entries: Vec<(&'a Attribute, usize, Option<usize>)>,
}

impl<'a> Settled<'a> {
    fn rule(&self, word: usize, attribute: &Attribute) -> Option<usize> {
        let entries = std::iter::successors(*self.last.get(word)?, |&entry| self.entries[entry].2);
        entries.map(|entry| self.entries[entry]).find(|entry| entry.0 == attribute).map(|entry| entry.1)
    }

    fn record(&mut self, words: usize, word: usize, attribute: &'a Attribute, rule: usize) {
        if self.last.is_empty() {
            (self.last, self.entries) = (vec![None; words], Vec::with_capacity(4 * words));
        }
        let before = self.last[word].replace(self.entries.len());
        self.entries.push((attribute, rule, before));
    }
}

#[derive(Debug)]
pub struct Sentence<'a> {
    pub(super) grammar: &'a Grammar,
    style: Style,
    pub(super) tree: Cow<'a, Tree>,
    /// The phase that is under way.
    pub(super) phase: Phase,
    pub(super) columns: Columns,
    settled: Settled<'a>,
    pub(super) given: &'a [Features],
    /// The features that no network guessed. If it is `None`, none was guessed.
    certain: Option<&'a [Features]>,
    pub(super) lexicon: Option<&'a Lexicon>,
    pub forms: Vec<Form>,
    pub gaps: FxHashMap<usize, Spacing>,
    pub capitals: FxHashMap<usize, bool>,
    pub(super) constraints: Constraints,
    /// Each word that a rule, by its number, acted on.
    pub fired: Vec<(usize, usize)>,
    /// In an audit, features are compared rather than set.
    verdicts: Option<Vec<Verdict>>,
}

impl Grammar {
    pub(super) fn index(&self, phase: Phase) -> &Index {
        &self.0.indexes[phase as usize]
    }

    /// Later rules rely on the notes of those that the default completer runs. A tree that it has not seen gets
    /// those notes here, and keeps its features.
    #[doc(hidden)]
    pub fn annotate(&self, tree: &mut Tree) {
        let is_for_plans = |&rule: &usize| self.rules().get(rule).is_some_and(|rule| rule.phase == Phase::Plan);
        if tree.words().iter().flat_map(|word| &word.notes.rules).all(is_for_plans) {
            let mut sentence = Sentence::new(self, Cow::Borrowed(tree), Style::Edited);
            [Phase::Conventions, Phase::Government, Phase::Agreement]
                .into_iter()
                .for_each(|phase| sentence.apply(phase));
            if let Cow::Owned(noted) = sentence.tree {
                noted
                    .into_words()
                    .into_iter()
                    .enumerate()
                    .for_each(|(index, word)| tree.word_mut(index).notes = word.notes);
            }
        }
    }

    #[doc(hidden)]
    pub fn has_rules(&self, phase: Phase, style: Style) -> bool {
        self.index(phase).rules.iter().any(|rule| rule.1 || style == Style::Edited)
    }
}

impl<'a> Sentence<'a> {
    pub fn new(grammar: &'a Grammar, tree: Cow<'a, Tree>, style: Style) -> Self {
        Self {
            grammar,
            style,
            tree,
            phase: Phase::Conventions,
            columns: Columns::default(),
            settled: Settled::default(),
            given: &[],
            certain: None,
            lexicon: None,
            forms: Vec::new(),
            gaps: FxHashMap::default(),
            capitals: FxHashMap::default(),
            constraints: Constraints::default(),
            fired: Vec::new(),
            verdicts: None,
        }
    }

    /// With each word's features as the caller gave them.
    pub fn with_given(self, given: &'a [Features]) -> Self {
        Self { given, ..self }
    }

    /// With each word's features as they were before a network added to them.
    pub fn with_certain(self, certain: &'a [Features]) -> Self {
        Self { certain: Some(certain), ..self }
    }

    /// With a form for each word, for a tree in sentence order.
    pub fn with_forms(self, forms: Vec<Form>, lexicon: Option<&'a Lexicon>) -> Self {
        Self { forms, lexicon, ..self }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The tree as the rules left it, in which each word records those that acted on it.
    pub fn into_tree(self) -> Tree {
        let mut tree = self.tree.into_owned();
        self.fired.iter().for_each(|&(word, rule)| tree.word_mut(word).notes.rules.push(rule));
        tree
    }

    /// Runs the rules for features and order over a treebank's sentence.
    pub fn audit(grammar: &'a Grammar, gold: &'a Tree) -> Vec<Verdict> {
        let mut sentence = Self::new(grammar, Cow::Borrowed(gold), Style::Edited).with_certain(&[]);
        (sentence.verdicts, sentence.constraints) = (Some(Vec::new()), Constraints::allowing_moves());
        let phases = Phase::ALL.iter().filter(|phase| (Phase::Conventions..=Phase::Order).contains(phase));
        phases.for_each(|&phase| sentence.apply(phase));
        let mut verdicts = sentence.verdicts.take().unwrap_or_default();
        verdicts.extend(sentence.constraints.audit(&sentence.tree));
        verdicts
    }

    /// Applies each rule in turn to the whole sentence: from the root down or, once the words have their
    /// forms, from right to left, since a form depends most on the next.
    pub fn apply(&mut self, phase: Phase) {
        if !self.grammar.has_rules(phase, self.style) {
            return;
        }
        let words = if phase >= Phase::Spelling { (0..self.tree.len()).rev().collect() } else { self.tree.top_down() };
        let (index, is_edited, mut matches) = (self.describe(phase), self.style == Style::Edited, Vec::new());
        for (number, _, needs) in index.rules.iter().filter(|rule| rule.1 || is_edited) {
            if !self.columns.may_match(index, needs.clone()) {
                continue;
            }
            let rule = &self.grammar.rules()[*number];
            for &word in &words {
                if self.columns.may_start(index, needs.clone(), word) {
                    matcher::find(self, &rule.pattern, word, &mut matches);
                    for found in matches.drain(..) {
                        rule.commands.iter().for_each(|command| self.execute(*number, command, &found));
                    }
                }
            }
        }
    }

    fn evaluate(&self, term: &Term, found: &Match) -> Option<String> {
        Some(match term {
            Term::Literal(text) => text.clone(),
            Term::Of(node, Attribute::Lemma) => self.tree.word(found[*node]).lemma.clone(),
            Term::Of(node, Attribute::Form) => self.forms.get(found[*node])?.text.clone(),
            Term::Of(node, attribute) => self.get(found[*node], attribute)?.into_owned(),
            Term::Map(term, pairs) => {
                let text = self.evaluate(term, found)?;
                let key = casing::lookup_form(&text);
                casing::restore(&text, &pairs.iter().find(|(from, _)| *from == key)?.1)
            }
            Term::Replace(term, regex, replacement) => {
                let text = self.evaluate(term, found)?;
                let folded = casing::fold(&text);
                regex.is_match(&folded).then(|| casing::restore(&text, &regex.replace(&folded, replacement)))?
            }
        })
    }

    pub(super) fn value<'t>(&self, terms: &'t [Term], found: &Match) -> Option<Cow<'t, str>> {
        let value = match terms {
            [Term::Literal(text)] => Some(Cow::Borrowed(text.as_str())),
            [term] => self.evaluate(term, found).map(Cow::Owned),
            _ => terms.iter().map(|term| self.evaluate(term, found)).collect::<Option<String>>().map(Cow::Owned),
        };
        value.filter(|value| !value.trim().is_empty())
    }

    pub(super) fn execute(&mut self, rule: usize, command: &'a Command, found: &Match) {
        match command {
            Command::Set { node, attribute, value, is_default } => {
                if self.may_change(found[*node], attribute, rule, *is_default)
                    && let Some(value) = self.value(value, found)
                {
                    self.set(found[*node], attribute, Some(&value), rule);
                }
            }
            Command::Delete(node, attribute) => self.set(found[*node], attribute, None, rule),
            Command::Reject(node, name) => {
                self.tree.to_mut().word_mut(found[*node]).notes.reject(name);
                self.record(found[*node], rule);
            }
            _ => self.constrain(rule, command, found),
        }
    }

    /// A rule changes an attribute once, however often it matches. A default yields to all that is certain.
    fn may_change(&self, index: usize, attribute: &Attribute, rule: usize, is_default: bool) -> bool {
        let word = self.tree.word(index);
        let earlier = self.settled.rule(index, attribute);
        if earlier.is_some_and(|earlier| is_default || earlier == rule) {
            return false;
        }
        match attribute {
            // Rules for plans may add to an ordinal and trim a time, but the caller's text stays.
            Attribute::Lemma if self.phase == Phase::Plan => !word.verbatim || word.notes.get("kind") == Some("time"),
            Attribute::Lemma => !is_value(word),
            Attribute::Form => self.forms.get(index).is_some_and(|form| form.source != Source::User),
            Attribute::Feature(name) if is_default => {
                let certain = self.certain.map_or(Some(&word.features), |certain| certain.get(index));
                certain.is_none_or(|features| features.get(name).is_none())
            }
            Attribute::Note(name) if is_default => word.notes.get(name).is_none(),
            _ => true,
        }
    }

    fn set(&mut self, index: usize, attribute: &'a Attribute, value: Option<&str>, rule: usize) {
        match (attribute, value, &mut self.verdicts) {
            (Attribute::Feature(name), value, Some(verdicts)) => {
                let values = self.tree.word(index).features.get(name).zip(value);
                verdicts.extend(values.map(|(gold, value)| (rule, overlap(gold, value))));
            }
            (Attribute::Feature(name), Some(value), _) if self.tree.word(index).features.get(name) != Some(value) => {
                self.tree.to_mut().features_mut(index).set(name, value);
            }
            (Attribute::Feature(name), None, _) if self.tree.word(index).features.get(name).is_some() => {
                self.tree.to_mut().features_mut(index).retain(|other, _| other != name)
            }
            (Attribute::Note(name), value, _) => self.tree.to_mut().word_mut(index).notes.set(name, value),
            (Attribute::Lemma, Some(value), _) => self.tree.to_mut().word_mut(index).lemma = value.to_owned(),
            (Attribute::Upos, Some(value), _) => self.tree.to_mut().word_mut(index).upos = value.into(),
            (Attribute::Deprel, Some(value), _) => self.tree.to_mut().relabel(index, value.into()),
            (Attribute::Form, Some(value), _) => value.clone_into(&mut self.forms[index].text),
            (Attribute::Source, Some(value), _) => {
                let form = &mut self.forms[index];
                form.source = value.parse().ok().filter(|_| form.source != Source::User).unwrap_or(form.source);
            }
            (Attribute::Gap, Some(value), _) => self.gaps.extend(value.parse().map(|gap| (index, gap))),
            (Attribute::Capital, Some(value), _) => _ = self.capitals.insert(index, value == "yes"),
            _ => {}
        }
        self.describe_again(index, attribute, value);
        self.settled.record(self.tree.len(), index, attribute, rule);
        self.record(index, rule);
    }

    pub(super) fn record(&mut self, word: usize, rule: usize) {
        if self.fired.last() != Some(&(word, rule)) {
            self.fired.push((word, rule));
        }
    }
}
