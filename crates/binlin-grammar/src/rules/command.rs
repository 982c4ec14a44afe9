//! What a rule does.

use binlin_core::{Relation, Upos, named_enum};
use regex_lite::Regex;

use super::pattern::{Attribute, Labels, Node};

named_enum! {
    /// What a rule puts before a word.
    pub enum Spacing {
        /// A space.
        Space = "space",
        /// A no-break space.
        NoBreak = "nbsp",
        /// A narrow no-break space.
        Narrow = "narrow",
        /// Nothing, though the words stay two tokens.
        Nothing = "none",
        /// Nothing, and the words are one token.
        Fused = "fused",
        /// The word is a mark that the one before it makes needless.
        Absorbed = "absorbed",
    }
}

/// A part of a value. If one has none, its command does nothing.
#[derive(Debug)]
pub(crate) enum Term {
    Literal(String),
    Of(Node, Attribute),
    Map(Box<Term>, Vec<(String, String)>),
    Replace(Box<Term>, Regex, String),
}

/// One word's phrase, or some members of a word's family.
#[derive(Debug)]
pub(crate) enum Phrases {
    Word(Node),
    Members(Node, Labels),
}

#[derive(Debug)]
pub(crate) enum Command {
    Set {
        node: Node,
        attribute: Attribute,
        value: Vec<Term>,
        is_default: bool,
    },
    Delete(Node, Attribute),
    /// Reports a given feature as one that the language cannot express.
    Reject(Node, String),
    /// A hard constraint or, with a weight, a preference.
    Precede(Phrases, Phrases, Option<f32>),
    Adjoin(Node, Node),
    Second(Node, Node),
    Attach(Node, Node),
    Restructure(Node, Change),
}

/// A word that a rule adds.
#[derive(Debug)]
pub(crate) struct NewWord {
    pub upos: Upos,
    pub lemma: Vec<Term>,
    pub attributes: Vec<(Attribute, Vec<Term>)>,
    pub relation: Relation,
}

/// What a rule for plans does to the tree at one word.
#[derive(Debug)]
pub(crate) enum Change {
    AddBelow(NewWord),
    AddAbove(NewWord),
    /// The word takes its head's place, and the head depends on it by this relation.
    Raise(Relation),
    MoveTo(Node),
    Remove,
    /// The language cannot say what this key of the plan asks for.
    Refuse(String),
}
