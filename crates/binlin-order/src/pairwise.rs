//! Turns any pairwise classifier into an orderer.

use std::borrow::Cow;

use binlin_core::Tree;
use binlin_core::stage::{Order, OrderRequest, Orderer, Search, StageError, Style};
use binlin_grammar::Grammar;
use binlin_grammar::engine::is_value;
use binlin_linearize::{MAX_SEARCHED, Scorer, n_best};
use binlin_nn::{Compute, Error};
use burn::prelude::Tensor;

use crate::crossing::Crossings;
use crate::families::{Families, Need, Pairs};
use crate::guided::{Guidance, Guided};
use crate::scores::{Lookup, Offsets, Scores, by_level};

/// In a family this small, insertion compares most pairs anyway.
const MAX_SMALL: usize = 5;

/// Scores pairs of members in a batch.
pub(crate) trait Classifier: Send + Sync {
    /// What is worked out once for each word or member.
    type Encoded;

    /// There is at least one family.
    fn encode(&self, trees: &[&Tree], families: &Families, compute: &Compute) -> Self::Encoded;

    /// The scores of the families that need all pairs.
    fn score(&self, encoded: &Self::Encoded, families: &Families, compute: &Compute) -> Result<Scores, Error>;

    /// For each of these pairs, the log-odds that its first member precedes its second.
    fn precedes(
        &self,
        encoded: &Self::Encoded,
        families: &Families,
        pairs: &[(usize, usize)],
        compute: &Compute,
    ) -> Result<Vec<f32>, Error>;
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
        let guidance = Guidance::new(&tree, &constraints);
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

    /// What the search of each word's family needs.
    fn needs(&self, tree: &Tree, guidance: &Guidance, request: OrderRequest) -> Vec<Need> {
        let weights = |own: &Grammar| [own.settings().decisive_preference, own.settings().sufficient_preference];
        let [decisive, sufficient] = self.grammar.as_ref().map_or([u16::MAX; 2], weights).map(f32::from);
        if sufficient < decisive && (0..tree.len()).all(|head| guidance.settles(tree, head, sufficient)) {
            return vec![Need::Nothing; tree.len()];
        }
        let need = |head: usize| {
            let size = tree.children(head).len() + 1;
            let only_inserts = match request.search.unwrap_or(self.own_search) {
                Search::Insertion => size > MAX_SEARCHED || request.count <= 1,
                Search::Best => size > MAX_SEARCHED,
                _ => false,
            };
            match guidance.settles(tree, head, decisive) {
                true => Need::Nothing,
                false if only_inserts && size > MAX_SMALL && !guidance.guides(head) => Need::Insertion,
                false => Need::AllPairs,
            }
        };
        (0..tree.len()).map(need).collect()
    }

    fn scores(&self, trees: &[&Tree], needs: &[&[Need]]) -> Result<Scores, Error> {
        if trees.is_empty() {
            return Ok(Scores::default());
        }
        let (Self { classifier, compute, .. }, need) = (self, |tree: usize, head: usize| needs[tree][head]);
        let families = Families::needing(trees.iter().copied(), need);
        let encoded = classifier.encode(trees, &families, compute);
        let compared = by_level(trees, &families, |pairs| classifier.precedes(&encoded, &families, pairs, compute))?;
        Ok(Scores { compared, ..classifier.score(&encoded, &families, compute)? })
    }

    pub fn run(&self, trees: &[Tree], request: OrderRequest) -> Result<Vec<Vec<Order>>, Error> {
        let mut all = Vec::with_capacity(trees.len());
        for batch in self.compute.batches(trees) {
            let prepared: Vec<_> = batch.iter().map(|tree| self.prepare(tree, request)).collect();
            let needs: Vec<_> =
                prepared.iter().map(|(tree, guidance, _)| self.needs(tree, guidance, request)).collect();
            let open = prepared.iter().zip(&needs).filter(|(_, needs)| needs.iter().any(|&need| need != Need::Nothing));
            let (open, open_needs): (Vec<_>, Vec<_>) = open.map(|((tree, ..), needs)| (&**tree, &needs[..])).unzip();
            let (scores, mut next) = (self.scores(&open, &open_needs)?, Offsets::default());
            for ((tree, guidance, fired), needs) in prepared.into_iter().zip(&needs) {
                let mut orders = self.search(&tree, Lookup::new(&tree, needs, &scores, &mut next), guidance, request);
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
