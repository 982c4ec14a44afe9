use binlin::Tree;
use binlin_core::{Precedence, StableHash};
use binlin_linearize::{Levels, Scorer, Search, linearize, n_best, order_family};
use proptest::prelude::*;

use crate::arbitrary::{constrained, obeys_constraints, positions, seeded, shuffled, tree};

/// Arbitrary scores, which need be neither transitive nor antisymmetric.
struct Random(u64);

impl Random {
    fn draw(&self, kind: &str, a: usize, b: usize) -> f32 {
        (StableHash::of(kind).number(self.0).number(a as u64).number(b as u64).value() % 2_000) as f32 / 100.0 - 10.0
    }

    fn total(&self, order: &[usize]) -> f32 {
        let pairs = order.iter().enumerate().flat_map(|(place, &a)| order[place + 1..].iter().map(move |&b| (a, b)));
        let padded: Vec<_> = [None].into_iter().chain(order.iter().copied().map(Some)).chain([None]).collect();
        let adjacency: f32 = padded.windows(2).map(|pair| self.adjacent(0, pair[0], pair[1])).sum();
        adjacency + pairs.map(|(a, b)| (self.precedes(0, a, b) - self.precedes(0, b, a)) / 4.0).sum::<f32>()
    }
}

impl Scorer for Random {
    fn precedes(&self, _head: usize, a: usize, b: usize) -> f32 {
        self.draw("precedes", a, b)
    }

    fn adjacent(&self, _head: usize, before: Option<usize>, after: Option<usize>) -> f32 {
        self.draw("adjacent", before.unwrap_or(usize::MAX), after.unwrap_or(usize::MAX))
    }
}

fn permutations(size: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![vec![]], |shorter, next| {
        let insertions =
            |order: Vec<usize>| (0..=next).map(move |gap| [&order[..gap], &[next], &order[gap..]].concat());
        shorter.into_iter().flat_map(insertions).collect()
    })
}

/// Small families, families for the beam, and families past it.
fn any_shape() -> impl Strategy<Value = Tree> {
    prop_oneof![4 => tree(40, 40), 2 => tree(40, 2), 1 => tree(90, 1)]
}

/// A random projective order: each family in the order of `keys`.
fn projective(tree: &Tree, head: usize, keys: &[usize]) -> Vec<usize> {
    let mut family = [&[head], tree.children(head)].concat();
    family.sort_by_key(|&word| keys[word]);
    family.into_iter().flat_map(|word| if word == head { vec![head] } else { projective(tree, word, keys) }).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_search_gives_a_projective_permutation_that_obeys_the_constraints(tree in constrained(any_shape()), seed: u64) {
        for &search in Search::ALL {
            for order in n_best(&tree, &Random(seed), search, 3) {
                prop_assert!(tree.reordered(&order.words).unwrap().is_projective());
                prop_assert!(obeys_constraints(&tree, &order.words), "{search}");
            }
        }
    }

    #[test]
    fn insertion_compares_only_what_its_levels_foresee(tree in constrained(any_shape()), seed: u64) {
        for head in 0..tree.len() {
            let score = |a, b| Random(seed).precedes(head, a, b);
            let mut levels = Levels::new(tree.children(head).len() + 1, Precedence::of(&tree, head));
            let mut foreseen = Vec::new();
            while levels.pairs().next().is_some() {
                let start = foreseen.len();
                foreseen.extend(levels.pairs().map(|(a, b)| (tree.member(head, a), tree.member(head, b))));
                levels.descend(&mut foreseen[start..].iter().map(|&(a, b)| score(a, b)));
            }
            let checked = |a, b| {
                assert!(foreseen.contains(&(a, b)));
                score(a, b)
            };
            order_family(&tree, head, &checked, Search::Insertion);
        }
    }

    #[test]
    fn a_scorer_that_knows_the_order_recovers_it((tree, keys) in shuffled(any_shape())) {
        let gold = projective(&tree, tree.root(), &keys);
        let at = positions(&gold);
        for &search in Search::ALL {
            prop_assert_eq!(&linearize(&tree, &|a: usize, b: usize| if at[a] < at[b] { 3.0 } else { -3.0 }, search), &gold);
        }
    }

    #[test]
    fn the_search_equals_brute_force_on_small_families(tree in prop_oneof![tree(7, 1), constrained(tree(7, 1))], seed: u64) {
        let scorer = Random(seed);
        let allowed = permutations(tree.len()).into_iter().filter(|order| obeys_constraints(&tree, order));
        let best = allowed.map(|order| scorer.total(&order)).fold(f32::MIN, f32::max);
        prop_assert!((scorer.total(&linearize(&tree, &scorer, Search::Best)) - best).abs() < 0.01);
    }

    #[test]
    fn the_n_best_orders_are_those_of_brute_force(tree in tree(4, 1), seed: u64) {
        let scorer = Random(seed);
        let mut totals: Vec<_> = permutations(tree.len()).iter().map(|order| scorer.total(order)).collect();
        totals.sort_by(|a, b| b.total_cmp(a));
        let found = n_best(&tree, &scorer, Search::Best, 6);
        prop_assert_eq!(found.len(), totals.len().min(6));
        for (order, total) in found.iter().zip(&totals) {
            prop_assert!((order.score - (total - totals[0])).abs() < 0.01);
        }
    }

    #[test]
    fn scores_that_are_not_numbers_lose_no_word(tree in any_shape()) {
        let scorer = |a: usize, b: usize| [f32::NAN, f32::INFINITY, f32::NEG_INFINITY][(a + 2 * b) % 3];
        for &search in Search::ALL {
            prop_assert!(tree.reordered(&linearize(&tree, &scorer, search)).is_ok());
        }
    }
}
