//! How the rows of a sentence refer to each other.

use binlin_core::{Tree, Upos, Word};
use rustc_hash::FxHashSet;

use super::Findings;
use super::fields::is_enhanced_relation;
use crate::error::quoted;
use crate::row::parse_number;
use crate::sentence::check_sequence;
use crate::{Column, Error, ErrorKind, Id, Row};

/// Whether the IDs are in sequence, which the other checks rely on.
pub(super) fn check_ids(findings: &mut Findings<'_>) -> bool {
    let sentence = findings.sentence;
    let mut sequence = Sequence { word_count: sentence.word_count(), ..Sequence::default() };
    let outcome = if sentence.word_count() == 0 {
        Err(sentence.blame(Error::format("the sentence has no words; remove it, or the blank line after its comments")))
    } else {
        sentence.rows().try_for_each(|row| sequence.advance(row).map_err(|error| row.blame(error)))
    };
    outcome.map_err(|error| findings.add(error)).is_ok()
}

#[derive(Default)]
struct Sequence {
    word_count: usize,
    last_word: u32,
    last_empty_node: u32,
    /// The last word of the last range.
    covered: u32,
    follows_range: bool,
}

impl Sequence {
    fn advance(&mut self, row: Row<'_>) -> Result<(), Error> {
        let id = row.id();
        let refuse = |reason: &str| Err(Error::format(format!("found ID {}, {reason}", quoted(row.field(Column::Id)))));
        if id.to_string() != row.field(Column::Id) {
            return refuse(&format!("expected {id}; remove the leading zeros"));
        }
        match id {
            Id::Word(word) => {
                check_sequence(id, self.last_word as usize)?;
                (self.last_word, self.last_empty_node) = (word, 0);
            }
            Id::Range(first, last) if last <= first => {
                return refuse("expected an ascending range of two or more words");
            }
            Id::Range(_, last) if last as usize > self.word_count => return refuse("which ends after the last word"),
            Id::Range(first, _) if first <= self.covered => return refuse("which overlaps the range before it"),
            Id::Range(first, _) if first != self.last_word + 1 => {
                return refuse("which belongs right before its first word");
            }
            Id::Range(_, last) => self.covered = last,
            Id::EmptyNode(..) if self.follows_range => return refuse("which belongs before the range above it"),
            Id::EmptyNode(..) => {
                self.last_empty_node += 1;
                let expected = Id::EmptyNode(self.last_word, self.last_empty_node);
                if id != expected {
                    return refuse(&format!("expected the empty node {expected}"));
                }
            }
        }
        self.follows_range = matches!(id, Id::Range(..));
        Ok(())
    }
}

pub(super) fn check_tree(findings: &mut Findings<'_>) {
    let sentence = findings.sentence;
    if sentence.position(Column::Head).is_none() {
        return;
    }
    let (mut words, mut has_root) = (Vec::new(), false);
    for row in sentence.words() {
        let field = row.field(Column::Head);
        let Some(head) = parse_number(field).filter(|head| head.to_string() == field) else {
            findings.in_row(row, format!("HEAD is {}, expected the ID of a word, or 0 for the root", quoted(field)));
            continue;
        };
        if head == 0 && std::mem::replace(&mut has_root, true) {
            findings
                .add(row.blame(Error::new(ErrorKind::Tree, "found a second root, expected one; attach it to a word")));
        }
        let mut word = Word::new("_", Upos::X);
        word.head = (head as usize).checked_sub(1);
        words.push(word);
    }
    if words.len() == sentence.word_count()
        && let Err(cause) = Tree::new(words)
    {
        findings.add(sentence.blame_word(&cause));
    }
}

pub(super) fn check_enhanced(findings: &mut Findings<'_>) {
    let nodes = findings.sentence.rows().filter(|row| !matches!(row.id(), Id::Range(..)));
    let ids: FxHashSet<_> = nodes.clone().map(|row| row.field(Column::Id)).chain(["0"]).collect();
    let has_column = findings.sentence.position(Column::Deps).is_some();
    for row in nodes {
        if row.field(Column::Deps) != "_" {
            enhanced_fault(row, &ids).into_iter().for_each(|fault| findings.in_row(row, fault));
        } else if !row.is_word() && has_column {
            findings.in_row(row, "DEPS is `_` on an empty node, expected its head and relation");
        }
    }
}

fn enhanced_fault(row: Row<'_>, ids: &FxHashSet<&str>) -> Option<String> {
    let mut previous = None;
    row.field(Column::Deps).split('|').find_map(|item| {
        let (head, relation) = item.split_once(':').unwrap_or((item, ""));
        let (word, node) = head.split_once('.').unwrap_or((head, "0"));
        let key = Some((parse_number(word), parse_number(node), relation));
        let reason = if !is_enhanced_relation(relation) {
            "expected a head and a relation in lower case, such as `2:nsubj`"
        } else if !ids.contains(head) {
            "whose head is not in the sentence"
        } else if head == row.field(Column::Id) {
            "which makes the word its own head"
        } else if key <= std::mem::replace(&mut previous, key) {
            "which is repeated or out of order; sort by head, then by relation"
        } else {
            return None;
        };
        Some(format!("DEPS has {}, {reason}", quoted(item)))
    })
}
