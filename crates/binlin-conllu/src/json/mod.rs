//! Trees and lexicon entries in JSON.

mod fault;
mod values;

use binlin_core::{Entry, Lexicon, Tree, UncheckedTree};
use serde::de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Error, Input};
use values::Value;
pub(crate) use values::Values;

/// Reads [`Entry`] objects: a list of them, or one after another.
pub(crate) fn read_entries(input: Input) -> Result<Lexicon, Error> {
    let mut values = Values::new(input);
    let mut lexicon = Lexicon::new();
    while let Some(value) = values.next_value()? {
        lexicon.insert(parse::<Entry>(&value, "lexicon entry")?);
    }
    Ok(lexicon)
}

/// Reads the `tree` of an object, and passes over its other keys.
struct Record<'a>(&'a mut UncheckedTree);

impl<'de> Visitor<'de> for Record<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object with a `tree`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if key == "tree" { map.next_value_seed(&mut *self.0)? } else { map.next_value::<IgnoredAny>().map(drop)? }
        }
        Ok(())
    }
}

/// A tree, or an object that has one under the key `tree`.
pub(crate) fn parse_tree(value: &Value<'_>) -> Result<Tree, Error> {
    #[derive(Deserialize)]
    struct Probe {
        tree: Option<IgnoredAny>,
        children: Option<IgnoredAny>,
        upos: Option<IgnoredAny>,
    }

    let mut tree = UncheckedTree::default();
    let mut parser = serde_json::Deserializer::from_str(value.text);
    let outcome = (&mut tree).deserialize(&mut parser).and_then(|()| parser.end());
    let is_record = match outcome {
        Ok(()) => false,
        Err(cause) if tree.is_too_deep() => return Err(fault::too_deep(&cause, value)),
        Err(cause) => match serde_json::from_str(value.text) {
            // With a word's own keys beside it, `tree` is a slip, and taking it would drop that word.
            Ok(Probe { tree: Some(_), children: None, upos: None }) if value.text.starts_with('{') => {
                tree = UncheckedTree::default();
                match serde_json::Deserializer::from_str(value.text).deserialize_map(Record(&mut tree)) {
                    Err(cause) if tree.is_too_deep() => return Err(fault::too_deep(&cause, value)),
                    outcome => outcome.map(|()| true).map_err(|cause| fault::in_text(&cause, value, "tree"))?,
                }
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
