use std::ops::Range;

use binlin_core::Tree;
use binlin_linearize::flatten;

/// How many arcs above its head a phrase can land.
const MAX_LEVELS: usize = 3;

/// A tree with each family in order.
pub(super) struct Layout<'a> {
    pub tree: &'a Tree,
    /// The projective order.
    pub order: Vec<usize>,
    pub positions: Vec<usize>,
    /// The positions of each word's phrase.
    pub spans: Vec<Range<usize>>,
    /// Each word with its children.
    pub families: Vec<Vec<usize>>,
}

/// The move of a word's phrase into the family of `host`, an ancestor of its head.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Lift {
    pub word: usize,
    pub host: usize,
    /// The number of the host's members that will be before it.
    pub slot: usize,
    /// The slot of the member that it comes out of.
    pub origin: usize,
    /// The number of arcs from the word's head to the host.
    pub level: usize,
}

pub(super) fn positions(order: &[usize]) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    order.iter().enumerate().for_each(|(position, &word)| positions[word] = position);
    positions
}

/// For each word, from the first position in its subtree to the last.
pub(super) fn spans(tree: &Tree, positions: &[usize]) -> Vec<Range<usize>> {
    let mut spans: Vec<_> = positions.iter().map(|&position| position..position + 1).collect();
    for word in tree.top_down().into_iter().rev() {
        if let Some(head) = tree.word(word).head {
            spans[head] = spans[head].start.min(spans[word].start)..spans[head].end.max(spans[word].end);
        }
    }
    spans
}

impl<'a> Layout<'a> {
    /// Orders each family as `order` has its members. If `order` has crossing arcs, they are undone.
    pub fn new(tree: &'a Tree, order: &[usize]) -> Self {
        let mut families = vec![Vec::new(); tree.len()];
        for &word in order {
            tree.word(word).head.into_iter().chain([word]).for_each(|head| families[head].push(word));
        }
        let order = flatten(tree, |head| families[head].as_slice());
        let positions = positions(&order);
        Self { tree, spans: spans(tree, &positions), order, positions, families }
    }

    /// The position of the gap before a family's member, or after its last.
    pub fn gap(&self, host: usize, slot: usize) -> usize {
        match self.families[host].get(slot) {
            Some(&member) if member == host => self.positions[host],
            Some(&member) => self.spans[member].start,
            None => self.spans[host].end,
        }
    }

    /// The lifts of a word that part it from its head's phrase, one for each gap.
    pub fn lifts_of(&self, word: usize) -> Vec<Lift> {
        let mut lifts = Vec::new();
        let Some(mut below) = self.tree.word(word).head else { return lifts };
        for level in 1..=MAX_LEVELS {
            let Some(host) = self.tree.word(below).head else { break };
            let members = &self.families[host];
            let origin = members.iter().position(|&member| member == below).unwrap_or(0);
            let slots = (0..=members.len()).filter(|&slot| slot != origin && slot != origin + 1);
            lifts.extend(slots.map(|slot| Lift { word, host, slot, origin, level }));
            below = host;
        }
        lifts
    }

    /// The order after these lifts, of different words. Phrases that land in one gap keep their order.
    pub fn after(&self, lifts: &[Lift]) -> Vec<usize> {
        let mut lifts = lifts.to_vec();
        lifts.sort_by_key(|lift| std::cmp::Reverse((lift.slot, self.positions[lift.word])));
        let mut families = self.families.clone();
        lifts.iter().for_each(|lift| families[lift.host].insert(lift.slot, lift.word));
        for lift in &lifts {
            if let Some(head) = self.tree.word(lift.word).head {
                families[head].retain(|&member| member != lift.word);
            }
        }
        flatten(self.tree, |head| families[head].as_slice())
    }
}

#[cfg(test)]
mod tests {
    use binlin_core::Word;

    use super::*;

    #[test]
    fn a_phrase_is_lifted_to_each_gap_that_splits_its_head() {
        let words = vec![
            Word::new("we", "PRON").attached(1, "nsubj"),
            Word::new("must", "VERB"),
            Word::new("do", "VERB").attached(1, "xcomp"),
            Word::new("that", "PRON").attached(2, "obj"),
        ];
        let tree = Tree::new(words).unwrap();
        let layout = Layout::new(&tree, &[3, 0, 1, 2]);
        assert_eq!(layout.order, [0, 1, 3, 2]);
        let orders: Vec<_> = layout.lifts_of(3).into_iter().map(|lift| layout.after(&[lift])).collect();
        assert_eq!(orders, [[3, 0, 1, 2], [0, 3, 1, 2]]);
    }
}
