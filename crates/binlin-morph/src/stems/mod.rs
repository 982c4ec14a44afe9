//! Finds the part of a lemma that inflects: the lemma without markup, or the last part of a compound.

mod joints;
mod markup;
mod names;

use std::borrow::Cow;
use std::collections::BTreeSet;

use binlin_core::conventions::COMPOUND_MARKS;
use binlin_core::{GoldSentence, Tree, Word, casing};
use binlin_grammar::Grammar;
use binlin_store::stored_fields;

use self::joints::Joints;
use self::markup::Markup;
use self::names::Names;

const PARTICLE: &str = "compound:prt";
const MIN_SEPARABLE_VERBS: usize = 20;

/// A lemma in two parts, with its own letter case.
pub(crate) struct Stem<'a> {
    /// What is written before the part that inflects.
    pub fixed: String,
    pub inflecting: Cow<'a, str>,
}

impl Stem<'_> {
    /// The whole word, for this lower-case form of the part that inflects.
    pub fn word(&self, form: &str) -> String {
        let mut word = casing::restore(&self.inflecting, form);
        word.insert_str(0, &self.fixed);
        word
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Stems {
    markup: Markup,
    /// The marks that stand between the parts of a compound.
    boundaries: String,
    joints: Joints,
    names: Names,
    /// Whether a verb's lemma includes a particle that may be a word of its own.
    has_separable_verbs: bool,
    /// Whether most lemmas begin with a letter from A to Z.
    is_latin: bool,
}

stored_fields!(Stems { markup, boundaries, joints, names, has_separable_verbs, is_latin });

/// What is left of a lemma after a particle that stands apart.
fn after_particle(tree: &Tree, index: usize) -> Option<(&str, &str)> {
    let children = tree.children(index).iter().map(|&child| tree.word(child));
    children.filter(|child| child.relation.as_str() == PARTICLE).find_map(|particle| {
        let rest =
            tree.word(index).lemma.strip_prefix(&particle.lemma)?.trim_start_matches(|c: char| !c.is_alphabetic());
        (rest.chars().count() > 2).then_some((particle.lemma.as_str(), rest))
    })
}

impl Stems {
    /// Keeps compounds whole.
    pub fn markup_only(treebank: &[GoldSentence]) -> Self {
        let words = treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms()));
        Self {
            markup: Markup::train(words.map(|(word, form)| (word.lemma.as_str(), form.as_str()))),
            ..Self::default()
        }
    }

    pub fn train(treebank: &[GoldSentence]) -> Self {
        let words = || treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms()));
        let Self { markup, .. } = Self::markup_only(treebank);
        let boundaries = markup.boundaries(&words().map(|(word, _)| word.lemma.as_str()).collect());

        let mut verbs: [BTreeSet<&str>; 2] = Default::default();
        for gold in treebank {
            for (index, form) in gold.forms().iter().enumerate() {
                if let Some((particle, _)) = after_particle(gold.tree(), index) {
                    verbs[usize::from(form.contains(particle))].insert(&gold.tree().word(index).lemma);
                }
            }
        }
        let has_separable_verbs = verbs[0].len() >= MIN_SEPARABLE_VERBS + 2 * verbs[1].len();

        let names =
            if boundaries.contains('_') { Names::train(words().map(|(word, _)| word)) } else { Names::default() };
        let latin = words().filter(|(word, _)| word.lemma.starts_with(|letter: char| letter.is_ascii_alphabetic()));
        let is_latin = 2 * latin.count() > words().count();
        let mut stems = Self { is_latin, markup, boundaries, joints: Joints::default(), names, has_separable_verbs };
        stems.joints = Joints::train(words().map(|(word, form)| (stems.parts(&word.lemma), word, form.as_str())));
        stems
    }

    fn parts<'a>(&self, lemma: &'a str) -> Vec<&'a str> {
        markup::split(lemma, &self.boundaries)
    }

    /// Whether a stem is not spelled as the language's words are, so that no ending would suit it.
    pub fn is_opaque(&self, stem: &str) -> bool {
        stem.contains(COMPOUND_MARKS)
            || stem.contains(['@', '/', '+', '.'])
            || (!self.is_latin && stem.ends_with(|letter: char| letter.is_ascii_alphabetic()))
    }

    /// With `always_separate`, a verb gives up its particle even if the treebank's verbs do not.
    pub fn of<'a>(&self, tree: &'a Tree, index: usize, always_separate: bool, grammar: &Grammar) -> Stem<'a> {
        let word = tree.word(index);
        match (self.has_separable_verbs || always_separate).then(|| after_particle(tree, index)).flatten() {
            Some((_, rest)) => Stem { fixed: String::new(), inflecting: self.markup.strip(rest) },
            None => self.of_word(word, grammar),
        }
    }

    pub fn of_word<'a>(&self, word: &'a Word, grammar: &Grammar) -> Stem<'a> {
        let lemma = word.lemma.as_str();
        if self.names.includes(word, grammar) {
            return Stem { fixed: String::new(), inflecting: lemma.into() };
        }
        if lemma.contains(|mark| self.boundaries.contains(mark))
            && let parts @ [_, .., last] = &self.parts(lemma)[..]
        {
            return Stem { fixed: self.joints.join(parts, &word.upos), inflecting: self.markup.strip(last) };
        }
        Stem { fixed: String::new(), inflecting: self.markup.strip(lemma) }
    }

    /// The sentence with each word cut down to the part that inflects.
    pub fn reduce(&self, gold: &GoldSentence, grammar: &Grammar) -> GoldSentence {
        let (tree, mut forms) = (gold.tree(), gold.forms().to_vec());
        let mut words = tree.words().to_vec();
        for (index, (word, form)) in words.iter_mut().zip(&mut forms).enumerate() {
            let stem = self.of(tree, index, false, grammar);
            let cut = if stem.fixed.is_empty() {
                Some(0)
            } else {
                joints::last_part_at(&self.parts(&word.lemma), word, form)
            };
            word.lemma = cut.map_or_else(|| self.markup.strip(&word.lemma), |_| stem.inflecting).into_owned();
            form.replace_range(..cut.unwrap_or(0), "");
        }
        let reduced = Tree::new(words).and_then(|tree| GoldSentence::new(tree, forms, gold.tokens().to_vec(), None));
        reduced.unwrap_or_else(|_| gold.clone())
    }
}
