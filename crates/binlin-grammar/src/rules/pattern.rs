//! What a rule looks for, as a sequence of steps that each bind a node or check a clause.

use binlin_core::{Relation, Upos};
use regex_lite::Regex;

use super::index::Column;
use crate::tables::List;

/// The number of a word's name in its rule.
pub(crate) type Node = usize;

pub(crate) const MAX_NODES: usize = 16;

/// Something that a word has.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Attribute {
    Lemma,
    Upos,
    Deprel,
    Feature(String),
    /// A working value, which one rule leaves for another.
    Note(String),
    /// The names of the features that the caller gave.
    Given,
    Plural,
    Shape,
    Value,
    /// The edge or the side that the caller gave.
    Pinned,
    Form,
    Sound,
    Source,
    Gap,
    Capital,
}

#[derive(Debug)]
pub(crate) enum Text {
    Exact(String),
    Prefix(String),
    Suffix(String),
    List(List),
    Regex(Regex),
}

impl Text {
    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Exact(wanted) => text == wanted,
            Self::Prefix(start) => text.starts_with(start),
            Self::Suffix(end) => text.ends_with(end),
            Self::List(words) => words.contains(text),
            Self::Regex(regex) => regex.is_match(text),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Test {
    pub attribute: Attribute,
    /// Empty if any value will do.
    pub values: Vec<Text>,
    pub is_negated: bool,
    /// Where the answer is looked up, if it can be.
    pub column: Option<Column>,
}

/// A set of relations. One without a subtype includes its subtypes.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    pub names: Vec<String>,
    pub is_negated: bool,
    /// Whether the head itself is included.
    pub has_head: bool,
    /// In a pattern, that of the names, if there are any.
    pub column: Option<Column>,
}

impl Labels {
    pub fn include(&self, relation: &Relation) -> bool {
        let (label, universal) = (relation.as_str(), relation.universal());
        self.names.iter().any(|name| name == label || name == universal) != self.is_negated
    }
}

#[derive(Debug)]
pub(crate) enum Link {
    Dependent(Labels),
    Descendant,
    Next,
    Later,
    /// Whether two attributes have a value in common is as given.
    Shares(Attribute, Attribute, bool),
}

#[derive(Debug)]
pub(crate) enum Clause {
    Word(Node, Vec<Test>),
    Pair(Node, Link, Node),
}

/// Where to look for a node, from one that is bound.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Route {
    Dependents { or_itself: bool },
    Head { or_itself: bool },
    Descendants,
    Ancestors,
    Next,
    Previous,
    Anywhere,
}

#[derive(Debug)]
pub(crate) enum Step {
    Bind { node: Node, from: Node, route: Route },
    Check(Clause),
}

#[derive(Debug, Default)]
pub(crate) struct Pattern {
    /// Node 0 is bound before the first.
    pub steps: Vec<Step>,
    /// What must not be found as well.
    pub exceptions: Vec<Vec<Step>>,
}

fn exact_values(test: &Test) -> impl Iterator<Item = &str> {
    test.values.iter().filter_map(|value| if let Text::Exact(value) = value { Some(value.as_str()) } else { None })
}

/// Puts each check as early as it can be made, and reaches each node from a neighbour where there is one.
fn plan(mut clauses: Vec<Clause>, mut bound: u32) -> Vec<Step> {
    let mut steps = Vec::new();
    loop {
        let is_bound = move |node: &Node| bound & 1 << node != 0;
        let is_ready = |clause: &mut Clause| match clause {
            Clause::Word(node, _) => is_bound(node),
            Clause::Pair(a, _, b) => is_bound(a) && is_bound(b),
        };
        steps.extend(clauses.extract_if(.., is_ready).map(Step::Check));
        let route = |clause: &Clause| {
            let Clause::Pair(a, link, b) = clause else { return None };
            let routes = match link {
                Link::Dependent(Labels { has_head, .. }) => {
                    [Route::Dependents { or_itself: *has_head }, Route::Head { or_itself: *has_head }]
                }
                Link::Descendant => [Route::Descendants, Route::Ancestors],
                Link::Next => [Route::Next, Route::Previous],
                Link::Later | Link::Shares(..) => return None,
            };
            is_bound(a).then_some((*b, *a, routes[0])).or(is_bound(b).then_some((*a, *b, routes[1])))
        };
        let (node, from, route) = match (clauses.iter().find_map(route), clauses.first()) {
            (Some(found), _) => found,
            (None, Some(Clause::Pair(a, _, b))) if is_bound(a) => (*b, 0, Route::Anywhere),
            (None, Some(Clause::Pair(node, ..) | Clause::Word(node, _))) => (*node, 0, Route::Anywhere),
            (None, None) => return steps,
        };
        steps.push(Step::Bind { node, from, route });
        bound |= 1 << node;
    }
}

impl Pattern {
    /// The clauses name the nodes below `nodes`. Those of an exception may name further ones.
    pub fn new(nodes: usize, clauses: Vec<Clause>, exceptions: Vec<Vec<Clause>>) -> Self {
        let exceptions = exceptions.into_iter().map(|clauses| plan(clauses, (1 << nodes) - 1)).collect();
        Self { steps: plan(clauses, 1), exceptions }
    }

    /// The relations that it looks for.
    pub fn relations(&self) -> Vec<&str> {
        let mut found = Vec::new();
        for step in &self.steps {
            match step {
                Step::Check(Clause::Word(_, tests)) => {
                    found
                        .extend(tests.iter().filter(|test| test.attribute == Attribute::Deprel).flat_map(exact_values));
                }
                Step::Check(Clause::Pair(_, Link::Dependent(labels), _)) => {
                    found.extend(labels.names.iter().map(String::as_str));
                }
                _ => {}
            }
        }
        found
    }

    fn allows(&self, node: Node, upos: &Upos) -> bool {
        let fits = |test: &Test| {
            test.attribute != Attribute::Upos || test.is_negated || exact_values(test).any(|own| own == upos.as_str())
        };
        self.steps.iter().all(
            |step| !matches!(step, Step::Check(Clause::Word(own, tests)) if *own == node && !tests.iter().all(fits)),
        )
    }

    /// The features that it looks for, on words that may have this part of speech.
    pub fn features<'a>(&'a self, upos: Option<&'a Upos>) -> impl Iterator<Item = (&'a str, &'a str)> {
        let may_have = move |node: Node| upos.is_none_or(|upos| self.allows(node, upos));
        let tests = self.steps.iter().flat_map(move |step| match step {
            Step::Check(Clause::Word(node, tests)) if may_have(*node) => tests.as_slice(),
            _ => &[],
        });
        tests.filter(|test| !test.is_negated).flat_map(|test| {
            let name = if let Attribute::Feature(name) = &test.attribute { Some(name.as_str()) } else { None };
            exact_values(test).filter_map(move |value| Some((name?, value)))
        })
    }
}
