//! Trees and lexicon entries in JSON.

mod values;

use binlin_core::{Entry, Lexicon, Tree, TreeError};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::error::shorten;
use crate::{Error, ErrorKind, Input};
use values::Value;
pub(crate) use values::Values;

/// Reads [`Entry`] objects: a JSON list of them, or one after another. It stops at the first bad one.
pub fn read_lexicon(input: Input) -> Result<Lexicon, Error> {
    let mut values = Values::new(input);
    let mut lexicon = Lexicon::new();
    while let Some(value) = values.next_value()? {
        lexicon.insert(parse::<Entry>(&value, "lexicon entry")?);
    }
    Ok(lexicon)
}

/// A tree, or an object that has one under the key `tree`.
pub(crate) fn parse_tree(value: &Value<'_>) -> Result<Tree, Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "a tree: an object with a `lemma` and a `upos`")]
    struct Probe {
        tree: Option<IgnoredAny>,
    }

    #[derive(Deserialize)]
    struct Record {
        tree: Tree,
    }

    serde_json::from_str(value.text).or_else(|cause| match parse::<Probe>(value, "tree")?.tree {
        Some(_) => parse::<Record>(value, "tree").map(|record| record.tree),
        None => Err(locate(&cause, value, "tree")),
    })
}

fn parse<T: DeserializeOwned>(value: &Value<'_>, expected: &str) -> Result<T, Error> {
    serde_json::from_str(value.text).map_err(|cause| locate(&cause, value, expected))
}

/// Turns a position within the value into a line of the file.
fn locate(cause: &serde_json::Error, value: &Value<'_>, expected: &str) -> Error {
    let text = cause.to_string();
    let position = format!(" at line {} column {}", cause.line(), cause.column());
    let reason = shorten(text.strip_suffix(&position).unwrap_or(&text), 400);
    let error = if reason == TreeError::TooDeep.to_string() {
        Error::from_tree(&TreeError::TooDeep)
    } else if cause.is_data() {
        Error::new(ErrorKind::Json, format!("not a valid {expected}: {reason}"))
    } else if cause.is_eof() {
        Error::new(ErrorKind::Json, format!("the JSON {expected} is cut short; close its quotes, brackets and braces"))
    } else {
        Error::new(ErrorKind::Json, format!("not valid JSON: {reason}"))
    };

    let lines_before = cause.line().saturating_sub(1);
    let line = value.text.lines().nth(lines_before).unwrap_or("");
    // A whole tree is often one line, of which only the part around the fault helps.
    let start = line.floor_char_boundary(cause.column().saturating_sub(100));
    let excerpt = [if start > 0 { "..." } else { "" }, line[start..].trim()].concat();
    error.in_file(value.file).on_line(value.line + lines_before).showing(&excerpt)
}
