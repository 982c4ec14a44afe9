//! A view of one phrase in a plan that has been checked.

use serde_json::Value;

use crate::keys::{self, ADVERB, Kinds, LIST, TREE};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Part<'a>(pub &'a Value);

impl<'a> Part<'a> {
    /// The key that says what it is, and its kind.
    pub fn head(self) -> (&'static str, Kinds) {
        let mut names = self.0.as_object().into_iter().flat_map(|object| object.keys());
        let head = |name: &String| {
            keys::HEADS.iter().find(|key| key.name == name && (key.on != ADVERB || !self.has("adjective")))
        };
        names.find_map(head).map_or(("lemma", TREE), |key| (key.name, key.on))
    }

    pub fn is(self, kinds: Kinds) -> bool {
        self.head().1 & kinds != 0
    }

    pub fn has(self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    pub fn is_on(self, key: &str) -> bool {
        self.0[key] == true
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        self.0[key].as_str()
    }

    pub fn whole(self, key: &str) -> Option<u64> {
        self.0[key].as_u64()
    }

    pub fn part(self, key: &str) -> Option<Self> {
        self.0.get(key).map(Part)
    }

    pub fn parts(self, key: &str) -> impl Iterator<Item = Part<'a>> + use<'a> {
        self.0[key].as_array().into_iter().flatten().map(Part)
    }

    /// Itself or, if it is a list, the phrases in it.
    pub fn members(self) -> Vec<Self> {
        match self.head() {
            (key, kind) if kind & LIST != 0 => self.parts(key).flat_map(Self::members).collect(),
            _ => vec![self],
        }
    }

    /// Whether it, or a member, is of one of these kinds.
    pub fn holds(self, kinds: Kinds) -> bool {
        self.members().iter().any(|member| member.is(kinds))
    }

    pub fn is_same(self, other: Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}
