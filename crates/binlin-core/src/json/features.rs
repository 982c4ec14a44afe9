use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::parts::Scalar;
use crate::Features;

/// An object may span many lines, so the limit on a line does not bound it.
const MAX_FEATURES: usize = 1_000;

impl Serialize for Features {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Features {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FeaturesVisitor;

        impl<'de> Visitor<'de> for FeaturesVisitor {
            type Value = Features;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"features, as {"Number": "Plur"} or "Number=Plur""#)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Features, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Features, A::Error> {
                let (mut column, mut count) = (String::new(), 0);
                while let Some((name, value)) = map.next_entry::<String, Option<Scalar>>()? {
                    let Some(Scalar(value)) = value.filter(|value| !value.0.trim().is_empty()) else { continue };
                    count += 1;
                    if count > MAX_FEATURES {
                        return Err(de::Error::custom(format!("a word has over {MAX_FEATURES} features; remove some")));
                    }
                    column.extend([if count > 1 { "|" } else { "" }, &name, "=", &value]);
                }
                self.visit_str(&column)
            }
        }

        deserializer.deserialize_any(FeaturesVisitor)
    }
}
