//! Ordering errors, by relation and by depth.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use binlin_core::Tree;
use serde::Serialize;

use super::placement::{faults, is_swapped, positions};
use crate::table::Table;
use crate::{Share, Trial};

const DEEPEST_ROW: usize = 8;
const RELATIONS_SHOWN: usize = 20;

/// Ordering errors, counted within each *family*: a head and its direct dependents.
///
/// Two members of a family are *swapped* if the prediction has them in the opposite of their gold
/// order. So a phrase that moves as a whole is an error of its top word, not of the words inside it.
/// Sibling subtrees with the same shape, lemmas (ignoring case), parts of speech, features and
/// relations are interchangeable: exchanging them is no error.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OrderingErrors {
    /// Among all sentences, those whose order is wrong.
    pub sentences: Share,
    /// Among all sentences, those whose order is wrong although nothing is swapped. Only crossing
    /// arcs, in the gold order or the predicted one, cause this.
    pub crossing_only: Share,
    /// Among all dependents, those swapped with their head.
    pub wrong_side: Share,
    /// Among all dependents, those swapped with their head or a sibling. Both siblings of a swap count.
    pub misplaced: Share,
    /// Each relation, subtypes apart, with the most misplaced words first.
    pub by_relation: Vec<RelationErrors>,
    /// Each depth, from the root down.
    pub by_depth: Vec<DepthErrors>,
}

/// The ordering errors of the dependents that have one relation.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RelationErrors {
    /// The relation.
    pub relation: String,
    /// Those swapped with their head.
    pub wrong_side: Share,
    /// Those swapped with their head or a sibling.
    pub misplaced: Share,
}

/// The ordering errors of the families whose head is at one depth. A leaf heads no family.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DepthErrors {
    /// The number of arcs from the root to the head. Depth 8 includes all that is deeper.
    pub depth: usize,
    /// Families with at least one swap.
    pub families: Share,
    /// Swapped pairs among all pairs of members. Unlike `families`, it allows for their size.
    pub pairs: Share,
}

impl OrderingErrors {
    pub(super) fn new(trials: &[Trial]) -> Self {
        let mut errors = Self::default();
        let mut by_relation = BTreeMap::<&str, RelationErrors>::new();
        for trial in trials {
            let tree = trial.gold.tree();
            let positions = positions(tree, &trial.order);
            let faults = faults(tree, &positions);
            let is_wrong = !positions.is_sorted();
            errors.sentences.record(is_wrong);
            errors.crossing_only.record(is_wrong && !faults.iter().any(|fault| fault.is_misplaced()));
            for (word, fault) in tree.words().iter().zip(faults).filter(|(word, _)| word.head.is_some()) {
                let row = by_relation.entry(word.relation.as_str()).or_default();
                row.wrong_side.record(fault.wrong_side);
                row.misplaced.record(fault.is_misplaced());
                errors.wrong_side.record(fault.wrong_side);
                errors.misplaced.record(fault.is_misplaced());
            }
            errors.record_families(tree, &positions);
        }
        let named = by_relation.into_iter().map(|(name, row)| RelationErrors { relation: name.to_owned(), ..row });
        errors.by_relation = named.collect();
        errors.by_relation.sort_by_key(|row| Reverse(row.misplaced.count));
        errors
    }

    fn record_families(&mut self, tree: &Tree, positions: &[usize]) {
        for (head, depth) in tree.depths().into_iter().enumerate().filter(|&(head, _)| !tree.children(head).is_empty())
        {
            let depth = depth.min(DEEPEST_ROW);
            let missing = self.by_depth.len()..=depth;
            self.by_depth.extend(missing.map(|depth| DepthErrors { depth, ..DepthErrors::default() }));
            let (row, children) = (&mut self.by_depth[depth], tree.children(head));
            let swaps_before = row.pairs.count;
            for (index, &child) in children.iter().enumerate() {
                for &other in children[..index].iter().chain([&head]) {
                    row.pairs.record(is_swapped(positions, child, other));
                }
            }
            row.families.record(row.pairs.count > swaps_before);
        }
    }

    pub(crate) fn summary_table(&self) -> Table {
        let mut table = Table::new(&["Ordering error", "%", "count", "of"]);
        for (name, share) in [
            ("sentences in a wrong order", self.sentences),
            ("only because arcs cross", self.crossing_only),
            ("misplaced dependents", self.misplaced),
            ("on the wrong side of the head", self.wrong_side),
        ] {
            table.push(&[&name, &share, &share.count, &share.total]);
        }
        table
    }

    pub(crate) fn relation_table(&self) -> Table {
        let mut table = Table::new(&["Relation", "words", "misplaced", "%", "wrong side", "%"]);
        let with_errors = self.by_relation.iter().filter(|row| row.misplaced.count > 0);
        for RelationErrors { relation, wrong_side, misplaced } in with_errors.take(RELATIONS_SHOWN) {
            table.push(&[relation, &misplaced.total, &misplaced.count, misplaced, &wrong_side.count, wrong_side]);
        }
        table
    }

    pub(crate) fn depth_table(&self) -> Table {
        let mut table = Table::new(&["Depth of head", "families", "% wrong", "pairs", "% swapped"]);
        for DepthErrors { depth, families, pairs } in &self.by_depth {
            let name = format!("{depth}{}", if *depth == DEEPEST_ROW { "+" } else { "" });
            table.push(&[&name, &families.total, families, &pairs.total, pairs]);
        }
        table
    }
}
