//! Insertion, one level of the binary tree at a time.
//!
//! Inserting children one by one makes the same comparisons as quicksort with the first item as the pivot. So all
//! comparisons of a level are known before any is made, and a network can score them as one batch.

use binlin_core::Precedence;

use crate::family::TIE;

/// The comparisons that insertion makes in one family, whose members are numbered as in `Tree::member`.
#[derive(Debug, Clone)]
pub struct Levels {
    precedence: Precedence,
    /// The members that have reached each place of this level, in their order. The first takes the place.
    groups: Vec<Vec<usize>>,
}

impl Levels {
    /// At the root, which is the head.
    pub fn new(size: usize, precedence: Precedence) -> Self {
        Self { precedence, groups: vec![(0..size).collect()] }
    }

    /// Each node of this level, with each member that reaches it. There are none once all members have a place.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.groups.iter().flat_map(|group| group[1..].iter().map(|&member| (group[0], member)))
    }

    /// Goes down a level. `scores` gives, for each of the [`pairs`](Self::pairs), the log-odds that the node is first.
    pub fn descend(&mut self, scores: &mut impl Iterator<Item = f32>) {
        for group in std::mem::take(&mut self.groups) {
            let (node, mut left, mut right) = (group[0], Vec::new(), Vec::new());
            for (&member, score) in group[1..].iter().zip(&mut *scores) {
                let requires = |earlier, later| self.precedence.requires(earlier, later);
                let is_free = self.precedence.is_free();
                let must_follow = !is_free && right.iter().chain([&node]).any(|&other| requires(other, member));
                let must_precede = !is_free && left.iter().chain([&node]).any(|&other| requires(member, other));
                let goes_right = must_follow || (!must_precede && (score >= -TIE || score.is_nan()));
                if goes_right { right.push(member) } else { left.push(member) }
            }
            self.groups.extend([left, right].into_iter().filter(|group| group.len() > 1));
        }
    }
}
