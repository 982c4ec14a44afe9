//! The `table` and `cell` lines that begin each table of forms or endings.

use std::collections::BTreeSet;

use binlin_core::{Features, Notes, Upos};

use super::wrong_columns;
use crate::folder::{ENDINGS, FORMS, Folder};

/// A feature or a note, and the value that it must have; `None` if it must be absent.
type Condition = (String, Option<String>);

#[derive(Debug, Default)]
pub(crate) struct Header {
    pub classes: Vec<Upos>,
    cells: Vec<Vec<Condition>>,
    /// Whether the table overrides the treebank and the dictionary.
    pub always: bool,
    has_entries: bool,
}

fn is_note(name: &str) -> bool {
    name.starts_with(|letter: char| letter.is_lowercase())
}

fn parse_cell(cell: &str, notes: &BTreeSet<String>) -> Result<Vec<Condition>, String> {
    let condition = |item: &str| {
        let (name, value) = match (item.strip_prefix('!'), item.split_once('=')) {
            (Some(name), None) => (name, None),
            (None, Some((name, value))) if !value.is_empty() => (name, Some(value.to_owned())),
            _ => return Err(format!("`{item}` is no condition; write Name=Value or !Name, with | between")),
        };
        if name.is_empty() || item.contains(' ') || (is_note(name) && !notes.contains(name)) {
            return Err(format!("`{name}` is neither a feature, which has a capital, nor a note that a rule sets"));
        }
        Ok((name.to_owned(), value))
    };
    if cell == "*" { Ok(Vec::new()) } else { cell.split('|').map(|item| condition(item.trim())).collect() }
}

impl Header {
    /// Reads a line into the last of `headers`, or begins another. For an entry, it gives the number of cells.
    pub fn read(headers: &mut Vec<Self>, columns: &[&str], notes: &BTreeSet<String>) -> Result<Option<usize>, String> {
        match (columns, headers.last_mut()) {
            (["@table", classes, flag @ ..], _) if matches!(flag, [] | ["always"]) => {
                let classes = classes.split('|').map(Upos::universal).collect::<Result<_, _>>()?;
                headers.push(Self { classes, always: !flag.is_empty(), ..Self::default() });
                Ok(None)
            }
            (["@cell", cell], Some(header)) if !header.has_entries => {
                header.cells.push(parse_cell(cell, notes)?);
                Ok(None)
            }
            ([first, ..], _) if first.starts_with('@') => Err(wrong_columns(
                "`@table` and parts of speech or, before the table's entries, `@cell` and conditions",
                columns,
            )),
            (_, Some(header)) if !header.cells.is_empty() => {
                header.has_entries = true;
                Ok(Some(header.cells.len()))
            }
            _ => Err("an entry needs a `@table` line and at least one `@cell` line before it".to_owned()),
        }
    }

    /// The first cell that fits.
    pub fn cell(&self, features: &Features, notes: &Notes) -> Option<usize> {
        let holds = |(name, wanted): &Condition| {
            wanted.as_deref() == if is_note(name) { notes.get(name) } else { features.get(name) }
        };
        self.cells.iter().position(|cell| cell.iter().all(holds))
    }

    pub fn features(&self) -> impl Iterator<Item = (&Upos, &str, &str)> {
        let conditions = || self.cells.iter().flatten().filter(|(name, _)| !is_note(name));
        self.classes.iter().flat_map(move |upos| {
            conditions().filter_map(move |(name, value)| Some((upos, name.as_str(), value.as_deref()?)))
        })
    }
}

/// Each `Name=Value` in the cells of a built-in language's tables.
pub fn features_in_built_in_tables(language: &str) -> impl Iterator<Item = &'static str> + use<> {
    let texts = [FORMS, ENDINGS].map(|name| Folder::built_in_text(binlin_core::primary_language(language), name));
    let cells = texts.into_iter().flatten().flat_map(str::lines).filter_map(|line| line.strip_prefix("@cell\t"));
    cells.flat_map(|cell| cell.split('|')).filter(|item| item.contains('=') && !is_note(item))
}
