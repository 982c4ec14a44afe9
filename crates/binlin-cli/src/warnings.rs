use std::collections::HashSet;
use std::fmt::Display;

use binlin::{Doubt, Features, Realizer, Upos};

use crate::io;

/// A file with another tag set altogether would give a warning for each of its tags.
const MAX_WARNINGS: usize = 20;

/// Warns once of each doubt.
#[derive(Default)]
pub struct Warnings {
    reported: HashSet<String>,
}

impl Warnings {
    pub fn check_features(&mut self, realizer: &Realizer, lemma: &str, features: &Features, place: impl Display) {
        for doubt in realizer.doubts_of_word(lemma, Upos::X, features) {
            self.warn(&doubt.message, format_args!("{place}: {doubt}"));
        }
    }

    pub fn report(&mut self, doubts: &[Doubt]) {
        doubts.iter().for_each(|doubt| self.warn(&doubt.message, doubt));
    }

    fn warn(&mut self, cause: &str, warning: impl Display) {
        if self.reported.len() < MAX_WARNINGS && self.reported.insert(cause.to_owned()) {
            io::note(format_args!("warning: {warning}"));
            if self.reported.len() == MAX_WARNINGS {
                io::note("warning: further tags without effect are not reported");
            }
        }
    }
}
