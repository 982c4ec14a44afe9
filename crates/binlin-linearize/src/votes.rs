//! Sorting by how many of the others each member is expected to precede.

use crate::Scorer;
use crate::family::{Family, PerMember, TIE};

pub(crate) fn order(family: &Family<impl Scorer>) -> PerMember<usize> {
    let members = 0..family.size;
    let probability = |a, b| 1.0 / (1.0 + (-family.precedes(a, b)).exp());
    let votes_for = |a| members.clone().filter(|&b| b != a).map(|b| probability(a, b)).sum();
    let votes: PerMember<f32> = members.clone().map(votes_for).collect();
    let count_blockers = |b| members.clone().filter(|&a| family.precedence.requires(a, b)).count();
    let mut blockers: PerMember<usize> = members.clone().map(count_blockers).collect();

    let mut order = PerMember::new();
    let stronger = |best: usize, other: usize| if votes[other] > votes[best] + TIE { other } else { best };
    while let Some(next) = members.clone().filter(|&member| blockers[member] == 0).reduce(stronger) {
        order.push(next);
        blockers[next] = usize::MAX;
        members.clone().filter(|&later| family.precedence.requires(next, later)).for_each(|later| blockers[later] -= 1);
    }
    order
}
