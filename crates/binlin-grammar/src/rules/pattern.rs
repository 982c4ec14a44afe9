//! What a rule looks for, as a sequence of steps that each bind a node or check a clause.

use binlin_core::{Relation, Upos, Word};
use regex_lite::Regex;

use crate::tables::List;

/// The number of a word's name in its rule.
pub(crate) type Node = usize;

pub(crate) const MAX_NODES: usize = 16;

/// Something that a word has.
#[derive(Debug, Clone, PartialEq, Eq)]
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
}

/// A set of relations. One without a subtype includes its subtypes.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    pub names: Vec<String>,
    pub is_negated: bool,
    /// Whether the head itself is included.
    pub has_head: bool,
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

/// Parts of speech and universal relations, a bit each. They rule out most words without a look at any text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Kinds {
    upos: u32,
    relations: u64,
}

fn position(names: &[&str], name: &str) -> usize {
    names.iter().position(|&other| other == name).unwrap_or(names.len())
}

fn upos_bit(name: &str) -> u32 {
    1 << position(Upos::NAMES, name)
}

fn relation_bit(label: &str) -> u64 {
    1 << position(Relation::NAMES, label.split(':').next().unwrap_or(label))
}

impl Kinds {
    const ALL: Self = Self { upos: u32::MAX, relations: u64::MAX };

    pub fn of(word: &Word) -> Self {
        Self { upos: upos_bit(word.upos.as_str()), relations: relation_bit(word.relation.as_str()) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { upos: self.upos | other.upos, relations: self.relations | other.relations }
    }

    pub fn meet(self, other: Self) -> bool {
        self.upos & other.upos != 0 && self.relations & other.relations != 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pattern {
    /// Node 0 is bound before the first.
    pub steps: Vec<Step>,
    /// What must not be found as well.
    pub exceptions: Vec<Vec<Step>>,
    /// What each of the pattern's own nodes can be.
    pub kinds: Vec<Kinds>,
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
        let mut kinds = vec![Kinds::ALL; nodes];
        for clause in &clauses {
            match clause {
                Clause::Word(node, tests) => {
                    for test in tests.iter().filter(|test| !test.is_negated && !test.values.is_empty()) {
                        match test.attribute {
                            Attribute::Upos => {
                                kinds[*node].upos &= exact_values(test).fold(0, |set, name| set | upos_bit(name))
                            }
                            Attribute::Deprel => {
                                kinds[*node].relations &=
                                    exact_values(test).fold(0, |set, name| set | relation_bit(name));
                            }
                            _ => {}
                        }
                    }
                }
                Clause::Pair(_, Link::Dependent(Labels { names, is_negated: false, has_head: false }), node) => {
                    kinds[*node].relations &= names.iter().fold(0, |set, name| set | relation_bit(name));
                }
                Clause::Pair(..) => {}
            }
        }
        let exceptions = exceptions.into_iter().map(|clauses| plan(clauses, (1 << nodes) - 1)).collect();
        Self { steps: plan(clauses, 1), exceptions, kinds }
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

    /// The features that it looks for, on words that may have this part of speech.
    pub fn features(&self, upos: Option<&Upos>) -> impl Iterator<Item = (&str, &str)> {
        let upos = upos.map_or(u32::MAX, |upos| upos_bit(upos.as_str()));
        let tests = self.steps.iter().flat_map(move |step| match step {
            Step::Check(Clause::Word(node, tests)) if self.kinds[*node].upos & upos != 0 => tests.as_slice(),
            _ => &[],
        });
        tests.filter(|test| !test.is_negated).flat_map(|test| {
            let name = if let Attribute::Feature(name) = &test.attribute { Some(name.as_str()) } else { None };
            exact_values(test).filter_map(move |value| Some((name?, value)))
        })
    }
}
