//! What order rules ask of each family.

use std::borrow::Cow;

use binlin_core::limits::MAX_CHILDREN;
use binlin_core::stage::Style;
use binlin_core::{Precedence, Tree};

use super::command::{Command, Phrases};
use super::matcher::Match;
use super::{Phase, Sentence, Verdict};
use crate::Grammar;

/// Rules leave a larger family to the model, so that their cost stays linear.
const MAX_FAMILY: usize = 64;
/// Each move rebuilds the tree, and no real sentence needs more.
const MAX_MOVES: usize = 64;

/// How one member of a family stands to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relative {
    Before,
    RightBefore,
    /// Before, with these log-odds added.
    PreferablyBefore(f32),
    /// After exactly one phrase. There is no other member.
    Second,
}

#[derive(Debug, Clone, Copy)]
pub struct Constraint {
    pub head: usize,
    pub word: usize,
    pub relative: Relative,
    pub other: usize,
    pub rule: usize,
}

/// The constraints on one tree: by family, and in each the strongest first.
#[derive(Debug, Clone, Default)]
pub struct Constraints {
    list: Vec<Constraint>,
    may_move: bool,
    moves: usize,
}

fn path_from_root(tree: &Tree, word: usize) -> Vec<usize> {
    let mut path: Vec<_> = std::iter::successors(Some(word), |&word| tree.word(word).head).collect();
    path.reverse();
    path
}

/// The head of the smallest phrase that has both words, and the members of its family that have them.
fn common_family(tree: &Tree, a: usize, b: usize) -> (usize, usize, usize) {
    match (tree.word(a).head, tree.word(b).head) {
        (Some(head), other) if head == b || other == Some(head) => (head, a, b),
        (_, Some(head)) if head == a => (head, a, b),
        _ => {
            let (ours, theirs) = (path_from_root(tree, a), path_from_root(tree, b));
            let shared = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
            let head = ours[shared - 1];
            (head, *ours.get(shared).unwrap_or(&head), *theirs.get(shared).unwrap_or(&head))
        }
    }
}

impl Grammar {
    /// The tree to order, in which phrases may hang elsewhere if arcs `may_cross`; the constraints on it;
    /// and each word that a rule acted on.
    #[doc(hidden)]
    pub fn constrain<'a>(
        &'a self,
        tree: &'a Tree,
        style: Style,
        may_cross: bool,
    ) -> (Cow<'a, Tree>, Constraints, Vec<(usize, usize)>) {
        let mut sentence = Sentence::new(self, Cow::Borrowed(tree), style);
        sentence.constraints.may_move = may_cross;
        sentence.apply(Phase::Order);
        sentence.constraints.arrange(&sentence.tree);
        (sentence.tree, sentence.constraints, sentence.fired)
    }
}

impl Sentence<'_> {
    fn words_of(&self, phrases: &Phrases, found: &Match) -> Vec<usize> {
        match phrases {
            Phrases::Word(node) => vec![found[*node]],
            Phrases::Members(node, labels) => {
                let children = self.tree.children(found[*node]).iter().copied().take(MAX_FAMILY);
                let named = children.filter(|&child| labels.include(&self.tree.word(child).relation));
                named.chain(labels.has_head.then_some(found[*node])).collect()
            }
        }
    }

    fn add(&mut self, rule: usize, a: usize, relative: Relative, b: usize) {
        let (head, word, other) = common_family(&self.tree, a, b);
        if (word != other || relative == Relative::Second) && self.tree.children(head).len() < MAX_FAMILY {
            let head = if relative == Relative::Second { b } else { head };
            let constraint = Constraint { head, word, relative, other, rule };
            // A rule that matches in several ways still counts once.
            let mut own = self.constraints.list.iter().rev().take(MAX_FAMILY).take_while(|other| other.rule == rule);
            if !own.any(|known| (known.word, known.relative, known.other) == (word, relative, other)) {
                self.constraints.list.push(constraint);
                self.record(a, rule);
            }
        }
    }

    pub(super) fn constrain(&mut self, rule: usize, command: &Command, found: &Match) {
        match *command {
            Command::Precede(ref earlier, ref later, weight) => {
                let relative = weight.map_or(Relative::Before, Relative::PreferablyBefore);
                let later = self.words_of(later, found);
                for a in self.words_of(earlier, found) {
                    later.iter().for_each(|&b| self.add(rule, a, relative, b));
                }
            }
            Command::Adjoin(a, b) => self.add(rule, found[a], Relative::RightBefore, found[b]),
            Command::Second(word, head) => self.add(rule, found[word], Relative::Second, found[head]),
            Command::Attach(word, head) => {
                let (word, head, tree) = (found[word], found[head], &self.tree);
                let is_allowed = self.constraints.may_move
                    && self.constraints.moves < MAX_MOVES
                    && tree.word(word).placement.is_free()
                    && tree.children(head).len() < MAX_CHILDREN
                    && !path_from_root(tree, head).contains(&word);
                if is_allowed {
                    self.tree.to_mut().reattach(word, head);
                    self.constraints.moves += 1;
                    self.record(word, rule);
                }
            }
            _ => {}
        }
    }
}

impl Constraints {
    /// Drops those on phrases that have since moved, and groups the rest by family.
    fn arrange(&mut self, tree: &Tree) {
        let belongs = |word: usize, head: usize| word == head || tree.word(word).head == Some(head);
        self.list.retain(|own| belongs(own.word, own.head) && belongs(own.other, own.head));
        self.list.sort_by_key(|constraint| constraint.head);
    }

    pub fn all(&self) -> &[Constraint] {
        &self.list
    }

    /// Whether a member can be the one phrase before the second position.
    pub fn counts_as_phrase(tree: &Tree, head: usize, word: usize) -> bool {
        word == head || !matches!(tree.word(word).relation.universal(), "punct" | "cc" | "vocative" | "discourse")
    }

    /// Whether a tree in sentence order keeps each constraint that no stronger one overrules.
    pub(super) fn audit(&mut self, gold: &Tree) -> Vec<Verdict> {
        self.arrange(gold);
        let mut verdicts = Vec::new();
        for family in self.list.chunk_by(|a, b| a.head == b.head) {
            let head = family[0].head;
            let mut members: Vec<_> = gold.children(head).iter().copied().chain([head]).collect();
            members.sort_unstable();
            let slot = |word| members.iter().position(|&member| member == word).unwrap_or(0);
            let is_second = |word| family.iter().any(|own| own.relative == Relative::Second && own.word == word);
            let mut precedence = Precedence::default();
            for &Constraint { word, relative, other, rule, .. } in family {
                let (a, b) = (slot(word), slot(other));
                let is_kept = match relative {
                    Relative::Second => {
                        let counts =
                            |&&member: &&usize| Self::counts_as_phrase(gold, head, member) && !is_second(member);
                        members[..a].iter().filter(counts).count() == 1
                    }
                    Relative::PreferablyBefore(_) if precedence.requires(b, a) => continue,
                    Relative::PreferablyBefore(_) => a < b,
                    _ if !precedence.try_require(members.len(), a, b) => continue,
                    Relative::Before => a < b,
                    Relative::RightBefore => a + 1 == b,
                };
                verdicts.push((rule, is_kept));
            }
        }
        verdicts
    }

    pub(super) fn allowing_moves() -> Self {
        Self { may_move: true, ..Self::default() }
    }
}
