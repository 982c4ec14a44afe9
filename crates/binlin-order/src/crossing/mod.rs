//! The step after projective ordering, which lets arcs cross.
//!
//! A phrase may be lifted out of its head's phrase, into a gap of a family higher up: the object in
//! Czech *to musíme udělat*, or the preposition in *What did you talk about?* A log-linear model
//! weighs each such gap against staying.

mod constraints;
mod features;
mod layout;
#[cfg(feature = "train")]
mod training;

use std::ops::Range;

use binlin_core::Tree;

use binlin_linearize::MAX_SEARCHED;
use binlin_maxent::Model;
use binlin_store::stored_fields;

use self::layout::{Layout, Lift};

/// No real sentence comes near these, and they keep the step's time linear.
const MAX_WORDS: usize = 1_000;
const MAX_LIFTS: usize = 16;

#[derive(Debug, Clone)]
pub(crate) struct Crossings {
    /// The kinds of phrase that the treebank lifts at all, sorted. No other is considered.
    movable: Vec<u64>,
    model: Model,
    /// How much likelier than staying the best gap must be, as a log.
    margin: f32,
}

stored_fields!(Crossings { movable, model, margin });

/// Whether the grammar allows an order, given each word's position and the extent of its phrase.
type Veto<'a> = &'a dyn Fn(&[usize], &[Range<usize>]) -> bool;

fn is_within_limits(tree: &Tree) -> bool {
    tree.len() <= MAX_WORDS && (0..tree.len()).all(|head| tree.children(head).len() < MAX_SEARCHED)
}

impl Crossings {
    fn movable_words<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = usize> + 'a {
        let is_movable = |kind: u64| self.movable.binary_search(&kind).is_ok();
        (0..tree.len()).filter(move |&word| features::kind(tree, word).is_some_and(is_movable))
    }

    /// Each movable phrase's best lift, and how much likelier than staying it is. The likeliest is first.
    fn proposals(&self, layout: &Layout) -> Vec<(Lift, f32)> {
        let best = |word| {
            let lifts = layout.lifts_of(word);
            let ranking = features::ranking(layout, word, &lifts);
            let mut scores = self.model.scores(&ranking);
            let staying = scores.next()?;
            let gains = lifts.into_iter().zip(scores.map(|score| score - staying));
            gains.reduce(|best, other| if other.1 > best.1 { other } else { best })
        };
        let mut proposals: Vec<_> = self.movable_words(layout.tree).filter_map(best).collect();
        proposals.sort_by(|a, b| b.1.total_cmp(&a.1));
        proposals
    }

    /// Lifts phrases in a projective order.
    pub fn apply(&self, tree: &Tree, order: &mut Vec<usize>, allows: Veto) {
        if is_within_limits(tree) && self.movable_words(tree).next().is_some() {
            let layout = Layout::new(tree, order);
            *order = accept(&layout, &self.proposals(&layout), self.margin, allows);
        }
    }
}

/// The order after those proposals that clear the margin and break no constraint.
fn accept(layout: &Layout, proposals: &[(Lift, f32)], margin: f32, allows: Veto) -> Vec<usize> {
    let (mut lifts, mut order) = (Vec::new(), layout.order.clone());
    for (lift, _) in proposals.iter().take_while(|(_, gain)| *gain > margin).take(MAX_LIFTS) {
        lifts.push(*lift);
        match layout.after(&lifts) {
            lifted if constraints::hold(layout.tree, &lifted, allows) => order = lifted,
            _ => drop(lifts.pop()),
        }
    }
    order
}
