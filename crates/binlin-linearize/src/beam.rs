//! Beam search from left to right, for families too large for the exact search and for n-best lists.

use crate::costs::{Costs, Set};
use crate::family::{PerMember, TIE};

#[derive(Clone, Copy)]
struct Prefix {
    placed: Set,
    last: usize,
    cost: f32,
    /// Its index in the previous beam.
    parent: usize,
}

pub(crate) fn best(costs: &Costs, width: usize) -> PerMember<usize> {
    search(costs, width, true).swap_remove(0)
}

/// Up to `width` different orders, cheapest first.
pub(crate) fn cheapest(costs: &Costs, width: usize) -> Vec<PerMember<usize>> {
    search(costs, width, false)
}

/// With `merge`, only the cheapest of the prefixes that share their members and their last is kept.
fn search(costs: &Costs, width: usize, merge: bool) -> Vec<PerMember<usize>> {
    let mut beams = vec![vec![Prefix { placed: 0, last: costs.size, cost: 0.0, parent: 0 }]];
    for step in 0..costs.size {
        let mut extended = Vec::new();
        for (parent, prefix) in beams[step].iter().enumerate() {
            extended.extend(costs.candidates(prefix.placed).map(|(next, pairs)| {
                let end = if step + 1 == costs.size { costs.adjacent(next, costs.size) } else { 0.0 };
                let cost = prefix.cost + pairs + costs.adjacent(prefix.last, next) + end;
                Prefix { placed: prefix.placed | 1 << next, last: next, cost, parent }
            }));
        }
        sort_with_ties(&mut extended);
        let mut beam: Vec<Prefix> = Vec::new();
        for prefix in extended {
            if beam.len() == width {
                break;
            }
            if !merge || beam.iter().all(|kept| (kept.placed, kept.last) != (prefix.placed, prefix.last)) {
                beam.push(prefix);
            }
        }
        beams.push(beam);
    }
    let trace = |mut index: usize| {
        let mut order = PerMember::from_elem(0, costs.size);
        for (slot, beam) in order.iter_mut().zip(&beams[1..]).rev() {
            (*slot, index) = (beam[index].last, beam[index].parent);
        }
        order
    };
    (0..beams[costs.size].len()).map(trace).collect()
}

/// Sorts by cost, and runs of tied costs in the order of their making.
fn sort_with_ties(prefixes: &mut [Prefix]) {
    prefixes.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
    for tied in prefixes.chunk_by_mut(|a, b| b.cost - a.cost < TIE) {
        tied.sort_unstable_by_key(|prefix| (prefix.parent, prefix.last));
    }
}
