//! Makes the network's predictions agree with each other.
//!
//! The network predicts each word on its own, so it can make a noun plural and its verb singular.
//! Where the treebank shows that two words usually agree, the controller's value is copied.

use binlin_core::{Features, StableHash, Tree, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::controller::{clause, controller};
use crate::plurals::Plurals;

pub(crate) const FEATURES: [&str; 5] = ["Gender", "Number", "Case", "Animacy", "Person"];

#[derive(Debug, Clone, Default)]
pub(crate) struct Agreement {
    /// `true` for a kind of pair that agrees; `false` for a lemma that is an exception, such as *lot*.
    holds: FxHashMap<u64, bool>,
}

stored_fields!(Agreement { holds });

/// The keys of a pair's kind and of its controller's lemma, for one feature.
fn keys(tree: &Tree, index: usize, controller: usize, name: &str) -> [u64; 2] {
    let (word, noun) = (tree.word(index), tree.word(controller));
    let pair = StableHash::of(name)
        .text(word.upos.as_str())
        .text(noun.upos.as_str())
        .number(u64::from(word.head == Some(controller)));
    let has = |head, relation| u64::from(tree.child(head, relation).is_some());
    let kind =
        pair.number(has(controller, "conj")).number(has(controller, "nummod")).number(has(clause(tree, index), "expl"));
    [kind.value(), StableHash::of(name).text(&casing::fold(&noun.lemma)).value()]
}

impl Agreement {
    #[cfg(feature = "train")]
    pub fn train(trees: &[&Tree]) -> Self {
        let mut counts: [FxHashMap<u64, [usize; 2]>; 2] = Default::default();
        for (tree, index) in trees.iter().flat_map(|&tree| (0..tree.len()).map(move |index| (tree, index))) {
            let Some(noun) = controller(tree, index) else { continue };
            for (name, value) in tree.word(index).features.iter().filter(|(name, _)| FEATURES.contains(name)) {
                let Some(theirs) = tree.word(noun).features.get(name) else { continue };
                for (counts, key) in counts.iter_mut().zip(keys(tree, index, noun, name)) {
                    counts.entry(key).or_default()[usize::from(theirs == value)] += 1;
                }
            }
        }
        let [kinds, lemmas] = counts;
        let agreeing =
            kinds.into_iter().filter(|&(_, [differ, agree])| agree >= 10 + 4 * differ).map(|(key, _)| (key, true));
        let exceptions = lemmas
            .into_iter()
            .filter(|&(_, [differ, agree])| differ >= 3 && 4 * differ >= agree)
            .map(|(key, _)| (key, false));
        Self { holds: agreeing.chain(exceptions).collect() }
    }

    /// Corrects the features that word `index` has beyond those `given`.
    pub fn enforce(&self, tree: &mut Tree, index: usize, given: &Features, plurals: &Plurals) {
        let Some(noun) = controller(tree, index) else { return };
        let is_finite = tree.word(index).features.get("VerbForm") == Some("Fin");
        let has_plural_subject = is_finite
            && tree.child(clause(tree, index), "expl").is_none()
            && (plurals.is_coordinated(tree, noun) || plurals.is_partitive(tree, noun));
        for name in FEATURES {
            let Some(predicted) = tree.word(index).features.get(name).filter(|_| given.get(name).is_none()) else {
                continue;
            };
            let agrees =
                || keys(tree, index, noun, name).map(|key| self.holds.get(&key).copied()) == [Some(true), None];
            let required = if has_plural_subject && name == "Number" {
                Some("Plur")
            } else {
                tree.word(noun).features.get(name).filter(|_| agrees())
            };
            if let Some(value) = required.filter(|&value| value != predicted).map(str::to_owned) {
                tree.features_mut(index).set(name, &value);
            }
        }
    }
}
