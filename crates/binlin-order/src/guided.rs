//! A scorer under the constraints of a grammar's order rules.

use binlin_core::stage::Search;
use binlin_core::{Precedence, Tree};
use binlin_grammar::engine::{Constraint, Constraints, Relative};
use binlin_linearize::{Scorer, order_family};

/// The cost of parting two phrases that must touch. No network's scores come near it.
const PARTING: f32 = 1_000.0;

/// The constraints on one family, whose members are numbered as in [`Tree::member`].
struct Family {
    precedence: Precedence,
    /// For each member, the one that must come right before it, and right after it.
    previous: Vec<Option<usize>>,
    next: Vec<Option<usize>>,
    /// The members in the second position.
    second: Vec<usize>,
    /// Two words, and the weight of the first preceding the second.
    preferences: Vec<(usize, usize, f32)>,
}

fn chain_end(links: &[Option<usize>], member: usize) -> usize {
    std::iter::successors(Some(member), |&member| links[member]).last().unwrap_or(member)
}

impl Family {
    /// The first of the members that must touch this one.
    fn first(&self, member: usize) -> usize {
        chain_end(&self.previous, member)
    }

    /// Members that must touch move as one. A constraint that contradicts earlier ones is dropped.
    fn require(&mut self, earlier: usize, later: usize) {
        if self.first(earlier) != self.first(later) {
            let (last, first) = (chain_end(&self.next, earlier), self.first(later));
            self.precedence.try_require(self.next.len(), last, first);
        }
    }

    fn adjoin(&mut self, earlier: usize, later: usize) {
        let (size, requires) = (self.next.len(), |a, b| self.precedence.requires(a, b));
        let is_parted = (0..size).any(|between| requires(earlier, between) && requires(between, later));
        let is_taken = self.next[earlier].is_some() || self.previous[later].is_some();
        if is_parted || is_taken || !self.precedence.try_require(size, earlier, later) {
            return;
        }
        (self.next[earlier], self.previous[later]) = (Some(later), Some(earlier));
        for other in 0..size {
            if self.precedence.requires(other, later) {
                self.require(other, later);
            } else if self.precedence.requires(earlier, other) {
                self.require(earlier, other);
            }
        }
    }
}

fn member(tree: &Tree, head: usize, word: usize) -> usize {
    tree.children(head).binary_search(&word).map_or(0, |child| child + 1)
}

/// What a grammar asks of the order of one tree.
#[derive(Default)]
pub(crate) struct Guidance {
    /// By head; empty if nothing is asked.
    families: Vec<Option<Family>>,
}

impl Guidance {
    pub fn new(tree: &Tree, constraints: &Constraints) -> Self {
        let mut families: Vec<_> = (0..tree.len()).map(|_| None).collect();
        for own in constraints.all().chunk_by(|a, b| a.head == b.head) {
            let (head, size) = (own[0].head, tree.children(own[0].head).len() + 1);
            let (previous, next) = (vec![None; size], vec![None; size]);
            let mut family = Family {
                precedence: Precedence::of(tree, head),
                previous,
                next,
                second: Vec::new(),
                preferences: Vec::new(),
            };
            for &Constraint { word, relative, other, .. } in own {
                let (a, b) = (member(tree, head, word), member(tree, head, other));
                match relative {
                    Relative::Before => family.require(a, b),
                    Relative::RightBefore => family.adjoin(a, b),
                    Relative::Second => family.second.push(a),
                    Relative::PreferablyBefore(weight) => family.preferences.push((word, other, weight)),
                }
            }
            families[head] = Some(family);
        }
        Self { families }
    }

    fn family(&self, head: usize) -> Option<&Family> {
        self.families.get(head)?.as_ref()
    }

    pub fn guides(&self, head: usize) -> bool {
        self.family(head).is_some()
    }

    /// Whether the constraints and the preferences of at least `min_weight` leave a family one order.
    pub fn settles(&self, tree: &Tree, head: usize, min_weight: f32) -> bool {
        let size = tree.children(head).len() + 1;
        let Some(Family { precedence: hard, second, preferences, .. }) = self.family(head) else {
            return size == 1 || Precedence::of(tree, head).is_total(size);
        };
        let mut precedence = hard.clone();
        let mut strong = preferences.iter().filter(|&&(.., weight)| weight >= min_weight);
        let is_compatible = |&(word, other, _): &(usize, usize, f32)| {
            let (a, b) = (member(tree, head, word), member(tree, head, other));
            hard.requires(b, a) || precedence.try_require(size, a, b)
        };
        hard.is_total(size) || (second.is_empty() && strong.all(is_compatible) && precedence.is_total(size))
    }
}

pub(crate) struct Guided<'a, S> {
    scorer: S,
    tree: &'a Tree,
    guidance: Guidance,
}

impl<'a, S: Scorer> Guided<'a, S> {
    pub fn new(scorer: S, tree: &'a Tree, guidance: Guidance, search: Search) -> Self {
        let mut guided = Self { scorer, tree, guidance };
        for head in 0..guided.guidance.families.len() {
            if guided.guidance.family(head).is_some_and(|family| !family.second.is_empty()) {
                guided.put_second(head, search);
            }
        }
        guided
    }

    /// The phrase that the model would put first opens the clause, and all others follow the second position.
    fn put_second(&mut self, head: usize, search: Search) {
        let order = order_family(self.tree, head, self, search);
        let phrases = order.iter().filter(|&&word| Constraints::counts_as_phrase(self.tree, head, word));
        let phrases: Vec<_> = phrases.map(|&word| member(self.tree, head, word)).collect();
        let Some(family) = &mut self.guidance.families[head] else { return };
        let second = &std::mem::take(&mut family.second);
        let can_open =
            |phrase, own| family.first(phrase) != family.first(own) && !family.precedence.requires(own, phrase);
        let opening = phrases.iter().copied().find(|&phrase| second.iter().all(|&own| can_open(phrase, own)));
        for &own in second {
            opening.into_iter().for_each(|opening| family.require(opening, own));
            phrases.iter().filter(|phrase| !second.contains(phrase)).for_each(|&phrase| family.require(own, phrase));
        }
    }

    /// Whether an order with crossing arcs keeps the hard constraints, given each word's phrase in it.
    pub fn allows(&self, positions: &[usize], spans: &[std::ops::Range<usize>]) -> bool {
        self.guidance.families.iter().enumerate().all(|(head, family)| {
            let Some(Family { precedence, next, .. }) = family else { return true };
            let extent = |member| match self.tree.member(head, member) {
                word if word == head => positions[head]..positions[head] + 1,
                word => spans[word].clone(),
            };
            (0..next.len()).all(|a| {
                (0..next.len()).all(|b| !precedence.requires(a, b) || extent(a).end <= extent(b).start)
                    && next[a].is_none_or(|b| extent(a).end == extent(b).start)
            })
        })
    }
}

impl<S: Scorer> Scorer for Guided<'_, S> {
    fn precedes(&self, head: usize, a: usize, b: usize) -> f32 {
        let preference = |&(word, other, weight): &(usize, usize, f32)| match (word, other) {
            pair if pair == (a, b) => weight,
            pair if pair == (b, a) => -weight,
            _ => 0.0,
        };
        let own = self.guidance.family(head).map_or(&[][..], |family| &family.preferences);
        self.scorer.precedes(head, a, b) + own.iter().map(preference).sum::<f32>()
    }

    fn adjacent(&self, head: usize, before: Option<usize>, after: Option<usize>) -> f32 {
        let number = |word| member(self.tree, head, word);
        let needed = self.guidance.family(head).and_then(|family| family.next[number(before?)]);
        let is_parted = needed.is_some() && needed != after.map(number);
        self.scorer.adjacent(head, before, after) - if is_parted { PARTING } else { 0.0 }
    }

    fn precedence(&self, head: usize) -> Option<Precedence> {
        self.guidance.family(head).map(|family| family.precedence.clone())
    }
}
