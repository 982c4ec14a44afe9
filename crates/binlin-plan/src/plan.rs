use std::fmt;
use std::str::FromStr;

use binlin_core::{Tree, nearest_name};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::json::Strict;
use crate::{Error, ErrorKind, check, keys, schema};

/// A sentence, a fragment or a paragraph, as content words, roles and switches. It has been checked.
///
/// Make one with the builder, starting from [`verb`](crate::build::verb), or from JSON. It displays as JSON.
///
/// ```
/// let plan: binlin_plan::Plan = r#"{"verb": "rain", "tense": "past"}"#.parse()?;
/// assert_eq!(plan, binlin_plan::build::verb("rain").past().build()?);
/// # Ok::<(), binlin_plan::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Plan(pub(crate) Value);

/// Keys that show an object to be meant as a tree.
const OF_TREES: [&str; 4] = ["lemma", "upos", "children", "tree"];

fn trees(value: &Value) -> Vec<Tree> {
    match value {
        Value::Object(object) if object.contains_key("lemma") => Tree::deserialize(value).into_iter().collect(),
        Value::Object(object) => object.values().flat_map(trees).collect(),
        Value::Array(items) => items.iter().flat_map(trees).collect(),
        _ => Vec::new(),
    }
}

impl Plan {
    pub(crate) fn checked(value: Value) -> Result<Self, Error> {
        check::plan(value).map(Self)
    }

    /// The JSON Schema of a plan.
    pub fn schema() -> String {
        format!("{:#}\n", schema::schema())
    }

    /// Whether some JSON is meant as a plan, sound or not, rather than as a tree.
    #[doc(hidden)]
    pub fn is_meant_by(json: &str) -> bool {
        let Ok(object) = serde_json::from_str::<std::collections::BTreeMap<String, Option<de::IgnoredAny>>>(json)
        else {
            return false;
        };
        let has =
            |name: &str| object.iter().any(|(key, value)| value.is_some() && key.trim().eq_ignore_ascii_case(name));
        let names = keys::all().map(|key| key.name).filter(|name| *name != "id").chain(["plan"]);
        let is_ours = |key: &String| {
            nearest_name(key, names.clone().chain(OF_TREES)).is_some_and(|name| !OF_TREES.contains(&name))
        };
        !OF_TREES.into_iter().any(has) && (names.clone().any(has) || object.keys().any(is_ours))
    }

    /// The trees that stand in it in place of phrases.
    pub fn trees(&self) -> Vec<Tree> {
        trees(&self.0)
    }
}

impl FromStr for Plan {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        let value = serde_json::from_str::<Strict>(json.trim_start_matches('\u{feff}'));
        Self::checked(value.map_err(|cause| Error::new(ErrorKind::Json, "", cause.to_string()))?.0)
    }
}

impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::checked(Strict::deserialize(deserializer)?.0).map_err(de::Error::custom)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
