//! The comments that Universal Dependencies gives a meaning.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::error::quoted;
use crate::sentence::comment_value;
use crate::{Column, Error, Id};

/// The identifiers that earlier sentences have used.
#[derive(Default)]
pub(super) struct Metadata {
    identifiers: FxHashSet<(&'static str, String)>,
}

impl Metadata {
    pub(super) fn check(&mut self, findings: &mut Findings<'_>) {
        let sentence = findings.sentence;
        for key in ["sent_id", "parallel_id", "text"] {
            let mut is_seen = false;
            for (line, comment) in (sentence.line()..).zip(sentence.comments()) {
                let is_malformed = key != "text" && comment.split_whitespace().take(2).eq(["#", key]);
                let Some(value) = comment_value(comment, key).or(is_malformed.then_some("")) else { continue };
                let fault = if std::mem::replace(&mut is_seen, true) {
                    Some(format!("found a second `{key}`; keep one"))
                } else if key == "text" {
                    text_fault(findings, value)
                } else {
                    self.identifier_fault(key, value)
                };
                if let Some(fault) = fault {
                    findings.add(sentence.blame(Error::format(fault)).on_line(line).showing(comment));
                }
            }
            if !is_seen && key != "parallel_id" {
                findings
                    .add(sentence.blame(Error::missing(format!("the sentence has no `{key}`; add `# {key} = ...`"))));
            }
        }
    }

    fn identifier_fault(&mut self, key: &'static str, value: &str) -> Option<String> {
        if value.is_empty() || value.contains(char::is_whitespace) {
            Some(format!("expected `# {key} = ` and a name without spaces"))
        } else if key == "parallel_id" && !value.contains('/') {
            Some(format!("`{key}` is {}, expected corpus/sentence", quoted(value)))
        } else {
            let is_new = self.identifiers.insert((key, value.to_owned()));
            (!is_new).then(|| format!("an earlier sentence has the `{key}` {}; make it unique", quoted(value)))
        }
    }
}

/// Spells the text from the tokens. A sentence without forms has nothing to compare.
fn text_fault(findings: &Findings<'_>, text: &str) -> Option<String> {
    findings.sentence.position(Column::Form)?;
    let knows_spacing = findings.sentence.position(Column::Misc).is_some();
    let (mut rest, mut covered) = (text, 0);
    for row in findings.sentence.rows() {
        let is_glued = row.misc("SpaceAfter") == Some("No");
        match row.id() {
            Id::Range(_, last) => covered = last,
            Id::Word(word) if word > covered => {}
            id if is_glued => {
                return Some(format!("row {id} has `SpaceAfter=No` but is not a token; move it to the token"));
            }
            _ => continue,
        }
        let (id, form) = (row.id(), row.field(Column::Form));
        let Some(after) = rest.strip_prefix(form) else {
            return Some(format!("the text goes on with {}, but token {id} is {}", quoted(rest), quoted(form)));
        };
        if knows_spacing && !is_glued && after.starts_with(|next: char| !next.is_whitespace()) {
            return Some(format!("the text has no space after token {id} ({}); give it `SpaceAfter=No`", quoted(form)));
        }
        rest = if is_glued { after } else { after.trim_start() };
    }
    (!rest.is_empty()).then(|| format!("the text goes on with {} after the last token", quoted(rest)))
}
