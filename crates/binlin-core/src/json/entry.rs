//! Lexicon entries as objects.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use super::parts::{Keys, Optional, Scalar, given};
use crate::lexicon::is_spelling;
use crate::short_text::trim;
use crate::{Entry, Features, Sound, Upos, named_enum, nearest_name};

const KEYS: &[&str] = &["lemma", "upos", "forms", "gender", "sound"];

named_enum! {
    /// The genders that a lexicon file may name.
    #[allow(missing_docs)]
    pub enum GenderName {
        Masc = "Masc",
        Fem = "Fem",
        Neut = "Neut",
        Com = "Com",
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            lemma: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            upos: &'a Option<Upos>,
            #[serde(skip_serializing_if = "Option::is_none")]
            gender: &'a Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            sound: &'a Option<Sound>,
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            forms: BTreeMap<String, &'a String>,
        }

        let Self { lemma, upos, gender, sound, forms } = self;
        let forms = forms.iter().map(|(features, form)| (features.to_string(), form)).collect();
        Written { lemma, upos, gender, sound, forms }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a `lemma`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entry, A::Error> {
        let (mut entry, mut keys) = (Entry::new(""), Keys::new(KEYS));
        while let Some(key) = map.next_key_seed(&mut keys)? {
            match key {
                "lemma" => entry.lemma = map.next_value::<Spelling>()?.0,
                "upos" => entry.upos = map.next_value::<Option<UniversalTag>>()?.and_then(|tag| tag.0),
                "forms" => entry.forms = map.next_value::<Option<Forms>>()?.unwrap_or_default().0,
                "gender" => entry.gender = map.next_value::<Optional<GenderName>>()?.0.map(|name| name.to_string()),
                _ => entry.sound = map.next_value::<Optional<_>>()?.0,
            }
        }
        if entry.lemma.is_empty() {
            return Err(de::Error::custom("the entry has no `lemma`; every entry needs one"));
        }
        Ok(entry)
    }
}

/// A lemma or a form, in NFC.
#[derive(Deserialize)]
#[serde(try_from = "Scalar")]
struct Spelling(String);

impl TryFrom<Scalar> for Spelling {
    type Error = &'static str;

    fn try_from(Scalar(text): Scalar) -> Result<Self, &'static str> {
        let rule = "a lemma or a form must be non-empty, with no tab or line break";
        is_spelling(&text).then(|| Self(trim(&text).nfc().collect())).ok_or(rule)
    }
}

/// Any other tag is refused, because its entry would silently never apply.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct UniversalTag(Option<Upos>);

impl TryFrom<String> for UniversalTag {
    type Error = String;

    fn try_from(tag: String) -> Result<Self, String> {
        match given(Some(tag)).as_deref().map(Upos::from) {
            Some(Upos::Other(tag)) => {
                let example = nearest_name(&tag, Upos::NAMES.iter().copied()).unwrap_or("NOUN");
                Err(format!(
                    "`{tag}` is not a universal part of speech; write one such as `{example}`, or leave `upos` out"
                ))
            }
            upos => Ok(Self(upos)),
        }
    }
}

#[derive(Default)]
struct Forms(BTreeMap<Features, String>);

impl<'de> Deserialize<'de> for Forms {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Forms {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"forms, as {"Number=Plur": "indices"}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(features) = map.next_key::<Features>()? {
            let form = map.next_value::<Option<Scalar>>()?.filter(|form| !trim(&form.0).is_empty());
            let Some(Spelling(form)) = form.map(Spelling::try_from).transpose().map_err(de::Error::custom)? else {
                continue;
            };
            if self.0.get(&features).is_some_and(|other| *other != form) {
                return Err(de::Error::custom(format!("`{features}` is given two forms; keep one")));
            }
            self.0.insert(features, form);
        }
        Ok(self)
    }
}
