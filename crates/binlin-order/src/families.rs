use std::ops::Range;

use binlin_core::Tree;

/// The families in a batch of trees, laid out flat so that a network needs few, large operations.
///
/// Words are numbered through the batch. A word with both a head and children is a member twice.
#[derive(Default)]
pub(crate) struct Families {
    /// The word of each member.
    pub words: Vec<u32>,
    /// The members of each family, its head first.
    pub members: Vec<Range<usize>>,
    /// For each family, the number of its tree, its head in that, and the scores that its search needs.
    pub heads: Vec<(usize, usize, Need)>,
    pub word_count: usize,
}

/// Which scores the search of a family needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// The word has no children, or the grammar leaves them one order.
    Nothing,
    /// Those that insertion compares.
    Insertion,
    AllPairs,
}

/// Ordered pairs of different members or words.
#[derive(Default)]
pub(crate) struct Pairs {
    pub left: Vec<u32>,
    pub right: Vec<u32>,
}

impl FromIterator<(usize, usize)> for Pairs {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(pairs: I) -> Self {
        let (left, right) = pairs.into_iter().map(|(left, right)| (left as u32, right as u32)).unzip();
        Self { left, right }
    }
}

impl Families {
    #[cfg(feature = "train")]
    pub fn of<'a>(trees: impl IntoIterator<Item = &'a Tree>) -> Self {
        Self::needing(trees, |_, _| Need::AllPairs)
    }

    /// The families that need scores. `need` takes the number of a tree, and a head in it.
    pub fn needing<'a>(trees: impl IntoIterator<Item = &'a Tree>, need: impl Fn(usize, usize) -> Need) -> Self {
        let mut families = Self::default();
        for (number, tree) in trees.into_iter().enumerate() {
            let heads = (0..tree.len()).filter(|&head| !tree.children(head).is_empty());
            for (head, need) in heads.map(|head| (head, need(number, head))).filter(|own| own.1 != Need::Nothing) {
                families.heads.push((number, head, need));
                let start = families.words.len();
                let words = std::iter::once(&head).chain(tree.children(head));
                families.words.extend(words.map(|word| (families.word_count + word) as u32));
                families.members.push(start..families.words.len());
            }
            families.word_count += tree.len();
        }
        families
    }

    /// The pairs of members in each family of up to `max_size`.
    pub fn pairs(&self, max_size: usize) -> impl Iterator<Item = (usize, usize)> {
        self.members.iter().filter(move |members| members.len() <= max_size).cloned().flat_map(pairs_within)
    }

    /// The pairs of members in each family that needs them all.
    pub fn dense_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let dense = self.members.iter().zip(&self.heads).filter(|(_, (.., need))| *need == Need::AllPairs);
        dense.flat_map(|(members, _)| pairs_within(members.clone()))
    }
}

/// The ordered pairs of different numbers in a range, row by row.
pub(crate) fn pairs_within(range: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    range.clone().flat_map(move |a| range.clone().filter(move |&b| b != a).map(move |b| (a, b)))
}

/// Where [`pairs_within`] has the pair `(a, b)` of `0..size`.
pub(crate) fn pair_index(size: usize, a: usize, b: usize) -> usize {
    a * (size - 1) + b - usize::from(b > a)
}
