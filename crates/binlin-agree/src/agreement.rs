//! Makes the network's predictions agree with each other.
//!
//! The network predicts each word on its own, so it can make a noun plural and its verb singular.
//! Where the treebank shows that two words usually agree, the controller's value is required.

use binlin_core::conventions::AGREEMENT;
use binlin_core::{Features, StableHash, Tree, Upos, Word, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::controller::{clause, controller, stands_for};
use crate::plurals::Plurals;

/// A modifier may have to follow its noun in this too.
const DEFINITE: &str = "Definite";

#[derive(Debug, Clone, Default)]
pub(crate) struct Agreement {
    /// Whether a kind of pair agrees; and `false` for a lemma that is an exception, such as *lot*.
    holds: FxHashMap<u64, bool>,
}

stored_fields!(Agreement { holds });

pub(crate) fn may_agree(name: &str) -> bool {
    AGREEMENT.contains(&name) || name == DEFINITE
}

fn is_personal(word: &Word) -> bool {
    word.features.get("PronType") == Some("Prs")
}

/// The word that gives a word its value of one feature.
fn source(tree: &Tree, index: usize, name: &str) -> Option<usize> {
    match name {
        "Case" => same_role_as(tree, index).or_else(|| controller(tree, index)),
        _ => controller(tree, index).or_else(|| stands_for(tree, index)),
    }
}

/// The noun that a noun is listed or named with, unless it has a preposition or a clause of its own.
fn same_role_as(tree: &Tree, index: usize) -> Option<usize> {
    let word = tree.word(index);
    let is_bare = ["case", "cop", "nummod"].into_iter().all(|relation| tree.child(index, relation).is_none());
    let is_noun = matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Pron);
    word.head.filter(|_| is_noun && is_bare && matches!(word.relation.universal(), "conj" | "appos" | "flat"))
}

/// For one feature, the keys of the controller's lemma, of the pair's kind, and of a broader kind.
fn keys(tree: &Tree, index: usize, controller: usize, name: &str) -> [u64; 3] {
    let (word, noun) = (tree.word(index), tree.word(controller));
    let is_modifier = word.head == Some(controller);
    let form = word.features.get("VerbForm").unwrap_or("");
    let mut broad = StableHash::of(name).text(word.upos.as_str()).number(u64::from(is_modifier)).text(form);
    if name == "Case" && same_role_as(tree, index).is_some() {
        let kind = StableHash::of("same role").text(word.relation.as_str()).text(word.upos.as_str());
        return [kind.text("no exception").value(), kind.text(noun.upos.as_str()).value(), kind.value()];
    } else if stands_for(tree, index) == Some(controller) {
        broad = broad.text(&casing::lookup_form(&word.lemma));
    } else if form == "Part" {
        // A participle agrees after some auxiliaries and not after others.
        let helpers =
            crate::controller::dependents(tree, clause(tree, index), &["aux"]).filter(|&helper| helper != index);
        broad = helpers.fold(broad, |hash, helper| hash.text(&tree.word(helper).lemma));
    }
    let has = |head, relation| u64::from(tree.child(head, relation).is_some());
    let broad = broad.number(has(controller, "conj")).number(has(controller, "nummod"));
    let kind = broad.text(noun.upos.as_str()).number(has(clause(tree, index), "expl"));
    let kind = [name, "Case"].into_iter().fold(kind, |hash, name| hash.text(noun.features.get(name).unwrap_or("")));
    [StableHash::of(name).text(&casing::lookup_form(&noun.lemma)).value(), kind.value(), broad.value()]
}

impl Agreement {
    #[cfg(feature = "train")]
    pub fn train(trees: &[&Tree]) -> Self {
        const MIN_PAIRS: usize = 8;
        let mut counts: [FxHashMap<u64, [usize; 2]>; 3] = Default::default();
        for (tree, index) in trees.iter().flat_map(|&tree| (0..tree.len()).map(move |index| (tree, index))) {
            for (name, value) in tree.word(index).features.iter().filter(|(name, _)| may_agree(name)) {
                let Some(noun) = source(tree, index, name) else { continue };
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
        let word = tree.word(index);
        // A determiner that was given no features to agree in may still have forms that do.
        let is_bare =
            word.relation.universal() == "det" && AGREEMENT.iter().all(|name| word.features.get(name).is_none());
        let predicted =
            word.features.iter().map(|(name, _)| name).filter(|name| may_agree(name) && given.get(name).is_none());
        let own = predicted.chain(["Gender", "Number"].into_iter().filter(|_| is_bare));
        let required = |name| {
            let noun = source(tree, index, name)?;
            if name == "Number" && has_plural_subject(tree, index, noun, plurals) {
                return Some("Plur");
            }
            let [lemma, kind, broad] = keys(tree, index, noun, name).map(|key| self.holds.get(&key).copied());
            tree.word(noun)
                .features
                .get(name)
                .filter(|_| (lemma.is_none() || is_personal(tree.word(noun))) && kind.or(broad) == Some(true))
        };
        own.filter_map(|name| Some((name, required(name)?))).collect()
    }
}

/// Whether the verb that shows a clause's tense has a subject that is plural although its noun is not.
fn has_plural_subject(tree: &Tree, index: usize, subject: usize, plurals: &Plurals) -> bool {
    let features = &tree.word(index).features;
    let stands_alone = features.get("Tense").is_some() && tree.child(index, "aux").is_none();
    (features.get("VerbForm") == Some("Fin") || stands_alone)
        && tree.word(subject).relation.universal() == "nsubj"
        && tree.word(index).head != Some(subject)
        && tree.child(clause(tree, index), "expl").is_none()
        && (plurals.is_coordinated(tree, subject) || plurals.is_partitive(tree, subject))
}
