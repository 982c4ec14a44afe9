//! Trees as nested objects, through serde.

use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::limits::MAX_JSON_DEPTH;
use crate::{Edge, Features, Placement, Relation, Side, Tree, TreeError, Upos, Word};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tree: an object with a `lemma` and a `upos`")]
struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    deprel: Option<Relation>,
    lemma: Scalar,
    upos: Upos,
    #[serde(skip_serializing_if = "Option::is_none")]
    xpos: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feats: Option<Features>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verbatim: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<Edge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    children: Option<Vec<Node>>,
}

impl Node {
    fn of(tree: &Tree, index: usize, depth: usize) -> Result<Self, TreeError> {
        if depth > MAX_JSON_DEPTH {
            return Err(TreeError::TooDeep);
        }
        let word = tree.word(index).clone();
        let children = tree.children(index).iter().map(|&child| Self::of(tree, child, depth + 1));
        let children = children.collect::<Result<Vec<_>, _>>()?;
        let Placement { rank, order, group, side, edge } = word.placement;
        Ok(Self {
            deprel: word.head.map(|_| word.relation),
            lemma: Scalar(word.lemma),
            upos: word.upos,
            xpos: word.xpos,
            feats: Some(word.features).filter(|features| !features.is_empty()),
            verbatim: word.verbatim.then_some(true),
            id: word.id.map(Scalar),
            rank,
            order,
            group: Some(group).filter(|&group| group != 0),
            side,
            edge,
            children: Some(children).filter(|children| !children.is_empty()),
        })
    }

    /// Numbers the words in the order in which they are written.
    fn into_tree(self) -> Result<Tree, TreeError> {
        let mut words = Vec::new();
        let mut pending = vec![(self, None, 1)];
        while let Some((node, head, depth)) = pending.pop() {
            if depth > MAX_JSON_DEPTH {
                return Err(TreeError::TooDeep);
            }
            let index = words.len();
            if head.is_some() && node.deprel.is_none() {
                return Err(TreeError::MissingRelation { word: index, lemma: node.lemma.0 });
            }
            let Node { rank, order, side, edge, .. } = node;
            words.push(Word {
                lemma: node.lemma.0,
                upos: node.upos,
                xpos: node.xpos,
                features: node.feats.unwrap_or_default(),
                head,
                relation: head.and(node.deprel).unwrap_or(Relation::Root),
                placement: Placement { rank, order, group: node.group.unwrap_or(0), side, edge },
                verbatim: node.verbatim.unwrap_or(false),
                id: node.id.map(|id| id.0),
            });
            let children = node.children.unwrap_or_default().into_iter().rev();
            pending.extend(children.map(|child| (child, Some(index), depth + 1)));
        }
        Tree::new(words)
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Node::of(self, self.root(), 1).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Node::deserialize(deserializer)?.into_tree().map_err(de::Error::custom)
    }
}

/// A string, or a whole number read as one. A fraction would lose its spelling, so it is refused.
#[derive(Serialize)]
struct Scalar(String);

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
                let mut items = Vec::new();
                while let Some((name, value)) = map.next_entry::<String, Option<Scalar>>()? {
                    items.extend(value.map(|value| format!("{name}={}", value.0)));
                }
                self.visit_str(&items.join("|"))
            }
        }

        deserializer.deserialize_any(FeaturesVisitor)
    }
}
