use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use binlin_core::limits::MAX_WORDS;

use crate::columns::{Columns, STANDARD_COLUMNS};
use crate::error::quoted;
use crate::split::{self, Scan};
use crate::{Column, Error, ErrorKind, Id, Row};

/// Most bytes in one sentence or JSON value. It bounds memory, and lets offsets be 32 bits wide.
pub(crate) const MAX_SENTENCE_BYTES: usize = 16 << 20;
/// Leaves room for a range and an empty node beside each word.
const MAX_ROWS: usize = 3 * MAX_WORDS;
const MAX_COMMENTS: usize = MAX_ROWS;

/// One block of a CoNLL-U file: comments, then rows. It displays with its closing blank line.
///
/// It keeps the text as it was read, with the offsets of the fields, so valid input is written
/// back byte for byte. Sentences are equal if they are written alike.
#[derive(Debug, Clone, Default)]
pub struct Sentence {
    /// The comment lines, each with its line end.
    comments: String,
    comment_count: usize,
    /// The rows, each with its line end.
    text: String,
    /// For each field, the offset in `text` after its tab or line end.
    field_ends: Vec<u32>,
    places: Vec<Place>,
    word_count: usize,
    columns: Option<Arc<Columns>>,
    file: Option<Arc<str>>,
    line: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub(crate) id: Id,
    pub(crate) line: usize,
}

impl Sentence {
    /// A sentence with no comments and no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its first line in the input, counted from 1, or 0 if it was built.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The comment lines in order, each with its `#`.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.split_terminator('\n')
    }

    /// The trimmed value of the first comment `# key = value`. It is empty for a bare `# key`.
    pub fn comment(&self, key: &str) -> Option<&str> {
        self.comments().find_map(|comment| comment_value(comment, key))
    }

    /// All rows in order: words, ranges and empty nodes.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        (0..self.places.len()).map(|index| Row { sentence: self, index })
    }

    /// The rows that are syntactic words.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + Clone {
        self.rows().filter(|row| row.is_word())
    }

    /// The number of syntactic words.
    pub fn word_count(&self) -> usize {
        self.word_count
    }

    /// Adds a comment after the others. `# ` is put before it, unless it starts with `#`.
    pub fn push_comment(&mut self, comment: &str) -> Result<(), Error> {
        if comment.contains(['\t', '\n', '\r']) {
            return Err(Error::format("a comment holds a tab or a line break; replace it by a space").showing(comment));
        }
        let marker = if comment.starts_with('#') { "" } else { "# " };
        self.append_comment(&[marker, comment].concat())
    }

    /// Adds a row. No field may be empty or hold a tab or a line break, and words are numbered from 1.
    pub fn push_row(&mut self, fields: [&str; 10]) -> Result<(), Error> {
        let is_unwritable = |field: &str| field.is_empty() || field.contains(['\t', '\n', '\r']);
        if let Some((column, field)) = Column::ALL.iter().zip(fields).find(|(_, field)| is_unwritable(field)) {
            let rule = "a field must be non-empty (write `_`), with no tab or line break";
            return Err(Error::format(format!("{column} is {:?}; {rule}", binlin_core::cited(field, 40))));
        }
        let id = Id::parse(fields[0]).ok_or_else(|| split::bad_id(fields[0]))?;
        check_sequence(id, self.word_count)?;
        let mut placed = vec!["_"; self.width()];
        for (&column, field) in Column::ALL.iter().zip(fields) {
            if let Some(position) = self.position(column) {
                placed[position] = field;
            }
        }
        self.check_room(placed.iter().map(|field| field.len() + 1).sum())?;
        self.append_fields(id, 0, &placed);
        Ok(())
    }

    /// Empties it for the next sentence of a file, and keeps its buffers.
    pub(crate) fn reset(&mut self, file: &Arc<str>, columns: Option<&Arc<Columns>>) {
        self.comments.clear();
        self.text.clear();
        self.field_ends.clear();
        self.places.clear();
        (self.comment_count, self.word_count, self.line) = (0, 0, 0);
        self.columns = columns.cloned();
        if !self.file.as_ref().is_some_and(|own| Arc::ptr_eq(own, file)) {
            self.file = Some(Arc::clone(file));
        }
    }

    pub(crate) fn begin_on(&mut self, line: usize) {
        if self.line == 0 {
            self.line = line;
        }
    }

    /// Only for a sentence with no rows yet.
    pub(crate) fn set_columns(&mut self, columns: &Arc<Columns>) {
        self.columns = Some(Arc::clone(columns));
    }

    pub(crate) fn append_comment(&mut self, comment: &str) -> Result<(), Error> {
        self.check_room(comment.len() + 1)?;
        if self.comment_count == MAX_COMMENTS {
            return Err(over_limit(&format!("{MAX_COMMENTS} comments")));
        }
        self.comment_count += 1;
        self.comments.push_str(comment);
        self.comments.push('\n');
        Ok(())
    }

    /// Appends a line if it has the right number of non-empty fields and an ID. The caller checks the room.
    #[inline]
    pub(crate) fn append_line(&mut self, line: &str, number: usize) -> Option<(Id, Scan)> {
        let (offset, first_field) = (self.text.len(), self.field_ends.len());
        let scan = split::scan(line, offset, &mut self.field_ends);
        let ends = &self.field_ends[first_field..];
        let id = self.position(Column::Id).filter(|_| scan.is_regular && ends.len() == self.width()).and_then(|at| {
            let start = at.checked_sub(1).map_or(0, |previous| ends[previous] as usize - offset);
            Id::parse(&line[start..ends[at] as usize - offset - 1])
        });
        let Some(id) = id else {
            self.field_ends.truncate(first_field);
            return None;
        };
        self.text.push_str(line);
        self.text.push('\n');
        self.push_place(id, number);
        Some((id, scan))
    }

    /// The caller checks the fields and the room.
    pub(crate) fn append_fields(&mut self, id: Id, line: usize, fields: &[&str]) {
        for (position, field) in fields.iter().enumerate() {
            self.text.push_str(field);
            self.text.push(if position + 1 < fields.len() { '\t' } else { '\n' });
            self.field_ends.push(self.text.len() as u32);
        }
        self.push_place(id, line);
    }

    #[inline]
    fn push_place(&mut self, id: Id, line: usize) {
        self.word_count += usize::from(matches!(id, Id::Word(_)));
        self.places.push(Place { id, line });
    }

    pub(crate) fn pop_row(&mut self) {
        let Some(place) = self.places.pop() else { return };
        self.word_count -= usize::from(matches!(place.id, Id::Word(_)));
        self.field_ends.truncate(self.places.len() * self.width());
        self.text.truncate(self.field_ends.last().map_or(0, |&end| end as usize));
    }

    #[inline]
    pub(crate) fn check_room(&self, more_bytes: usize) -> Result<(), Error> {
        if self.comments.len() + self.text.len() + more_bytes > MAX_SENTENCE_BYTES {
            Err(over_limit(&format!("{} MiB", MAX_SENTENCE_BYTES >> 20)))
        } else if self.places.len() >= MAX_ROWS {
            Err(over_limit(&format!("{MAX_ROWS} rows")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn columns(&self) -> Option<&Columns> {
        self.columns.as_deref()
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.columns().map_or(STANDARD_COLUMNS, |columns| columns.names.len())
    }

    #[inline]
    pub(crate) fn position(&self, column: Column) -> Option<usize> {
        self.columns().map_or(Some(column as usize), |columns| columns.position(column))
    }

    #[inline]
    pub(crate) fn place(&self, row: usize) -> Place {
        self.places[row]
    }

    /// The text of some neighbouring fields of a row.
    #[inline]
    pub(crate) fn span(&self, row: usize, fields: Range<usize>) -> &str {
        let first = row * self.width();
        let start = (first + fields.start).checked_sub(1).map_or(0, |previous| self.field_ends[previous] as usize);
        let end = self.field_ends[first + fields.end - 1] as usize - 1;
        &self.text[start..end]
    }

    /// Places an error on the first line.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let first_row = self.rows().next().filter(|row| row.line() == self.line).map(Row::as_str);
        let shown = first_row.or_else(|| self.comments().next()).unwrap_or("");
        self.file.iter().fold(error.on_line(self.line).showing(shown), Error::in_file)
    }
}

impl PartialEq for Sentence {
    fn eq(&self, other: &Self) -> bool {
        self.comments == other.comments && self.text == other.text
    }
}

impl Eq for Sentence {}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.comments)?;
        f.write_str(&self.text)?;
        f.write_str("\n")
    }
}

pub(crate) fn comment_value<'a>(comment: &'a str, key: &str) -> Option<&'a str> {
    let rest = comment.strip_prefix('#')?.trim_start().strip_prefix(key)?.trim();
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('=').map(str::trim_start) }
}

/// Whether a row with this ID may follow so many words.
#[inline]
pub(crate) fn check_sequence(id: Id, words_before: usize) -> Result<(), Error> {
    match id {
        Id::Word(word) if word as usize != words_before + 1 => Err(Error::format(format!(
            "found ID {}, expected {}; number the words from 1, with no blank line inside a sentence",
            quoted(&id.to_string()),
            words_before + 1
        ))),
        Id::Word(_) if words_before == MAX_WORDS => Err(too_many_words()),
        _ => Ok(()),
    }
}

pub(crate) fn too_many_words() -> Error {
    over_limit(&format!("{MAX_WORDS} words"))
}

#[cold]
fn over_limit(limit: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the sentence is over the limit of {limit}; split it with blank lines"))
}
