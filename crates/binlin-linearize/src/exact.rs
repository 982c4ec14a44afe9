//! The cheapest order, by dynamic programming over (members placed, last placed).

use smallvec::SmallVec;

use crate::costs::{Costs, Set, members};
use crate::family::{PerMember, TIE};

pub(crate) fn order(costs: &Costs) -> PerMember<usize> {
    let (size, everyone) = (costs.size, costs.everyone());
    let state = |placed: Set, last: usize| placed as usize * size + last;
    // The cost of reaching each state, and the member before its last.
    let mut best = SmallVec::<[(f32, u8); 256]>::from_elem((f32::INFINITY, 0), size << size);
    let cheapest_before = |best: &[(f32, u8)], placed: Set, next: usize| {
        let ways = members(placed).map(|last| (best[state(placed, last)].0 + costs.adjacent(last, next), last as u8));
        let cheapest = ways.reduce(|kept, way| if way.0 < kept.0 + TIE { way } else { kept });
        cheapest.unwrap_or((costs.adjacent(size, next), 0))
    };
    for placed in (0..everyone).filter(|&placed| costs.can_begin_with(placed)) {
        for (next, pairs) in costs.candidates(placed) {
            let (cost, last) = cheapest_before(&best, placed, next);
            best[state(placed | 1 << next, next)] = (cost + pairs, last);
        }
    }

    let mut order = PerMember::from_elem(0, size);
    let (mut placed, mut last) = (everyone, cheapest_before(&best, everyone, size).1);
    for slot in order.iter_mut().rev() {
        *slot = last.into();
        last = best[state(placed, *slot)].1;
        placed &= !(1 << *slot);
    }
    order
}
