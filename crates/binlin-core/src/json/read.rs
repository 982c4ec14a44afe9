//! Reads a tree from nested objects.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::parts::{Keys, Optional, Scalar, given};
use crate::limits::{MAX_JSON_DEPTH, MAX_WORDS};
use crate::{Tree, TreeError, Upos, Word};

const KEYS: &[&str] = &[
    "lemma", "upos", "deprel", "children", "feats", "xpos", "verbatim", "id", "rank", "order", "group", "side", "edge",
];

/// The words of a JSON tree, numbered as their objects open. A reader of files checks them
/// itself, to learn which word is at fault.
#[derive(Debug, Default)]
pub struct UncheckedTree {
    words: Vec<Word>,
    /// Those over the limit are counted but not kept.
    word_count: usize,
    fault: Option<TreeError>,
}

impl UncheckedTree {
    /// Whether reading stopped at the limit on depth.
    pub fn is_too_deep(&self) -> bool {
        self.fault == Some(TreeError::TooDeep)
    }

    /// The tree, or its first fault.
    pub fn check(self) -> Result<Tree, TreeError> {
        match self.fault {
            _ if self.word_count > MAX_WORDS => Err(TreeError::TooManyWords { words: self.word_count }),
            Some(fault) => Err(fault),
            None => Tree::new(self.words),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut UncheckedTree {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        Node { tree: self, head: None, depth: 1 }.deserialize(deserializer)
    }
}

impl<'de> Deserialize<'de> for UncheckedTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tree = Self::default();
        (&mut tree).deserialize(deserializer)?;
        Ok(tree)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        UncheckedTree::deserialize(deserializer)?.check().map_err(de::Error::custom)
    }
}

/// Adds one word and its descendants to the tree.
struct Node<'a> {
    tree: &'a mut UncheckedTree,
    head: Option<usize>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Node<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Node<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a word: an object with a `lemma` and a `upos`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { tree, head, depth } = self;
        if depth > MAX_JSON_DEPTH {
            tree.fault = Some(TreeError::TooDeep);
            return Err(de::Error::custom(TreeError::TooDeep));
        }
        let index = tree.word_count;
        tree.word_count += 1;
        let mut word = Word::new("", Upos::X);
        if index < MAX_WORDS {
            tree.words.push(word.clone());
        }

        let (mut lemma, mut upos, mut relation) = (None, None, None);
        let mut keys = Keys::new(KEYS);
        while let Some(key) = map.next_key_seed(&mut keys)? {
            match key {
                "lemma" => lemma = map.next_value::<Option<Scalar>>()?,
                "upos" => upos = given(map.next_value()?),
                "deprel" => relation = given(map.next_value()?),
                "children" => map.next_value_seed(Children(Node { tree, head: Some(index), depth: depth + 1 }))?,
                "feats" => word.features = map.next_value::<Option<_>>()?.unwrap_or_default(),
                "xpos" => word.xpos = given(map.next_value()?),
                "verbatim" => word.verbatim = map.next_value::<Option<_>>()?.unwrap_or(false),
                "id" => word.id = map.next_value::<Option<Scalar>>()?.map(|id| id.0),
                "rank" => word.placement.rank = map.next_value::<Optional<_>>()?.0,
                "order" => word.placement.order = map.next_value::<Optional<_>>()?.0,
                "group" => word.placement.group = map.next_value::<Optional<_>>()?.0.unwrap_or(0),
                "side" => word.placement.side = map.next_value::<Optional<_>>()?.0,
                _ => word.placement.edge = map.next_value::<Optional<_>>()?.0,
            }
        }

        let Some(slot) = tree.words.get_mut(index) else { return Ok(()) };
        let fault = match (lemma, upos, head, relation) {
            (None, ..) => TreeError::MissingKey { word: index, key: "lemma" },
            (_, None, ..) => TreeError::MissingKey { word: index, key: "upos" },
            (Some(Scalar(lemma)), _, Some(_), None) => TreeError::MissingRelation { word: index, lemma },
            (Some(Scalar(lemma)), Some(upos), head, relation) => {
                *slot = Word { lemma, upos: upos.as_str().into(), head, ..word };
                if let Some(relation) = head.and(relation) {
                    slot.relation = relation.as_str().into();
                }
                return Ok(());
            }
        };
        tree.fault.get_or_insert(fault);
        Ok(())
    }
}

/// A list of nodes, or null.
struct Children<'a>(Node<'a>);

impl<'de> DeserializeSeed<'de> for Children<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Children<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of children, in square brackets")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Node { tree, head, depth } = self.0;
        while list.next_element_seed(Node { tree, head, depth })?.is_some() {}
        Ok(())
    }
}
