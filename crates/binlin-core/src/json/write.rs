//! Writes a tree as nested objects.

use serde::{Serialize, Serializer, ser};

use crate::limits::MAX_JSON_DEPTH;
use crate::{Edge, Features, Placement, Relation, Side, Tree, TreeError, Upos};

#[derive(Serialize)]
struct Node {
    #[serde(skip_serializing_if = "Option::is_none")]
    deprel: Option<Relation>,
    lemma: String,
    upos: Upos,
    #[serde(skip_serializing_if = "Option::is_none")]
    xpos: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feats: Option<Features>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verbatim: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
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
            lemma: word.lemma,
            upos: word.upos,
            xpos: word.xpos,
            feats: Some(word.features).filter(|features| !features.is_empty()),
            verbatim: word.verbatim.then_some(true),
            id: word.id,
            rank,
            order,
            group: Some(group).filter(|&group| group != 0),
            side,
            edge,
            children: Some(children).filter(|children| !children.is_empty()),
        })
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Node::of(self, self.root(), 1).map_err(ser::Error::custom)?.serialize(serializer)
    }
}
