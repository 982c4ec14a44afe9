//! Binary-tree insertion, the most confident child first.
//!
//! All waiting children descend together. Of those that reach the same empty place, the one whose
//! weakest decision so far is strongest takes it, and the rest are compared with that one.

use crate::Scorer;
use crate::family::{Family, PerMember, TIE};

#[derive(Clone, Copy)]
struct Waiting {
    member: usize,
    confidence: f32,
    goes_left: bool,
}

pub(crate) fn order(family: &Family<impl Scorer>) -> PerMember<usize> {
    let start = |member| Waiting { member, confidence: f32::MAX, goes_left: false };
    let mut members: PerMember<_> = (0..family.size).map(start).collect();
    let mut places = PerMember::from_slice(&[(0, family.size)]);
    while let Some((start, end)) = places.pop() {
        let group = &mut members[start..end];
        let chosen = most_confident(group);
        group[..=chosen].rotate_right(1);
        let pivot = group[0].member;
        compare(family, pivot, &mut group[1..]);
        group.sort_unstable_by_key(|other| {
            (other.member == pivot || !other.goes_left, other.member != pivot, other.member)
        });
        let middle = start + group.iter().position(|other| other.member == pivot).unwrap_or(0);
        places.extend([(start, middle), (middle + 1, end)].into_iter().filter(|(start, end)| end - start > 1));
    }
    members.iter().map(|waiting| waiting.member).collect()
}

fn most_confident(group: &[Waiting]) -> usize {
    (1..group.len())
        .fold(0, |best, other| if group[other].confidence > group[best].confidence + TIE { other } else { best })
}

fn compare(family: &Family<impl Scorer>, pivot: usize, others: &mut [Waiting]) {
    let precedence = &family.precedence;
    for other in others.iter_mut() {
        other.goes_left = precedence.requires(other.member, pivot);
        if !other.goes_left && !precedence.requires(pivot, other.member) {
            let score = family.precedes(pivot, other.member);
            other.goes_left = score < -TIE;
            other.confidence = other.confidence.min(score.abs());
        }
    }
    if !precedence.is_free() {
        // Whoever must precede a member that went left has to go left as well.
        for index in 0..others.len() {
            let member = others[index].member;
            others[index].goes_left |=
                others.iter().any(|later| later.goes_left && precedence.requires(member, later.member));
        }
    }
}
