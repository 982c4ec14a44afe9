//! Places an error on the line of a JSON value that causes it.

use std::fmt;

use binlin_core::TreeError;
use serde::Deserializer;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Value;
use crate::{Error, ErrorKind};

/// For what the parser refused. `expected` names the kind of value.
pub(super) fn in_text(cause: &serde_json::Error, value: &Value<'_>, expected: &str) -> Error {
    let text = cause.to_string();
    let position = format!(" at line {} column {}", cause.line(), cause.column());
    let reason = binlin_core::cited(text.strip_suffix(&position).unwrap_or(&text), 400);
    let last_line = value.line + value.text.lines().count().saturating_sub(1);
    let error = if cause.is_data() {
        Error::new(ErrorKind::Json, format!("not a valid {expected}: {reason}"))
    } else if cause.is_eof() {
        let extent =
            if last_line > value.line { format!(" of lines {} to {last_line}", value.line) } else { String::new() };
        Error::new(
            ErrorKind::Json,
            format!("the JSON {expected}{extent} is cut short; close its quotes, brackets and braces"),
        )
    } else {
        let rules = "JSON has double quotes, commas only between items, and no comments";
        Error::new(ErrorKind::Json, format!("not valid JSON: {reason}; {rules}"))
    };
    place(error, value, cause.line(), cause.column())
}

/// For a tree at whose limit on depth the parser stopped.
pub(super) fn too_deep(cause: &serde_json::Error, value: &Value<'_>) -> Error {
    place(Error::from_tree(&TreeError::TooDeep), value, cause.line(), cause.column())
}

/// For words that are not a tree. Only the parser knows positions, so it is run again and stopped at the word.
pub(super) fn in_word(cause: &TreeError, value: &Value<'_>, is_record: bool) -> Error {
    let has_lemma = !matches!(cause, TreeError::MissingKey { key: "lemma", .. });
    let mut search = Search { is_record, words_before: cause.word().unwrap_or(0), has_lemma };
    let stop = search.deserialize(&mut serde_json::Deserializer::from_str(value.text)).err();
    let (line, column) = stop.map_or((1, 0), |stop| (stop.line(), stop.column()));
    place(Error::from_tree(cause), value, line, column)
}

/// Turns a position within the value into a line of the file.
fn place(error: Error, value: &Value<'_>, line: usize, column: usize) -> Error {
    let lines_before = line.saturating_sub(1);
    let line = value.text.lines().nth(lines_before).unwrap_or("");
    // A whole tree is often one line, of which only the part around the fault helps.
    let start = line.floor_char_boundary(column.saturating_sub(60));
    let excerpt = [if line[..start].trim().is_empty() { "" } else { "..." }, line[start..].trim()].concat();
    error.in_file(value.file).on_line(value.line + lines_before).showing(&excerpt)
}

/// Fails at the `lemma` of one word, or at its first key if it has none.
struct Search {
    is_record: bool,
    words_before: usize,
    has_lemma: bool,
}

impl<'de> DeserializeSeed<'de> for &mut Search {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Search {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("words")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let is_record = std::mem::take(&mut self.is_record);
        let is_sought = !is_record && self.words_before == 0;
        self.words_before -= usize::from(!is_record && !is_sought);
        while let Some(key) = map.next_key::<String>()? {
            if is_sought && (!self.has_lemma || key.eq_ignore_ascii_case("lemma")) {
                break;
            }
            let holds_words = if is_record { key == "tree" } else { key.eq_ignore_ascii_case("children") };
            if holds_words && !is_sought {
                map.next_value_seed(&mut *self)?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        if is_sought { Err(de::Error::custom("found")) } else { Ok(()) }
    }
}
