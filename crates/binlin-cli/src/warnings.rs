use std::collections::HashSet;
use std::fmt::Display;

use binlin::{Features, Realizer, Tree, Upos, Word};

use crate::io;

/// A file with another tag set altogether would give a warning for each of its tags.
const MAX_WARNINGS: usize = 20;

/// Warns once of each tag that the model does not know.
pub struct TagWarnings {
    realizer: Realizer,
    reported: HashSet<String>,
}

impl TagWarnings {
    pub fn new(realizer: &Realizer) -> Self {
        Self { realizer: realizer.clone(), reported: HashSet::new() }
    }

    pub fn check_features(&mut self, lemma: &str, features: &Features, place: impl Display) {
        let mut word = Word::new(lemma, Upos::X);
        word.features.clone_from(features);
        Tree::new(vec![word]).iter().for_each(|tree| self.check(tree, || place.to_string()));
    }

    /// `place` names where the tree comes from.
    pub fn check(&mut self, tree: &Tree, place: impl Fn() -> String) {
        if self.reported.len() >= MAX_WARNINGS {
            return;
        }
        for tag in self.realizer.unknown_tags(tree) {
            if self.reported.insert(tag.to_string()) {
                io::note(format_args!("warning: {}: at `{}`, {tag}", place(), tree.word(tag.word).lemma));
            }
            if self.reported.len() == MAX_WARNINGS {
                return io::note("warning: further unknown tags are not reported");
            }
        }
    }
}
