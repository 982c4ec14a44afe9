//! What the grammar and the dictionary settle, before and after the network.

use std::borrow::Cow;

use binlin_core::conventions::{COMPOUND_MARKS, LEXICAL};
use binlin_core::stage::Style;
use binlin_core::{Features, Tree, Upos};
use binlin_dictionary::Dictionary;
use binlin_grammar::engine::{Sentence, is_value};
use binlin_grammar::{Grammar, Phase};

use crate::auxiliaries;
use crate::genders::Genders;

#[derive(Debug)]
pub(crate) struct Knowledge {
    pub grammar: Grammar,
    pub dictionary: Option<Dictionary>,
}

pub(crate) fn features_of(tree: &Tree) -> Vec<Features> {
    tree.words().iter().map(|word| word.features.clone()).collect()
}

/// Adds those of the features that the word lacks.
fn fill(tree: &mut Tree, index: usize, features: &Features, genders: &Genders) {
    let word = tree.word(index);
    let is_new = |(name, _): &(&str, &str)| {
        word.features.get(name).is_none() && (genders.marks(word) || !LEXICAL.contains(name))
    };
    if features.iter().any(|feature| is_new(&feature)) {
        *tree.features_mut(index) = features.iter().filter(is_new).chain(word.features.iter()).collect();
    }
}

impl Knowledge {
    /// Gives a word what its lemma implies. The surest source comes first.
    fn fill_lexical(&self, tree: &mut Tree, index: usize, genders: &Genders, style: Style) {
        let word = tree.word(index);
        if style == Style::Edited && is_value(word) && word.upos != Upos::Noun {
            return;
        }
        let last_part = word.lemma.rsplit_once(COMPOUND_MARKS).map(|(_, last)| last);
        let listed = |lemma| self.grammar.lexical_features().get(lemma, &word.upos);
        let listed = listed(&word.lemma).or_else(|| listed(last_part?));

        let dictionary = self.dictionary.as_ref().filter(|_| !is_value(word));
        let known = dictionary.and_then(|dictionary| {
            let known = |lemma| dictionary.lexical_features(lemma, &word.upos);
            known(&word.lemma).or_else(|| known(last_part.filter(|_| word.upos == Upos::Noun)?))
        });
        listed.into_iter().chain(&known).for_each(|features| fill(tree, index, features, genders));
        genders.fill(tree, index);

        let word = tree.word(index);
        if word.upos == Upos::Noun && word.features.get("Gender").is_none() {
            let guessed = dictionary.and_then(|dictionary| {
                let parts = self.grammar.settings().closed_compounds.then(|| dictionary.split_compound(&word.lemma));
                let last = parts.flatten().map_or(word.lemma.as_str(), |(_, last)| last);
                self.grammar.lexical_features().get(last, &word.upos).cloned().or_else(|| dictionary.guess_gender(last))
            });
            guessed.into_iter().for_each(|features| fill(tree, index, &features, genders));
        }
    }

    /// Does all that comes before the network, and returns the features that the caller gave.
    pub fn govern(&self, tree: &mut Tree, genders: &Genders, style: Style) -> Vec<Features> {
        let given = features_of(tree);
        self.apply(Phase::Conventions, tree, style, &given, None);
        for index in 0..tree.len() {
            self.fill_lexical(tree, index, genders, style);
            auxiliaries::inherit(tree, index);
        }
        self.apply(Phase::Government, tree, style, &given, None);
        given
    }

    /// `certain` has the features from before the network, if it has run.
    pub fn apply(&self, phase: Phase, tree: &mut Tree, style: Style, given: &[Features], certain: Option<&[Features]>) {
        if !self.grammar.has_rules(phase, style) {
            return;
        }
        let sentence = Sentence::new(&self.grammar, Cow::Owned(tree.take()), style).with_given(given);
        let mut sentence = certain.into_iter().fold(sentence, Sentence::with_certain);
        sentence.apply(phase);
        *tree = sentence.into_tree();
    }
}
