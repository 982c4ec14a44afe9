use std::collections::HashSet;
use std::fmt::Display;

use binlin::{Features, Realization, Realizer, Tree, Upos, Word};

use crate::io;

/// A file with another tag set altogether would give a warning for each of its tags.
const MAX_WARNINGS: usize = 20;

/// Something in the input that has no effect on the sentence.
pub struct Doubt {
    lemma: String,
    message: String,
}

impl Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "at `{}`, {}", self.lemma, self.message)
    }
}

/// The tags that the model does not know, and the other features that the sentence does not express.
pub fn doubts(realizer: &Realizer, trees: &[Tree], sentence: Option<&Realization>) -> Vec<Doubt> {
    let unknown = trees.iter().flat_map(|tree| realizer.unknown_tags(tree).into_iter().map(move |tag| (tree, tag)));
    let unknown: Vec<_> = unknown.map(|(tree, tag)| (&tree.word(tag.word).lemma, tag)).collect();
    let doubt = |lemma: &str, message: &dyn Display| Doubt { lemma: lemma.to_owned(), message: message.to_string() };
    let mut doubts: Vec<_> = unknown.iter().map(|(lemma, tag)| doubt(lemma, tag)).collect();
    if let Some(sentence) = sentence {
        let ignored = sentence.ignored_features().iter();
        let ignored = ignored.filter(|ignored| unknown.iter().all(|(_, tag)| tag.name != ignored.feature));
        doubts.extend(ignored.map(|ignored| doubt(&sentence.words()[ignored.word].lemma, ignored)));
    }
    doubts
}

/// Warns once of each doubt.
#[derive(Default)]
pub struct Warnings {
    reported: HashSet<String>,
}

impl Warnings {
    pub fn check_features(&mut self, realizer: &Realizer, lemma: &str, features: &Features, place: impl Display) {
        let mut word = Word::new(lemma, Upos::X);
        word.features.clone_from(features);
        Tree::new(vec![word]).into_iter().for_each(|tree| self.report(doubts(realizer, &[tree], None), &place));
    }

    pub fn report(&mut self, doubts: Vec<Doubt>, place: impl Display) {
        for doubt in doubts {
            if self.reported.len() < MAX_WARNINGS && self.reported.insert(doubt.message.clone()) {
                io::note(format_args!("warning: {place}: {doubt}"));
                if self.reported.len() == MAX_WARNINGS {
                    io::note("warning: further tags without effect are not reported");
                }
            }
        }
    }
}
