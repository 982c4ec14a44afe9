//! Where the phrases that have an id lie in the text.

use std::ops::Range;

use serde::Serialize;

use crate::{Realization, Tree, Upos};

/// A phrase that was given an id, in the text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RealizedPhrase {
    /// The name that the caller gave it.
    pub id: String,
    /// Its bytes in the text, from its first word to its last.
    pub span: Range<usize>,
    /// The bytes of each run of its words. There are several if other words come between, as in *Who did you
    /// play against?*
    pub pieces: Vec<Range<usize>>,
}

/// The id of each word that has one, with that word and all below it.
pub(crate) fn subtrees(tree: &Tree) -> Vec<(String, Vec<usize>)> {
    let lineage = |word: usize| std::iter::successors(Some(word), |&word| tree.word(word).head);
    let below = |top: usize| (0..tree.len()).filter(|&word| lineage(word).any(|own| own == top)).collect();
    tree.words().iter().enumerate().filter_map(|(top, word)| Some((word.id.clone()?, below(top)))).collect()
}

impl Realization {
    fn pieces(&self, tree: &Tree, members: &[usize]) -> Vec<Range<usize>> {
        let mut members = members.to_vec();
        members.sort_by_key(|&word| self.words()[word].position);
        // The commas and conjunctions that set a phrase off are no part of it.
        let is_own = |word: &usize| {
            let word = tree.word(*word);
            !(word.upos == Upos::Punct && matches!(word.lemma.as_str(), "," | "،")) && word.relation.as_str() != "cc"
        };
        let runs = members.chunk_by(|&one, &next| self.words()[one].position + 1 == self.words()[next].position);
        let span = |run: &[usize]| {
            let (first, last) = (*run.iter().find(|word| is_own(word))?, *run.iter().rfind(|word| is_own(word))?);
            Some(self.words()[first].span.start..self.words()[last].span.end)
        };
        runs.filter_map(span).filter(|span| !span.is_empty()).collect()
    }

    /// `phrases` has each id with the indices of its words in `tree`, which is the input.
    pub(crate) fn with_phrases(mut self, tree: &Tree, phrases: &[(String, Vec<usize>)]) -> Self {
        let phrase = |(id, members): &(String, Vec<usize>)| {
            let pieces = self.pieces(tree, members);
            Some(RealizedPhrase { id: id.clone(), span: pieces.first()?.start..pieces.last()?.end, pieces })
        };
        self.phrases = phrases.iter().filter_map(phrase).collect();
        self.phrases.sort_by_key(|phrase| phrase.span.start);
        self
    }

    /// The phrases that were given an id, in the order of the text. One that is not spoken, as a subject
    /// pronoun often is not, is missing.
    pub fn phrases(&self) -> &[RealizedPhrase] {
        &self.phrases
    }

    /// The bytes in the text of the first phrase with this id, with its preposition and all its modifiers.
    ///
    /// ```
    /// # use binlin::{Realizer, plan::{noun, verb, you}};
    /// let plan = verb("ship").past().passive().object(noun("order").possessor(you()).id("order")).build()?;
    /// let sentence = Realizer::english()?.realize_plan(&plan)?;
    /// assert_eq!(sentence.span("order").map(|span| &sentence.text()[span]), Some("Your order"));
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn span(&self, id: &str) -> Option<Range<usize>> {
        self.phrases.iter().find(|phrase| phrase.id == id).map(|phrase| phrase.span.clone())
    }
}
