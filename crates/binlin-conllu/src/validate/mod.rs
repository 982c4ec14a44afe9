//! Strict checking, which repairs nothing.

mod fields;
mod metadata;
mod structure;

use std::sync::Arc;

use binlin_core::limits::MAX_WORDS;

use crate::columns::Columns;
use crate::input::Line;
use crate::sentence::{comment_value, too_many_words};
use crate::{Error, ErrorKind, Input, Row, Sentence, split, unicode};
use metadata::Metadata;

const MAX_ERRORS: usize = 100;

/// Checks CoNLL-U or CoNLL-U Plus strictly, as levels 1 and 2 of the UD validator do. No errors means valid.
///
/// It checks the encoding, line ends and blank lines; the columns and the sequence of IDs; the
/// spelling of UPOS, FEATS, DEPREL and DEPS; that the words form one tree within the limits; and
/// `sent_id`, `parallel_id` and `text`, which must match the forms. A sentence with a broken line is
/// checked no further. Errors come in the order of their lines. It stops after 100 errors, and at a
/// line or a sentence that is over its limit.
///
/// It does not check:
/// - the annotation guidelines (level 3), such as that DEPREL is `root` exactly when HEAD is 0;
/// - a language's own lists of features, relation subtypes, auxiliaries and words with spaces;
/// - that the enhanced graph is connected, or present in all sentences if it is in one;
/// - MISC, other than `SpaceAfter`; `newdoc` and `newpar`; the numbering of `alt` and `part` in `parallel_id`;
/// - the extra columns of CoNLL-U Plus, beyond being non-empty.
pub fn validate(mut input: Input) -> Vec<Error> {
    let mut validator = Validator::new(input.file());
    if input.is_utf16() {
        validator.report(1, Error::new(ErrorKind::Encoding, "the file is UTF-16, expected UTF-8; convert it"));
    }
    while validator.errors.len() < MAX_ERRORS {
        match input.next_line() {
            Ok(Some(line)) => validator.check_line(&line),
            Ok(None) => {
                validator.check_end(input.line_number() - 1);
                break;
            }
            Err(error) => {
                let is_fatal = matches!(error.kind(), ErrorKind::Io | ErrorKind::Limit);
                validator.errors.push(error);
                validator.state = State::Broken;
                if is_fatal {
                    break;
                }
            }
        }
        if validator.state == State::Abandoned {
            break;
        }
    }
    let mut errors = validator.errors;
    errors.sort_by_key(Error::line);
    errors.truncate(MAX_ERRORS);
    errors
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    BetweenSentences,
    InSentence,
    /// A line of this sentence could not be read, so its other errors would only be echoes.
    Broken,
    /// The columns are unknown, or a sentence is over the limit and may never end.
    Abandoned,
}

struct Validator {
    file: Arc<str>,
    columns: Option<Arc<Columns>>,
    sentence: Sentence,
    state: State,
    metadata: Metadata,
    has_reported_line_ends: bool,
    errors: Vec<Error>,
}

impl Validator {
    fn new(file: &Arc<str>) -> Self {
        let mut sentence = Sentence::new();
        sentence.reset(file, None);
        Self {
            file: Arc::clone(file),
            columns: None,
            sentence,
            state: State::BetweenSentences,
            metadata: Metadata::default(),
            has_reported_line_ends: false,
            errors: Vec::new(),
        }
    }

    fn report(&mut self, line: usize, error: Error) {
        self.errors.push(error.in_file(&self.file).on_line(line));
    }

    fn check_line(&mut self, line: &Line<'_>) {
        let is_blank = line.text.trim().is_empty();
        let is_first_crlf = line.had_carriage_return && !std::mem::replace(&mut self.has_reported_line_ends, true);
        let faults = [
            (line.had_bom, "found a byte order mark; save the file as UTF-8 without one"),
            (is_first_crlf, "found CRLF, expected LF; convert the line ends of the file"),
            (!unicode::is_nfc(line.text), "the text is not in Unicode normal form C; normalise it to NFC"),
            (is_blank && !line.text.is_empty(), "the line holds only white space; empty it"),
            (
                is_blank && self.state == State::BetweenSentences,
                "found a surplus blank line; keep one after each sentence",
            ),
        ];
        for (_, message) in faults.into_iter().filter(|&(is_found, _)| is_found) {
            self.report(line.number, Error::format(message).showing(line.text));
        }
        if is_blank {
            return self.close_sentence();
        }
        if self.state == State::BetweenSentences {
            self.state = State::InSentence;
        }
        self.sentence.begin_on(line.number);
        let outcome = if line.text.starts_with('#') { self.add_comment(line) } else { self.add_row(line) };
        if let Err(error) = outcome {
            if error.kind() == ErrorKind::Limit {
                self.state = State::Abandoned;
            }
            self.report(line.number, error.showing(line.text));
        }
    }

    fn add_comment(&mut self, line: &Line<'_>) -> Result<(), Error> {
        if self.sentence.rows().len() > 0 {
            return Err(Error::format("found a comment after a row; move it before the first row of its sentence"));
        }
        self.sentence.append_comment(line.text)?;
        if line.text.contains('\r') {
            return Err(split::diagnose(line.text, &self.sentence));
        }
        if let Some(declaration) = comment_value(line.text, Columns::KEY) {
            let columns = Columns::parse(declaration).inspect_err(|_| self.state = State::Abandoned)?;
            self.sentence.set_columns(self.columns.insert(Arc::new(columns)));
            if line.number > 1 {
                return Err(Error::format("found `global.columns` inside the file; move it to the first line"));
            }
        }
        Ok(())
    }

    fn add_row(&mut self, line: &Line<'_>) -> Result<(), Error> {
        self.sentence.check_room(line.text.len() + 1)?;
        if self.sentence.append_line(line.text, line.number).is_some() {
            return if self.sentence.word_count() > MAX_WORDS { Err(too_many_words()) } else { Ok(()) };
        }
        self.state = State::Broken;
        let fields: Vec<_> = line.text.split('\t').collect();
        Err(match fields.iter().position(|field| field.is_empty()) {
            Some(position) if fields.len() == self.sentence.width() => {
                Error::format(format!("column {} is empty; write `_` for no value", position + 1))
            }
            _ => split::diagnose(line.text, &self.sentence),
        })
    }

    fn check_end(&mut self, last_line: usize) {
        if self.state != State::BetweenSentences {
            self.report(
                last_line,
                Error::format("the file ends without a blank line; add one after the last sentence"),
            );
            self.close_sentence();
        }
    }

    fn close_sentence(&mut self) {
        if self.state == State::InSentence {
            let mut findings = Findings { sentence: &self.sentence, errors: &mut self.errors };
            if structure::check_ids(&mut findings) {
                fields::check(&mut findings);
                structure::check_tree(&mut findings);
                structure::check_enhanced(&mut findings);
                self.metadata.check(&mut findings);
            }
        }
        self.sentence.reset(&self.file, self.columns.as_ref());
        self.state = State::BetweenSentences;
    }
}

/// A sentence under examination, and where its errors go.
struct Findings<'a> {
    sentence: &'a Sentence,
    errors: &'a mut Vec<Error>,
}

impl Findings<'_> {
    fn add(&mut self, error: Error) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }

    fn in_row(&mut self, row: Row<'_>, message: impl Into<String>) {
        self.add(row.blame(Error::format(message)));
    }
}
