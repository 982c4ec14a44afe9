use binlin_core::{Placement, Precedence, Tree};

use super::layout::{positions, spans};

/// Whether an order that may have crossing arcs keeps the tree's constraints.
///
/// Ranks, as in the shared tasks, speak of single words. The other constraints speak of whole phrases.
pub(super) fn hold(tree: &Tree, order: &[usize], allows: super::Veto) -> bool {
    let positions = positions(order);
    let spans = spans(tree, &positions);
    allows(&positions, &spans)
        && (0..tree.len()).all(|head| {
            let precedence = Precedence::of(tree, head);
            let size = if precedence.is_free() { 0 } else { tree.children(head).len() + 1 };
            let binds_phrases = |member| {
                let Placement { order, side, edge, .. } = tree.word(tree.member(head, member)).placement;
                member != 0 && (order.is_some() || side.is_some() || edge.is_some())
            };
            let extent = |member, whole: bool| match tree.member(head, member) {
                word if whole && member != 0 => spans[word].clone(),
                word => positions[word]..positions[word] + 1,
            };
            let pairs = (0..size).flat_map(|a| (0..size).map(move |b| (a, b)));
            pairs.filter(|&(a, b)| precedence.requires(a, b)).all(|(a, b)| {
                let whole = binds_phrases(a) || binds_phrases(b);
                extent(a, whole).end <= extent(b, whole).start
            })
        })
}
