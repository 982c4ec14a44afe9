use binlin_core::Tree;
use binlin_core::stage::Order;

use crate::costs::Costs;
use crate::family::Family;
use crate::traverse::flatten;
use crate::{FamilyOrder, MAX_SEARCHED, Scorer, Search, beam, linearize};

const MIN_BEAM_WIDTH: usize = 32;

/// Up to `count` different orders, and at least one. The first is that of [`linearize`], with
/// score 0; the score of each other is the log of how much less likely it is.
pub fn n_best(tree: &Tree, scorer: &impl Scorer, search: Search, count: usize) -> Vec<Order> {
    if count <= 1 {
        return vec![Order::new(linearize(tree, scorer, search), 0.0)];
    }
    let choices: Vec<_> =
        (0..tree.len()).map(|head| choices(&Family::new(tree, head, scorer), search, count)).collect();

    // Families are independent, so the best sentences extend the best choices for the families so far.
    let mut best: Vec<(f32, Vec<(usize, usize)>)> = vec![(0.0, Vec::new())];
    for (head, choices) in choices.iter().enumerate() {
        for rank in 0..best.len() {
            // All pairs of a better rank and a better choice come first, so most pairs cannot be among the best.
            for (choice, (_, extra)) in choices.iter().enumerate().take(count / (rank + 1)).skip(1) {
                let (cost, changes) = &best[rank];
                best.push((cost + extra, [changes, &[(head, choice)][..]].concat()));
            }
        }
        best.sort_by(|a, b| a.0.total_cmp(&b.0));
        best.truncate(count);
    }

    let order = |(cost, changes): (f32, Vec<(usize, usize)>)| {
        let choice = |head| changes.iter().find(|change| change.0 == head).map_or(0, |change| change.1);
        Order::new(flatten(tree, |head| choices[head][choice(head)].0.clone()), 0.0 - cost)
    };
    best.into_iter().map(order).collect()
}

/// The family's ordinary order, then others, each with its extra cost.
fn choices(family: &Family<impl Scorer>, search: Search, count: usize) -> Vec<(FamilyOrder, f32)> {
    let first = family.order(search);
    let mut choices = vec![(family.words(&first), 0.0)];
    if (2..=MAX_SEARCHED).contains(&family.size) {
        let costs = Costs::new(family);
        let base = costs.total(&first);
        let others = beam::cheapest(&costs, count.max(MIN_BEAM_WIDTH)).into_iter().filter(|other| *other != first);
        choices
            .extend(others.take(count - 1).map(|other| (family.words(&other), (costs.total(&other) - base).max(0.0))));
    }
    choices
}
