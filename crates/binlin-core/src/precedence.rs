use smallvec::{SmallVec, smallvec};

use crate::{Edge, Placement, Side, Tree, Word};

/// Everything that the placements in one family imply about who comes before whom.
///
/// Members are numbered as in [`Tree::member`]. Nothing is allocated for up to 16 of them.
#[derive(Debug, Clone, Default)]
pub struct Precedence {
    /// A square bit matrix, closed under transitivity; empty if nothing is constrained.
    bits: SmallVec<[u64; 16]>,
    blocks_per_row: usize,
}

impl Precedence {
    /// The constraints on `head` and its children.
    pub fn of(tree: &Tree, head: usize) -> Self {
        let children = tree.children(head);
        let placed = || {
            let placements = children.iter().map(|&child| &tree.word(child).placement);
            (1..).zip(placements).filter(|(_, placement)| !placement.is_free())
        };
        if placed().next().is_none() {
            return Self::default();
        }
        let members = children.len() + 1;
        let blocks_per_row = members.div_ceil(64);
        let mut precedence = Self { bits: smallvec![0; members * blocks_per_row], blocks_per_row };
        for (member, placement) in placed() {
            precedence.add_side(member, placement);
            precedence.add_edge(tree, head, member);
            for (other, theirs) in placed() {
                let ascending = |a: Option<i32>, b: Option<i32>| a.zip(b).is_some_and(|(a, b)| a < b);
                if ascending(placement.rank, theirs.rank)
                    || (placement.group == theirs.group && ascending(placement.order, theirs.order))
                {
                    precedence.require(member, other);
                }
            }
        }
        precedence.close(members);
        precedence
    }

    fn add_side(&mut self, member: usize, placement: &Placement) {
        // Rank 0 is the head's own, so it lands on both sides and shows as a contradiction.
        if placement.side == Some(Side::Before) || placement.rank.is_some_and(|rank| rank <= 0) {
            self.require(member, 0);
        }
        if placement.side == Some(Side::After) || placement.rank.is_some_and(|rank| rank >= 0) {
            self.require(0, member);
        }
    }

    fn add_edge(&mut self, tree: &Tree, head: usize, member: usize) {
        let word = |member: usize| tree.word(tree.member(head, member));
        let Some(edge) = word(member).placement.edge else { return };
        for other in (0..=tree.children(head).len()).filter(|&other| other != member) {
            let shares_edge = other != 0 && word(other).placement.edge == Some(edge);
            // Marks at one edge, such as a closing bracket and a full stop, are left to the model.
            let goes_outside = |other: u8| other == MARK || other > outerness(word(member));
            if shares_edge && goes_outside(outerness(word(other))) {
                continue;
            }
            match edge {
                Edge::First => self.require(member, other),
                Edge::Last => self.require(other, member),
            }
        }
    }

    fn require(&mut self, earlier: usize, later: usize) {
        self.bits[earlier * self.blocks_per_row + later / 64] |= 1 << (later % 64);
    }

    fn close(&mut self, members: usize) {
        let width = self.blocks_per_row;
        for via in 0..members {
            for earlier in 0..members {
                if self.requires(earlier, via) {
                    for block in 0..width {
                        self.bits[earlier * width + block] |= self.bits[via * width + block];
                    }
                }
            }
        }
    }

    /// Adds a constraint to a family of `members`, unless it contradicts those that are there.
    #[doc(hidden)]
    pub fn try_require(&mut self, members: usize, earlier: usize, later: usize) -> bool {
        if earlier == later || self.requires(later, earlier) {
            return false;
        }
        let width = members.div_ceil(64);
        if self.is_free() {
            *self = Self { bits: smallvec![0; members * width], blocks_per_row: width };
        }
        for member in 0..members {
            if member == earlier || self.requires(member, earlier) {
                self.require(member, later);
                (0..width).for_each(|block| self.bits[member * width + block] |= self.bits[later * width + block]);
            }
        }
        true
    }

    /// Whether every order is allowed.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.bits.is_empty()
    }

    /// Whether a family of `members` has just one order.
    #[doc(hidden)]
    pub fn is_total(&self, members: usize) -> bool {
        self.bits.iter().map(|block| block.count_ones() as usize).sum::<usize>() == members * (members - 1) / 2
    }

    /// Whether member `earlier` must come before member `later`.
    #[inline]
    pub fn requires(&self, earlier: usize, later: usize) -> bool {
        let block = self.bits.get(earlier * self.blocks_per_row + later / 64);
        block.is_some_and(|block| block >> (later % 64) & 1 == 1)
    }

    /// A child that would have to come before itself.
    pub(crate) fn contradicted_member(&self) -> Option<usize> {
        let members = self.bits.len().checked_div(self.blocks_per_row)?;
        (1..members).find(|&member| self.requires(member, member))
    }
}

const MARK: u8 = 2;

/// A last phrase still comes before the full stop, and a first one after its list's comma or conjunction.
fn outerness(word: &Word) -> u8 {
    match word.relation.universal() {
        "punct" => MARK,
        "cc" => 1,
        _ => 0,
    }
}
