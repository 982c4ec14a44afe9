//! A sentence while rules apply to it.

use std::borrow::Cow;

use binlin_core::conventions::overlap;
use binlin_core::stage::{Form, Source, Style};
use binlin_core::{Edge, Features, Lexicon, Side, Tree, casing};
use rustc_hash::FxHashMap;

use super::command::{Command, Spacing, Term};
use super::matcher::{self, Match};
use super::order::Constraints;
use super::pattern::{Attribute, Kinds};
use super::{Phase, Rule};
use crate::Grammar;
use crate::values::is_value;

/// A word's sound may lie behind a quotation mark or a currency sign.
const MAX_SILENT_WORDS: usize = 3;

/// Whether a treebank's authors did what a rule, by its number, would have.
pub type Verdict = (usize, bool);

#[derive(Debug, Default)]
struct Slot {
    kinds: Kinds,
    /// The lemma as rules see it, if that is otherwise.
    lookup_form: Option<String>,
    /// The rule that last set each attribute, in this phase or, for features, in an earlier one.
    settled: Vec<(Attribute, usize)>,
}

#[derive(Debug)]
pub struct Sentence<'a> {
    grammar: &'a Grammar,
    style: Style,
    pub(super) tree: Cow<'a, Tree>,
    slots: Vec<Slot>,
    given: &'a [Features],
    /// The features that no network guessed. If it is `None`, none was guessed.
    certain: Option<&'a [Features]>,
    lexicon: Option<&'a Lexicon>,
    pub forms: Vec<Form>,
    pub gaps: FxHashMap<usize, Spacing>,
    pub capitals: FxHashMap<usize, bool>,
    pub(super) constraints: Constraints,
    /// Each word that a rule, by its number, acted on.
    pub fired: Vec<(usize, usize)>,
    /// In an audit, features are compared rather than set.
    verdicts: Option<Vec<Verdict>>,
    /// Rules for plans may add to a value, as for an ordinal.
    is_plan: bool,
}

impl Grammar {
    /// The rules of a phase that apply in a style, with their numbers.
    pub(super) fn rules_of(&self, phase: Phase, style: Style) -> impl Iterator<Item = (usize, &Rule)> {
        let start = self.rules().partition_point(|rule| rule.phase < phase);
        let rules = self.rules().iter().enumerate().skip(start).take_while(move |(_, rule)| rule.phase == phase);
        rules.filter(move |(_, rule)| style == Style::Edited || rule.in_corpus_style)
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
        self.rules_of(phase, style).next().is_some()
    }
}

impl<'a> Sentence<'a> {
    pub fn new(grammar: &'a Grammar, tree: Cow<'a, Tree>, style: Style) -> Self {
        Self {
            grammar,
            style,
            tree,
            slots: Vec::new(),
            given: &[],
            certain: None,
            lexicon: None,
            forms: Vec::new(),
            gaps: FxHashMap::default(),
            capitals: FxHashMap::default(),
            constraints: Constraints::default(),
            fired: Vec::new(),
            verdicts: None,
            is_plan: false,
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

    pub(super) fn for_plan(mut self) -> Self {
        self.describe_all();
        Self { is_plan: true, ..self }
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
        if self.slots.is_empty() {
            self.describe_all();
        }
        let words = if phase >= Phase::Spelling { (0..self.tree.len()).rev().collect() } else { self.tree.top_down() };
        let present = |slots: &[Slot]| slots.iter().fold(Kinds::default(), |all, slot| all.union(slot.kinds));
        let (mut kinds, mut matches) = (present(&self.slots), Vec::new());
        for (number, rule) in self.grammar.rules_of(phase, self.style) {
            if !rule.pattern.kinds.iter().all(|needed| needed.meet(kinds)) {
                continue;
            }
            let fired = self.fired.len();
            for &word in &words {
                if rule.pattern.kinds[0].meet(self.slots[word].kinds) {
                    matcher::find(self, &rule.pattern, word, &mut matches);
                    for found in matches.drain(..) {
                        rule.commands.iter().for_each(|command| self.execute(number, command, &found));
                    }
                }
            }
            if self.fired.len() > fired {
                kinds = present(&self.slots);
            }
        }
    }

    fn describe_all(&mut self) {
        self.slots.resize_with(self.tree.len(), Slot::default);
        (0..self.tree.len()).for_each(|word| self.describe(word));
    }

    fn describe(&mut self, index: usize) {
        let (word, slot) = (self.tree.word(index), &mut self.slots[index]);
        slot.kinds = Kinds::of(word);
        slot.lookup_form = if let Cow::Owned(lemma) = casing::lookup_form(&word.lemma) { Some(lemma) } else { None };
    }

    pub(super) fn kinds(&self, word: usize) -> Kinds {
        self.slots[word].kinds
    }

    /// An attribute as patterns see it, so lemmas and forms in lower case.
    pub(super) fn get(&self, index: usize, attribute: &Attribute) -> Option<Cow<'_, str>> {
        let word = self.tree.word(index);
        let text = match attribute {
            Attribute::Lemma => self.slots[index].lookup_form.as_deref().unwrap_or(&word.lemma),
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

    pub(super) fn value(&self, terms: &[Term], found: &Match) -> Option<String> {
        let value = terms.iter().map(|term| self.evaluate(term, found)).collect::<Option<String>>();
        value.filter(|value| !value.trim().is_empty())
    }

    pub(super) fn execute(&mut self, rule: usize, command: &Command, found: &Match) {
        match command {
            Command::Set { node, attribute, value, is_default } => {
                if self.may_change(found[*node], attribute, rule, *is_default)
                    && let Some(value) = self.value(value, found)
                {
                    self.set(found[*node], attribute, Some(value), rule);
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
        let earlier = self.slots[index].settled.iter().find(|(other, _)| other == attribute);
        if earlier.is_some_and(|&(_, earlier)| is_default || earlier == rule) {
            return false;
        }
        match attribute {
            Attribute::Lemma => !is_value(word) || (self.is_plan && !word.verbatim),
            Attribute::Form => self.forms.get(index).is_some_and(|form| form.source != Source::User),
            Attribute::Feature(name) if is_default => {
                let certain = self.certain.map_or(Some(&word.features), |certain| certain.get(index));
                certain.is_none_or(|features| features.get(name).is_none())
            }
            Attribute::Note(name) if is_default => word.notes.get(name).is_none(),
            _ => true,
        }
    }

    fn set(&mut self, index: usize, attribute: &Attribute, value: Option<String>, rule: usize) {
        match (attribute, value, &mut self.verdicts) {
            (Attribute::Feature(name), value, Some(verdicts)) => {
                let values = self.tree.word(index).features.get(name).zip(value);
                verdicts.extend(values.map(|(gold, value)| (rule, overlap(gold, &value))));
            }
            (Attribute::Feature(name), Some(value), _) if self.tree.word(index).features.get(name) != Some(&value) => {
                self.tree.to_mut().features_mut(index).set(name, &value);
            }
            (Attribute::Feature(name), None, _) => {
                self.tree.to_mut().features_mut(index).retain(|other, _| other != name)
            }
            (Attribute::Note(name), value, _) => self.tree.to_mut().word_mut(index).notes.set(name, value),
            (Attribute::Lemma, Some(value), _) => self.tree.to_mut().word_mut(index).lemma = value,
            (Attribute::Upos, Some(value), _) => self.tree.to_mut().word_mut(index).upos = value.as_str().into(),
            (Attribute::Deprel, Some(value), _) => self.tree.to_mut().relabel(index, value.as_str().into()),
            (Attribute::Form, Some(value), _) => self.forms[index].text = value,
            (Attribute::Source, Some(value), _) => {
                let form = &mut self.forms[index];
                form.source = value.parse().ok().filter(|_| form.source != Source::User).unwrap_or(form.source);
            }
            (Attribute::Gap, Some(value), _) => self.gaps.extend(value.parse().map(|gap| (index, gap))),
            (Attribute::Capital, Some(value), _) => _ = self.capitals.insert(index, value == "yes"),
            _ => {}
        }
        if matches!(attribute, Attribute::Lemma | Attribute::Upos | Attribute::Deprel) {
            self.describe(index);
        }
        let settled = &mut self.slots[index].settled;
        settled.retain(|(other, _)| other != attribute);
        settled.push((attribute.clone(), rule));
        self.record(index, rule);
    }

    pub(super) fn record(&mut self, word: usize, rule: usize) {
        if self.fired.last() != Some(&(word, rule)) {
            self.fired.push((word, rule));
        }
    }
}
