use binlin_core::{Precedence, Tree};
use smallvec::SmallVec;

use crate::costs::Costs;
use crate::{Scorer, Search, beam, easy_first, exact, insertion, votes};

/// The largest family that [`Search::Best`] searches. A larger one is ordered by insertion.
pub const MAX_SEARCHED: usize = 64;
const MAX_EXACT: usize = 10;
const BEAM_WIDTH: usize = 32;

/// Scores closer than this are tied, and the canonical order decides. The shape of a batch moves
/// the last bits of a network's scores, and that must not change the text.
pub(crate) const TIE: f32 = 1e-3;

/// A list with an item for each member of a family, on the stack for all but unusual families.
pub(crate) type PerMember<T> = SmallVec<[T; 12]>;

/// The indices of a head and its children, in order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FamilyOrder(PerMember<usize>);

impl std::ops::Deref for FamilyOrder {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0
    }
}

/// Orders one head and its children.
///
/// # Panics
/// If `head` is not an index into the tree.
pub fn order_family(tree: &Tree, head: usize, scorer: &impl Scorer, search: Search) -> FamilyOrder {
    let family = Family::new(tree, head, scorer);
    family.words(&family.order(search))
}

/// A head (member 0) and its children, with their scores and constraints.
pub(crate) struct Family<'a, S> {
    tree: &'a Tree,
    head: usize,
    scorer: &'a S,
    pub precedence: Precedence,
    pub size: usize,
}

impl<'a, S: Scorer> Family<'a, S> {
    pub fn new(tree: &'a Tree, head: usize, scorer: &'a S) -> Self {
        let precedence = scorer.precedence(head).unwrap_or_else(|| Precedence::of(tree, head));
        Self { tree, head, scorer, precedence, size: tree.children(head).len() + 1 }
    }

    pub fn order(&self, search: Search) -> PerMember<usize> {
        match search {
            _ if self.size == 1 => PerMember::from_slice(&[0]),
            Search::Best if let Some(order) = self.only_order() => order,
            Search::EasyFirst => easy_first::order(self),
            Search::Votes => votes::order(self),
            Search::Best if self.size <= MAX_EXACT => exact::order(&Costs::new(self)),
            Search::Best if self.size <= MAX_SEARCHED => beam::best(&Costs::new(self), BEAM_WIDTH),
            _ => insertion::order(self),
        }
    }

    /// The order, if the constraints leave no choice.
    fn only_order(&self) -> Option<PerMember<usize>> {
        if self.size > MAX_SEARCHED || !self.precedence.is_total(self.size) {
            return None;
        }
        let mut order = PerMember::from_elem(0, self.size);
        for member in 0..self.size {
            order[(0..self.size).filter(|&other| self.precedence.requires(other, member)).count()] = member;
        }
        Some(order)
    }

    pub fn words(&self, members: &[usize]) -> FamilyOrder {
        FamilyOrder(members.iter().map(|&member| self.word(member)).collect())
    }

    fn word(&self, member: usize) -> usize {
        self.tree.member(self.head, member)
    }

    pub fn precedes(&self, a: usize, b: usize) -> f32 {
        bounded(self.scorer.precedes(self.head, self.word(a), self.word(b)))
    }

    pub fn adjacent(&self, before: Option<usize>, after: Option<usize>) -> f32 {
        let word = |member: Option<usize>| member.map(|member| self.word(member));
        bounded(self.scorer.adjacent(self.head, word(before), word(after)))
    }
}

/// Keeps sums finite whatever a scorer returns.
fn bounded(score: f32) -> f32 {
    if score.is_nan() { 0.0 } else { score.clamp(-1e9, 1e9) }
}
