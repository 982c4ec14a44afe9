//! Turns any pairwise classifier into an orderer.

use std::borrow::Cow;

use binlin_core::Tree;
use binlin_core::stage::{Order, OrderRequest, Orderer, Search, StageError, Style};
use binlin_grammar::Grammar;
use binlin_grammar::engine::is_value;
use binlin_linearize::{Scorer, n_best};
use binlin_nn::{Compute, Error};
use burn::prelude::Tensor;

use crate::crossing::Crossings;
use crate::families::{Families, Pairs, pair_index};
use crate::guided::{Guidance, Guided};

/// Scores every pair of members in a batch.
pub(crate) trait Classifier: Send + Sync {
    /// There is at least one family.
    fn score(&self, trees: &[&Tree], families: &Families, compute: &Compute) -> Result<Scores, Error>;
}

/// Scores in the order of [`Families::pairs`] and of the members. A classifier that knows nothing
/// of adjacency leaves all but `precedes` empty.
#[derive(Default)]
pub(crate) struct Scores {
    pub precedes: Vec<f32>,
    pub adjacent: Vec<f32>,
    pub first: Vec<f32>,
    pub last: Vec<f32>,
}

/// Runs `score` over all pairs, so many at a time that a family of a thousand needs little memory.
pub(crate) fn in_chunks(
    mut pairs: impl Iterator<Item = (usize, usize)>,
    compute: &Compute,
    score: impl Fn(&Pairs) -> Tensor<2>,
) -> Result<Vec<f32>, Error> {
    let mut scores = Vec::new();
    loop {
        let chunk: Pairs = pairs.by_ref().take(1 << 16).collect();
        if chunk.left.is_empty() {
            return Ok(scores);
        }
        scores.extend(compute.read(score(&chunk))?);
    }
}

pub(crate) struct Pairwise<C> {
    classifier: C,
    own_search: Search,
    compute: Compute,
    /// The step that lets arcs cross, if the treebank had anything to teach one.
    pub crossings: Option<Crossings>,
    /// While a network is trained, it has none.
    pub grammar: Option<Grammar>,
}

impl<C: Classifier> Pairwise<C> {
    pub fn new(classifier: C, own_search: Search, compute: &Compute) -> Self {
        Self { classifier, own_search, compute: compute.clone(), crossings: None, grammar: None }
    }

    /// The tree as the network sees it, what the grammar asks of its order, and the rules that fired.
    fn prepare<'a>(&'a self, tree: &'a Tree, request: OrderRequest) -> (Cow<'a, Tree>, Guidance, Vec<(usize, usize)>) {
        let Some(grammar) = &self.grammar else { return (Cow::Borrowed(tree), Guidance::default(), Vec::new()) };
        let (mut tree, constraints, fired) = grammar.constrain(tree, request.style, !request.projective);
        if request.style == Style::Edited && tree.words().iter().any(is_value) {
            grammar.hide_values(tree.to_mut());
        }
        let guidance = Guidance::new(&tree, constraints);
        (tree, guidance, fired)
    }

    fn search(&self, tree: &Tree, scorer: impl Scorer, guidance: Guidance, request: OrderRequest) -> Vec<Order> {
        let search = request.search.unwrap_or(self.own_search);
        let scorer = Guided::new(scorer, tree, guidance, search);
        let mut orders = n_best(tree, &scorer, search, request.count);
        let forbids = |grammar: &Grammar| request.style == Style::Edited && !grammar.settings().crossing_arcs;
        if let Some(crossings) =
            self.crossings.as_ref().filter(|_| !request.projective && !self.grammar.as_ref().is_some_and(forbids))
        {
            let allows = |positions: &_, spans: &_| scorer.allows(positions, spans);
            orders.iter_mut().for_each(|order| crossings.apply(tree, &mut order.words, &allows));
        }
        orders
    }

    pub fn run(&self, trees: &[Tree], request: OrderRequest) -> Result<Vec<Vec<Order>>, Error> {
        let mut all = Vec::with_capacity(trees.len());
        for batch in self.compute.batches(trees) {
            let prepared: Vec<_> = batch.iter().map(|tree| self.prepare(tree, request)).collect();
            let open: Vec<_> = prepared
                .iter()
                .filter(|(tree, guidance, _)| !guidance.settles(tree))
                .map(|(tree, ..)| &**tree)
                .collect();
            let scores = match open[..] {
                [] => Scores::default(),
                _ => self.classifier.score(&open, &Families::of(open.iter().copied()), &self.compute)?,
            };
            let mut next = Offsets::default();
            for (tree, guidance, fired) in prepared {
                let mut orders = match guidance.settles(&tree) {
                    true => self.search(&tree, |_: usize, _: usize| 0.0, guidance, request),
                    false => self.search(&tree, Lookup::new(&tree, &scores, &mut next), guidance, request),
                };
                orders.iter_mut().for_each(|order| order.fired.0.clone_from(&fired));
                all.push(orders);
            }
        }
        Ok(all)
    }
}

impl<C: Classifier> Orderer for Pairwise<C> {
    fn order(&self, trees: &[Tree], request: OrderRequest) -> Result<Vec<Vec<Order>>, StageError> {
        Ok(self.run(trees, request)?)
    }
}

/// Where a family's scores begin.
#[derive(Clone, Copy, Default)]
struct Offsets {
    pair: usize,
    member: usize,
}

/// One tree's part of a batch's scores.
struct Lookup<'a> {
    tree: &'a Tree,
    scores: &'a Scores,
    /// For each word, where its own family begins, and its member number in its head's.
    places: Vec<(Offsets, usize)>,
}

impl<'a> Lookup<'a> {
    fn new(tree: &'a Tree, scores: &'a Scores, next: &mut Offsets) -> Self {
        let mut places = vec![(Offsets::default(), 0); tree.len()];
        for head in (0..tree.len()).filter(|&head| !tree.children(head).is_empty()) {
            let children = tree.children(head);
            places[head].0 = *next;
            (1..).zip(children).for_each(|(member, &child)| places[child].1 = member);
            next.member += children.len() + 1;
            next.pair += (children.len() + 1) * children.len();
        }
        Self { tree, scores, places }
    }

    fn member(&self, head: usize, word: usize) -> usize {
        if word == head { 0 } else { self.places[word].1 }
    }

    fn pair(&self, head: usize, a: usize, b: usize) -> usize {
        let size = self.tree.children(head).len() + 1;
        self.places[head].0.pair + pair_index(size, self.member(head, a), self.member(head, b))
    }
}

impl Scorer for Lookup<'_> {
    fn precedes(&self, head: usize, a: usize, b: usize) -> f32 {
        self.scores.precedes[self.pair(head, a, b)]
    }

    fn adjacent(&self, head: usize, before: Option<usize>, after: Option<usize>) -> f32 {
        let member = |word| self.places[head].0.member + self.member(head, word);
        let score = match (before, after) {
            (Some(before), Some(after)) => self.scores.adjacent.get(self.pair(head, before, after)),
            (None, Some(first)) => self.scores.first.get(member(first)),
            (Some(last), None) => self.scores.last.get(member(last)),
            (None, None) => None,
        };
        score.copied().unwrap_or(0.0)
    }
}
