//! Algorithm 2 of BinLin: each child descends a binary tree that starts as the head alone.

use std::ops::RangeInclusive;

use crate::Scorer;
use crate::family::{Family, PerMember, TIE};

#[derive(Clone, Copy, Default)]
struct Node {
    /// The left and right subtrees. Member 0 is the root, so 0 means none.
    below: [usize; 2],
    left_size: usize,
}

pub(crate) fn order(family: &Family<impl Scorer>) -> PerMember<usize> {
    let mut nodes = PerMember::from_elem(Node::default(), family.size);
    // The in-order traversal, kept up to date because constraints need positions.
    let mut order = PerMember::from_slice(&[0]);
    for child in 1..family.size {
        let allowed = allowed_gaps(family, &order, child);
        let (mut node, mut gap) = (0, 0);
        loop {
            let position = gap + nodes[node].left_size;
            let goes_right =
                position < *allowed.start() || (position < *allowed.end() && family.precedes(node, child) >= -TIE);
            if goes_right {
                gap = position + 1;
            } else {
                nodes[node].left_size += 1;
            }
            let next = &mut nodes[node].below[usize::from(goes_right)];
            if *next == 0 {
                *next = child;
                break;
            }
            node = *next;
        }
        order.insert(gap, child);
    }
    order
}

/// Never empty, because the constraints are transitive and `order` obeys them.
fn allowed_gaps(family: &Family<impl Scorer>, order: &[usize], child: usize) -> RangeInclusive<usize> {
    let precedence = &family.precedence;
    if precedence.is_free() {
        return 0..=order.len();
    }
    let first = order.iter().rposition(|&other| precedence.requires(other, child)).map_or(0, |last| last + 1);
    first..=order.iter().position(|&other| precedence.requires(child, other)).unwrap_or(order.len())
}
