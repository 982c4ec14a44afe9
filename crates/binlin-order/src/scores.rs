//! A classifier's scores for a batch, and how a search finds them.

use binlin_core::{Precedence, Tree};
use binlin_linearize::{Levels, Scorer};
use binlin_nn::Error;
use rustc_hash::FxHashMap;

use crate::families::{Families, Need, pair_index};

/// Scores in the order of [`Families::dense_pairs`] and of the members. A classifier that knows nothing
/// of adjacency leaves all but `precedes` empty.
#[derive(Default)]
pub(crate) struct Scores {
    pub precedes: Vec<f32>,
    pub adjacent: Vec<f32>,
    pub first: Vec<f32>,
    pub last: Vec<f32>,
    /// The pairs of members that insertion compares in the other families.
    pub compared: FxHashMap<(usize, usize), f32>,
}

/// Asks `precedes` for what insertion will compare, a level of all families' binary trees at a time.
pub(crate) fn by_level(
    trees: &[&Tree],
    families: &Families,
    precedes: impl Fn(&[(usize, usize)]) -> Result<Vec<f32>, Error>,
) -> Result<FxHashMap<(usize, usize), f32>, Error> {
    let sparse = families.members.iter().zip(&families.heads).filter(|(_, (.., need))| *need == Need::Insertion);
    let start = |(members, &(tree, head, _)): (&std::ops::Range<usize>, &(usize, usize, Need))| {
        (members.start, Levels::new(members.len(), Precedence::of(trees[tree], head)))
    };
    let (mut all, mut compared): (Vec<_>, _) = (sparse.map(start).collect(), FxHashMap::default());
    loop {
        let pairs = all.iter().flat_map(|(first, levels)| levels.pairs().map(move |(a, b)| (first + a, first + b)));
        let pairs: Vec<_> = pairs.collect();
        if pairs.is_empty() {
            return Ok(compared);
        }
        let scores = precedes(&pairs)?;
        compared.extend(pairs.into_iter().zip(scores.iter().copied()));
        let mut scores = scores.into_iter();
        all.iter_mut().for_each(|(_, levels)| levels.descend(&mut scores));
    }
}

/// Where a family's scores begin.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offsets {
    pair: usize,
    member: usize,
}

/// One tree's part of a batch's scores.
pub(crate) struct Lookup<'a> {
    tree: &'a Tree,
    scores: &'a Scores,
    needs: &'a [Need],
    /// For each word, where its own family begins, and its member number in its head's.
    places: Vec<(Offsets, usize)>,
}

impl<'a> Lookup<'a> {
    /// `needs` has an item for each word, and `next` is where the scores of the last tree ended.
    pub fn new(tree: &'a Tree, needs: &'a [Need], scores: &'a Scores, next: &mut Offsets) -> Self {
        let mut places = vec![(Offsets::default(), 0); tree.len()];
        for head in (0..tree.len()).filter(|&head| needs[head] != Need::Nothing) {
            let children = tree.children(head);
            places[head].0 = *next;
            (1..).zip(children).for_each(|(member, &child)| places[child].1 = member);
            next.member += children.len() + 1;
            next.pair += if needs[head] == Need::AllPairs { (children.len() + 1) * children.len() } else { 0 };
        }
        Self { tree, scores, needs, places }
    }

    fn member(&self, head: usize, word: usize) -> usize {
        if word == head { 0 } else { self.places[word].1 }
    }

    fn member_in_batch(&self, head: usize, word: usize) -> usize {
        self.places[head].0.member + self.member(head, word)
    }

    fn pair(&self, head: usize, a: usize, b: usize) -> usize {
        let size = self.tree.children(head).len() + 1;
        self.places[head].0.pair + pair_index(size, self.member(head, a), self.member(head, b))
    }
}

impl Scorer for Lookup<'_> {
    fn precedes(&self, head: usize, a: usize, b: usize) -> f32 {
        let compared = || self.scores.compared.get(&(self.member_in_batch(head, a), self.member_in_batch(head, b)));
        match self.needs[head] {
            Need::Nothing => 0.0,
            Need::Insertion => compared().copied().unwrap_or(0.0),
            Need::AllPairs => self.scores.precedes[self.pair(head, a, b)],
        }
    }

    fn adjacent(&self, head: usize, before: Option<usize>, after: Option<usize>) -> f32 {
        let score = match (before, after) {
            _ if self.needs[head] != Need::AllPairs => None,
            (Some(before), Some(after)) => self.scores.adjacent.get(self.pair(head, before, after)),
            (None, Some(first)) => self.scores.first.get(self.member_in_batch(head, first)),
            (Some(last), None) => self.scores.last.get(self.member_in_batch(head, last)),
            (None, None) => None,
        };
        score.copied().unwrap_or(0.0)
    }
}
