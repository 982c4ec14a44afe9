use smallvec::SmallVec;

use crate::Scorer;
use crate::family::{Family, PerMember};

/// A set of members, one bit each.
pub(crate) type Set = u64;

pub(crate) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// A family's scores, as the cost of placing members from left to right.
///
/// An order costs the log-odds of each pair that it reverses, less its adjacency scores. Up to a
/// constant, that is its negative log-probability.
pub(crate) struct Costs {
    pub size: usize,
    /// `[a][b]`: for `a` anywhere before `b`.
    earlier: SmallVec<[f32; 128]>,
    /// `[a][b]`: for `b` right after `a`. Index `size` is the family's edge.
    adjacent: SmallVec<[f32; 128]>,
    required_before: PerMember<Set>,
}

impl Costs {
    pub fn new(family: &Family<impl Scorer>) -> Self {
        let size = family.size;
        let mut earlier = SmallVec::from_elem(0.0, size * size);
        for a in 0..size {
            for b in 0..a {
                let odds = (family.precedes(a, b) - family.precedes(b, a)) / 2.0;
                earlier[a * size + b] = (-odds).max(0.0);
                earlier[b * size + a] = odds.max(0.0);
            }
        }
        let member = |index| (index < size).then_some(index);
        let adjacency = |a, b| if a == b { 0.0 } else { -family.adjacent(member(a), member(b)) };
        let adjacent = (0..=size).flat_map(|a| (0..=size).map(move |b| adjacency(a, b))).collect();
        let required = |b| (0..size).filter(|&a| family.precedence.requires(a, b)).fold(0, |set, a| set | 1 << a);
        Self { size, earlier, adjacent, required_before: (0..size).map(required).collect() }
    }

    pub fn everyone(&self) -> Set {
        Set::MAX >> (Set::BITS as usize - self.size)
    }

    /// Whether the constraints let these members precede all others.
    pub fn can_begin_with(&self, placed: Set) -> bool {
        members(placed).all(|member| self.required_before[member] & !placed == 0)
    }

    /// The members that may come next, each with the cost of preceding all that are still waiting.
    pub fn candidates(&self, placed: Set) -> impl Iterator<Item = (usize, f32)> {
        let waiting = self.everyone() & !placed;
        let allowed = members(waiting).filter(move |&next| self.required_before[next] & waiting == 0);
        allowed.map(move |next| (next, members(waiting).map(|later| self.earlier[next * self.size + later]).sum()))
    }

    pub fn adjacent(&self, before: usize, after: usize) -> f32 {
        self.adjacent[before * (self.size + 1) + after]
    }

    pub fn total(&self, order: &[usize]) -> f32 {
        let (mut cost, mut last) = (0.0, self.size);
        for (position, &next) in order.iter().enumerate() {
            let pairs: f32 = order[position..].iter().map(|later| self.earlier[next * self.size + later]).sum();
            cost += pairs + self.adjacent(last, next);
            last = next;
        }
        cost + self.adjacent(last, self.size)
    }
}
