//! Makes the network's predictions agree with each other.
//!
//! The network predicts each word on its own, so it can make a noun plural and its verb singular.
//! Where the treebank shows that two words usually agree, the controller's value is required.

use binlin_core::{Features, StableHash, Tree, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::controller::{clause, controller, stands_for};
use crate::plurals::Plurals;

pub(crate) const FEATURES: [&str; 5] = ["Gender", "Number", "Case", "Animacy", "Person"];
/// A modifier may have to follow its noun in this too.
const DEFINITE: &str = "Definite";

#[derive(Debug, Clone, Default)]
pub(crate) struct Agreement {
    /// Whether a kind of pair agrees; and `false` for a lemma that is an exception, such as *lot*.
    holds: FxHashMap<u64, bool>,
}

stored_fields!(Agreement { holds });

pub(crate) fn may_agree(name: &str) -> bool {
    FEATURES.contains(&name) || name == DEFINITE
}

fn source(tree: &Tree, index: usize) -> Option<usize> {
    controller(tree, index).or_else(|| stands_for(tree, index))
}

/// For one feature, the keys of the controller's lemma, of the pair's kind, and of a broader kind.
fn keys(tree: &Tree, index: usize, controller: usize, name: &str) -> [u64; 3] {
    let (word, noun) = (tree.word(index), tree.word(controller));
    let is_modifier = word.head == Some(controller);
    let form = word.features.get("VerbForm").unwrap_or("");
    let mut broad = StableHash::of(name).text(word.upos.as_str()).number(u64::from(is_modifier)).text(form);
    if stands_for(tree, index) == Some(controller) {
        broad = broad.text(&casing::lookup_form(&word.lemma));
    } else if form == "Part" {
        // A participle agrees after some auxiliaries and not after others.
        let helpers =
            crate::controller::dependents(tree, clause(tree, index), &["aux"]).filter(|&helper| helper != index);
        broad = helpers.fold(broad, |hash, helper| hash.text(&tree.word(helper).lemma));
    }
    let has = |head, relation| u64::from(tree.child(head, relation).is_some());
    let broad = broad.number(has(controller, "conj")).number(has(controller, "nummod"));
    let kind = broad
        .text(noun.upos.as_str())
        .number(has(clause(tree, index), "expl"))
        .text(noun.features.get(name).unwrap_or(""));
    [StableHash::of(name).text(&casing::lookup_form(&noun.lemma)).value(), kind.value(), broad.value()]
}

impl Agreement {
    #[cfg(feature = "train")]
    pub fn train(trees: &[&Tree]) -> Self {
        const MIN_PAIRS: usize = 8;
        let mut counts: [FxHashMap<u64, [usize; 2]>; 3] = Default::default();
        for (tree, index) in trees.iter().flat_map(|&tree| (0..tree.len()).map(move |index| (tree, index))) {
            let Some(noun) = source(tree, index) else { continue };
            for (name, value) in tree.word(index).features.iter().filter(|(name, _)| may_agree(name)) {
                let Some(theirs) = tree.word(noun).features.get(name) else { continue };
                for (counts, key) in counts.iter_mut().zip(keys(tree, index, noun, name)) {
                    counts.entry(key).or_default()[usize::from(binlin_core::conventions::overlap(theirs, value))] += 1;
                }
            }
        }
        let [lemmas, kinds, broad_kinds] = counts;
        let counted = kinds.into_iter().chain(broad_kinds).filter(|&(_, [differ, agree])| differ + agree >= MIN_PAIRS);
        let verdicts = counted.map(|(key, [differ, agree])| (key, agree >= 4 + 4 * differ));
        let exceptions = lemmas.into_iter().filter(|&(_, [differ, agree])| differ >= 3 && 4 * differ >= agree);
        Self { holds: verdicts.chain(exceptions.map(|(key, _)| (key, false))).collect() }
    }

    /// The values that agreement requires of word `index`, beyond those `given`.
    pub fn required(&self, tree: &Tree, index: usize, given: &Features, plurals: &Plurals) -> Features {
        let Some(noun) = source(tree, index) else { return Features::new() };
        let word = tree.word(index);
        let has_plural_subject = (word.features.get("VerbForm") == Some("Fin") || word.features.get("Tense").is_some())
            && tree.word(noun).relation.universal() == "nsubj"
            && word.head != Some(noun)
            && word.features.get("Number").is_some()
            && word.features.get("VerbForm").is_none_or(|form| form == "Fin" || tree.child(index, "aux").is_none())
            && tree.child(clause(tree, index), "expl").is_none()
            && (plurals.is_coordinated(tree, noun) || plurals.is_partitive(tree, noun));
        let agrees = |name| match keys(tree, index, noun, name).map(|key| self.holds.get(&key).copied()) {
            [None, kind, broad] => kind.or(broad) == Some(true),
            _ => false,
        };
        let theirs = tree
            .word(noun)
            .features
            .iter()
            .filter(|&(name, _)| may_agree(name) && word.features.get(name).is_some() && agrees(name));
        let required = theirs.chain(has_plural_subject.then_some(("Number", "Plur")));
        required.filter(|(name, _)| given.get(name).is_none()).collect()
    }
}
