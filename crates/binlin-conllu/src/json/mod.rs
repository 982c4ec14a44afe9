//! Trees and lexicon entries in JSON.

mod fault;
mod values;

use binlin_core::{Entry, Lexicon, Tree, UncheckedTree};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::{Error, Input};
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
    struct Probe {
        tree: Option<IgnoredAny>,
        children: Option<IgnoredAny>,
        upos: Option<IgnoredAny>,
    }

    #[derive(Deserialize)]
    struct Record {
        tree: UncheckedTree,
    }

    let (tree, is_record) = match serde_json::from_str::<UncheckedTree>(value.text) {
        Ok(tree) => (tree, false),
        Err(cause) => match serde_json::from_str(value.text) {
            // With a word's own keys beside it, `tree` is a slip, and taking it would drop that word.
            Ok(Probe { tree: Some(_), children: None, upos: None }) if value.text.starts_with('{') => {
                (parse::<Record>(value, "tree")?.tree, true)
            }
            Err(syntax) if !syntax.is_data() => return Err(fault::in_text(&syntax, value, "tree")),
            _ => return Err(fault::in_text(&cause, value, "tree")),
        },
    };
    tree.check().map_err(|cause| fault::in_word(&cause, value, is_record))
}

fn parse<T: DeserializeOwned>(value: &Value<'_>, expected: &str) -> Result<T, Error> {
    serde_json::from_str(value.text).map_err(|cause| fault::in_text(&cause, value, expected))
}
