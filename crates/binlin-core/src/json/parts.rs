//! The keys and plain values of objects.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, DeserializeSeed, Visitor};
use serde::{Deserialize, Deserializer};

use crate::nearest_name;

/// Reads the keys of one object, in any letter case, and refuses unknown and repeated ones.
pub(super) struct Keys {
    names: &'static [&'static str],
    /// A bit for each name.
    seen: u32,
}

impl Keys {
    pub(super) fn new(names: &'static [&'static str]) -> Self {
        Self { names, seen: 0 }
    }

    fn unknown(&self, key: &str) -> String {
        // What other tools call them.
        let meant = match key.to_ascii_lowercase().as_str() {
            "pos" | "tag" => "upos",
            "dep" | "rel" | "relation" => "deprel",
            "features" | "morph" => "feats",
            "deps" | "dependents" => "children",
            _ => key,
        };
        let shown: String = key.chars().take(40).collect();
        match nearest_name(meant, self.names.iter().copied()) {
            Some(nearest) => format!("unknown key `{shown}`; did you mean `{nearest}`?"),
            None => format!("unknown key `{shown}`; remove it, or use one of {}", self.names.join(", ")),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Keys {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'static str, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for &mut Keys {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<&'static str, E> {
        let index = self.names.iter().position(|name| name.eq_ignore_ascii_case(key));
        let index = index.ok_or_else(|| E::custom(self.unknown(key)))?;
        if self.seen & 1 << index != 0 {
            return Err(E::custom(format!("the key `{key}` is given twice; keep one")));
        }
        self.seen |= 1 << index;
        Ok(self.names[index])
    }
}

/// A tag, unless it is null, empty or `_`, as exports write a missing one.
pub(super) fn given(tag: Option<String>) -> Option<String> {
    tag.filter(|tag| !matches!(tag.trim(), "" | "_"))
}

/// A string, or a whole number read as one. A fraction would lose its spelling, so it is refused.
pub(crate) struct Scalar(pub(crate) String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ScalarVisitor;

        impl Visitor<'_> for ScalarVisitor {
            type Value = String;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a whole number")
            }

            fn visit_str<E>(self, text: &str) -> Result<String, E> {
                Ok(text.to_owned())
            }

            fn visit_i64<E>(self, number: i64) -> Result<String, E> {
                Ok(number.to_string())
            }

            fn visit_u64<E>(self, number: u64) -> Result<String, E> {
                Ok(number.to_string())
            }
        }

        deserializer.deserialize_any(ScalarVisitor).map(Self)
    }
}

/// A name or a number. Exports write numbers as strings, and a missing value as an empty one.
pub(super) struct Optional<T>(pub(super) Option<T>);

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Optional<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = given(Option::<Scalar>::deserialize(deserializer)?.map(|text| text.0));
        let parse = |text: String| text.trim().parse().map_err(de::Error::custom);
        text.map(parse).transpose().map(Self)
    }
}
