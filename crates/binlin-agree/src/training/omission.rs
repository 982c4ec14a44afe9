//! Makes an application's input from a treebank sentence.
//!
//! Only what goes without saying is ever removed. A plural that nothing implies always stays, so the
//! model learns that a noun of unsaid number is singular, however often its lemma is plural.

use binlin_core::conventions::{AGREEMENT, is_nonstandard, is_unmarked, overlap};
use binlin_core::{Condition, Detail, Features, StableHash, Tree, Upos, Word, casing};
use binlin_nn::Noise;
use rustc_hash::FxHashMap;

use crate::controller::{clause, controller};
use crate::plurals::Plurals;

/// A speaker chooses these for a content word, so its lemma never implies them.
const CHOSEN: [&str; 8] = ["Number", "Tense", "Mood", "VerbForm", "Voice", "Degree", "Person", "Definite"];

pub(super) struct Omission {
    /// How often each lemma occurs, alone and with each feature.
    counts: FxHashMap<u64, usize>,
    plurals: Plurals,
}

fn own_key(word: &Word) -> StableHash {
    StableHash::of(&casing::lookup_form(&word.lemma)).text(word.upos.as_str())
}

impl Omission {
    pub fn learn(trees: &[&Tree], plurals: Plurals) -> Self {
        let mut counts = FxHashMap::default();
        for word in trees.iter().flat_map(|tree| tree.words()) {
            let key = own_key(word);
            for key in word.features.items().map(|item| key.text(item)).chain([key]) {
                *counts.entry(key.value()).or_default() += 1;
            }
        }
        Self { counts, plurals }
    }

    fn lemma_implies(&self, word: &Word, name: &str, value: &str) -> bool {
        let count = |key: StableHash| self.counts.get(&key.value()).copied().unwrap_or(0);
        10 * count(own_key(word).text(&format!("{name}={value}"))) >= 9 * count(own_key(word))
    }

    /// The tree with no XPOS and, at random, without most of what can be left unsaid.
    pub fn apply(&self, gold: &Tree, noise: &mut Noise) -> Tree {
        let sparse = Condition::new(Detail::Sparse, false).apply(gold);
        let mut input = sparse.clone();
        let rate = if noise.chance(0.6) { 1.0 } else { 0.7 };
        for (index, word) in gold.words().iter().enumerate() {
            let kept = word.features.iter().filter(|&(name, value)| {
                let is_syntactic = sparse.word(index).features.get(name).is_none();
                !((is_syntactic || self.goes_without_saying(gold, &sparse, index, name, value)) && noise.chance(rate))
            });
            *input.features_mut(index) = kept.collect::<Features>();
        }
        // An application may also say "these" and leave the noun to follow.
        for (index, word) in gold.words().iter().enumerate().filter(|(_, word)| word.relation.universal() == "det") {
            if let (Some(noun), Some(number)) = (word.head, word.features.get("Number"))
                && gold.word(noun).features.get("Number") == Some(number)
                && noise.chance(0.2)
            {
                input.features_mut(index).set("Number", number);
                input.features_mut(noun).retain(|name, _| name != "Number");
            }
        }
        input
    }

    fn goes_without_saying(&self, tree: &Tree, sparse: &Tree, index: usize, name: &str, value: &str) -> bool {
        let word = tree.word(index);

        if is_nonstandard(name) {
            return false;
        }
        if matches!(word.upos, Upos::Verb | Upos::Aux) && (CHOSEN.contains(&name) || AGREEMENT.contains(&name)) {
            return verb_feature_follows(tree, index, name, value);
        }
        // A verb's form after a negative auxiliary, for one.
        if matches!(word.upos, Upos::Verb | Upos::Aux)
            && matches!(name, "Connegative" | "PartForm" | "InfForm" | "Case")
        {
            return name != "Case" || value == "Nom";
        }
        if word.upos == Upos::Noun
            && name == "Number"
            && word.relation.universal() != "compound"
            && self.plurals.is_quantified(sparse, index)
        {
            return value == "Plur";
        }
        let may_be_lexical = word.upos.is_closed_class() || !CHOSEN.contains(&name) || value == "Ptan";
        is_unmarked(name, value)
            || (AGREEMENT.contains(&name) && word.upos == Upos::Adj && controller(tree, index).is_some())
            || (name == "Definite" && word.upos == Upos::Adj)
            || (AGREEMENT.contains(&name) && word.features.get("PronType").is_some_and(|kind| overlap(kind, "Rel")))
            || (may_be_lexical && self.lemma_implies(word, name, value))
            || (word.upos.is_closed_class()
                && !CHOSEN.contains(&name)
                && !AGREEMENT.contains(&name)
                && name != "Reflex")
    }
}

fn verb_feature_follows(tree: &Tree, index: usize, name: &str, value: &str) -> bool {
    if AGREEMENT.contains(&name) {
        return controller(tree, index).is_some() || is_unmarked(name, value);
    }
    if tree.word(index).features.get("VerbForm").is_none_or(|form| form == "Fin") {
        return is_unmarked(name, value);
    }
    let helpers = tree.children(clause(tree, index)).iter().filter(|&&helper| helper != index);
    let is_governed = helpers
        .map(|&helper| tree.word(helper).relation.universal())
        .any(|relation| matches!(relation, "aux" | "mark"));
    let follows_conjunct = tree.word(index).relation.universal() == "conj"
        && tree.word(index).head.is_some_and(|first| tree.word(first).features == tree.word(index).features);
    // A participle of unsaid tense is the past one.
    is_governed || follows_conjunct || matches!((name, value), ("VerbForm", "Inf") | ("Tense", "Past") | ("Voice", _))
}
