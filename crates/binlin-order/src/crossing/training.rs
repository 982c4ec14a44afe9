use std::collections::BTreeMap;

use binlin_core::Tree;
use binlin_core::stage::Order;
use binlin_maxent::Model;

use super::layout::{Layout, Lift, positions};
use super::{Crossings, accept, features, is_within_limits};
use crate::supervision::{Data, Example};

const MIN_LIFTS: usize = 2;
/// A kind of phrase that moves less often is never worth moving.
const MIN_SHARE: f32 = 0.01;
const MAX_EXAMPLES: usize = 60_000;
/// From the most cautious, which wins a tie.
const MARGINS: [f32; 6] = [2.0, 1.0, 0.5, 0.0, -0.5, -1.0];

impl Crossings {
    /// Learns from the training sentences, and tunes the margin on the dev sentences, of which
    /// `dev_orders` are the projective orders. There is no step if it would gain nothing there.
    pub fn train(data: &Data, dev_orders: &[Vec<Order>]) -> Option<Self> {
        let sentences = data.train.iter().filter(|example| is_within_limits(&example.tree));
        let sentences: Vec<_> = sentences.map(gold_lifts).collect();
        let mut crossings = Self { movable: movable_kinds(&sentences), model: Model::default(), margin: 0.0 };
        let examples = sentences.iter().flat_map(|(layout, gold)| {
            crossings.movable_words(layout.tree).map(move |word| {
                let lifts = layout.lifts_of(word);
                let answer = lifts.iter().position(|lift| gold.contains(lift)).map_or(0, |index| index + 1);
                (features::ranking(layout, word, &lifts), answer)
            })
        });
        crossings.model = Model::train(&examples.take(MAX_EXAMPLES).collect::<Vec<_>>());

        let propose = |(tree, orders): (_, &Vec<Order>)| {
            let layout = Layout::new(tree, &orders[0].words);
            let proposals = if is_within_limits(tree) { crossings.proposals(&layout) } else { Vec::new() };
            (layout, proposals)
        };
        let dev: Vec<_> = data.dev_trees.iter().zip(dev_orders).map(propose).collect();
        let bleu = |margin| {
            let orders = dev
                .iter()
                .map(|(layout, proposals)| vec![Order::new(accept(layout, proposals, margin, &|_, _| true), 0.0)]);
            data.dev_bleu(|_| true, |_, _| Ok(orders.clone().collect())).unwrap_or(0.0)
        };
        let scores = std::iter::once(f32::INFINITY).chain(MARGINS).map(|margin| (margin, bleu(margin)));
        let (margin, _) = scores.reduce(|best, other| if other.1 > best.1 { other } else { best })?;
        margin.is_finite().then_some(Self { margin, ..crossings })
    }
}

fn movable_kinds(sentences: &[(Layout, Vec<Lift>)]) -> Vec<u64> {
    let mut counts = BTreeMap::<u64, [usize; 2]>::new();
    for (layout, lifts) in sentences {
        for (word, kind) in (0..layout.tree.len()).filter_map(|word| Some((word, features::kind(layout.tree, word)?))) {
            counts.entry(kind).or_default()[usize::from(lifts.iter().any(|lift| lift.word == word))] += 1;
        }
    }
    counts.retain(|_, &mut [stayed, moved]| moved >= MIN_LIFTS && moved as f32 >= MIN_SHARE * stayed as f32);
    counts.into_keys().collect()
}

/// The sentence made projective, and the lifts that bring it nearest to its own order.
fn gold_lifts(Example { tree, positions: gold, .. }: &Example) -> (Layout<'_>, Vec<Lift>) {
    let order = positions(gold);
    let layout = Layout::new(tree, &order);
    let mut lifts = Vec::new();
    if layout.order != order {
        // Only pairs of phrases matter, so a word's distance from its place tells how wrong an order is.
        let error = |order: Vec<usize>| order.into_iter().enumerate().map(|(at, word)| at.abs_diff(gold[word])).sum();
        let mut least: usize = error(layout.order.clone());
        for word in tree.top_down().into_iter().filter(|&word| crosses(tree, gold, &order, word)) {
            let with = |lift: Lift| (error(layout.after(&[&lifts[..], &[lift]].concat())), lift);
            let best = layout.lifts_of(word).into_iter().map(with).min_by_key(|&(error, _)| error);
            if let Some((error, lift)) = best.filter(|&(error, _)| error < least) {
                least = error;
                lifts.push(lift);
            }
        }
    }
    (layout, lifts)
}

/// Whether the arc to `word` passes over a word from outside its head's phrase.
fn crosses(tree: &Tree, positions: &[usize], order: &[usize], word: usize) -> bool {
    let Some(head) = tree.word(word).head else { return false };
    let between = &order[positions[word].min(positions[head])..positions[word].max(positions[head])];
    let ancestors = |&word: &usize| std::iter::successors(Some(word), |&word| tree.word(word).head);
    between.iter().any(|other| !ancestors(other).any(|ancestor| ancestor == head))
}
