use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::Share;
use crate::table::{Table, write_tables};
use crate::trial::Inflected;

/// How many words get the right form when inflected in the gold order. Punctuation counts too.
///
/// `Display` gives the summary and the table by part of speech.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WordAccuracy {
    /// Right forms among all words, ignoring case.
    pub uncased: Share,
    /// Right forms among all words, where case must match too.
    pub cased: Share,
    /// Right forms, ignoring case, among words whose lemma was seen in training.
    pub seen: Share,
    /// Right forms, ignoring case, among words whose lemma was not.
    pub unseen: Share,
    /// Right forms, ignoring case, for each part of speech.
    pub by_upos: BTreeMap<String, Share>,
    /// Among all words, those whose gold form has letters but shares none with its lemma, such as
    /// *is* from *be*. No edit of the lemma recovers such a form: it must be remembered.
    pub unrecoverable: Share,
}

impl WordAccuracy {
    pub(crate) fn new(words: &[Inflected]) -> Self {
        let mut accuracy = Self::default();
        for word in words {
            accuracy.uncased.record(word.is_right());
            accuracy.cased.record(word.is_right_cased);
            let by_lemma = if word.is_known { &mut accuracy.seen } else { &mut accuracy.unseen };
            by_lemma.record(word.is_right());
            accuracy.by_upos.entry(word.word.upos.to_string()).or_default().record(word.is_right());
            accuracy.unrecoverable.record(shares_no_letter(&word.expected, &word.lemma));
        }
        accuracy
    }

    pub(crate) fn summary_table(&self) -> Table {
        let rows = [
            ("right, ignoring case", &self.uncased),
            ("right, with case", &self.cased),
            ("right, lemma seen", &self.seen),
            ("right, lemma unseen", &self.unseen),
            ("share no letter with lemma", &self.unrecoverable),
        ];
        share_table(&["Word forms", "%", "words", "of"], rows)
    }

    pub(crate) fn upos_table(&self) -> Table {
        let rows = self.by_upos.iter().map(|(upos, share)| (upos.as_str(), share));
        share_table(&["Part of speech", "% right", "words", "of"], rows)
    }
}

fn share_table<'a>(header: &[&str], rows: impl IntoIterator<Item = (&'a str, &'a Share)>) -> Table {
    let mut table = Table::new(header);
    for (name, share) in rows {
        table.push(&[&name, share, &share.count, &share.total]);
    }
    table
}

fn shares_no_letter(form: &str, lemma: &str) -> bool {
    let mut letters = form.chars().filter(|letter| letter.is_alphabetic()).peekable();
    letters.peek().is_some() && letters.all(|letter| !lemma.contains(letter))
}

impl fmt::Display for WordAccuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tables(f, &[self.summary_table(), self.upos_table()])
    }
}
