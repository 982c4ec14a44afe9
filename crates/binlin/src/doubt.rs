//! Gathers the two kinds of warning about an input: unknown tags, and ignored features.

use std::fmt;

use crate::inflection::single_word;
use crate::request::Content;
use crate::{Features, Realization, Realizer, Request, Tree, UnknownTag, Upos};

/// Something in the input that has no effect on the text. It displays as a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// The request's place, if it has one.
    pub place: Option<String>,
    /// The word that it concerns.
    pub lemma: String,
    /// What is wrong, and the remedy.
    pub message: String,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.iter().try_for_each(|place| write!(f, "{place}: "))?;
        write!(f, "at `{}`, {}", binlin_core::cited(&self.lemma, 80), self.message)
    }
}

impl Realizer {
    /// The tags of a request that the model does not know, and the other features that its text does not express.
    pub fn doubts(&self, request: &Request, text: &Realization) -> Vec<Doubt> {
        let doubt = |lemma: &str, message| Doubt { place: request.place.clone(), lemma: lemma.to_owned(), message };
        let tags = |tree: &Tree| -> Vec<(String, UnknownTag)> {
            self.unknown_tags(tree).into_iter().map(|tag| (tree.word(tag.word).lemma.clone(), tag)).collect()
        };
        let unknown = match &request.content {
            Content::Plan(plan) => plan.trees().iter().flat_map(tags).collect(),
            Content::Tree(tree) => tags(tree),
            Content::Deep(_) => Vec::new(),
        };
        let ignored = text.ignored_features().iter();
        let ignored = ignored.filter(|ignored| unknown.iter().all(|(_, tag)| tag.name != ignored.feature));
        let ignored = ignored.map(|ignored| doubt(&text.words()[ignored.word].lemma, ignored.to_string()));
        unknown.iter().map(|(lemma, tag)| doubt(lemma, tag.to_string())).chain(ignored).collect()
    }

    /// The tags that the model does not know among those of a word that is [inflected](Self::inflect) alone.
    pub fn doubts_of_word(&self, lemma: &str, upos: impl Into<Upos>, features: &Features) -> Vec<Doubt> {
        let unknown = single_word(lemma, upos.into(), features.clone()).map(|tree| self.unknown_tags(&tree));
        let doubt = |tag: UnknownTag| Doubt { place: None, lemma: lemma.to_owned(), message: tag.to_string() };
        unknown.into_iter().flatten().map(doubt).collect()
    }
}
