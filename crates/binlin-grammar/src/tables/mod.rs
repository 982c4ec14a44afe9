//! A language's plain data: tab-separated files with one entry a line.

mod contractions;
mod endings;
mod forms;
mod header;
mod lexical;
mod lists;
mod numerals;
mod sounds;

use std::borrow::Cow;

use binlin_core::casing;
pub use contractions::Contractions;
pub use endings::{Endings, Regular};
pub use forms::Forms;
pub use header::features_in_built_in_tables;
pub use lexical::LexicalFeatures;
pub(crate) use lists::{List, Lists};
pub use numerals::Numerals;
pub use sounds::Sounds;

use crate::Error;
use crate::folder::File;

/// Calls `read` with the number and the columns of each line that is neither blank nor a comment.
/// What it returns as an error is placed on that line.
fn for_each_row(file: Option<&File>, mut read: impl FnMut(usize, &[&str]) -> Result<(), String>) -> Result<(), Error> {
    let Some(file) = file else { return Ok(()) };
    let mut columns = Vec::new();
    for (line, text) in (1..).zip(file.text.lines()) {
        columns.clear();
        columns.extend(text.split('\t').map(str::trim));
        columns.truncate(columns.iter().rposition(|column| !column.is_empty()).map_or(0, |last| last + 1));
        match columns[..] {
            [] => {}
            [first, ..] if first.starts_with('#') => {}
            _ if columns.contains(&"") => return Err(file.error(line, "a column is empty; fill it, or remove a tab")),
            _ => read(line, &columns).map_err(|problem| file.error(line, problem))?,
        }
    }
    Ok(())
}

fn wrong_columns(expected: &str, found: &[&str]) -> String {
    format!("expected {expected}, with tabs between, but found {} column(s)", found.len())
}

/// Lemmas are looked up in lower case and without markup, however a table writes them.
fn key(lemma: &str) -> Cow<'_, str> {
    casing::lookup_form(lemma)
}
