//! Callers often put a clause's tense or mood on its head, although an auxiliary is what shows it.

use binlin_core::Tree;
use binlin_core::conventions::{auxiliary, moves_to_auxiliary};

/// Copies them to an auxiliary that has no features, unless the head states its own verb form.
pub(crate) fn inherit(tree: &mut Tree, head: usize) {
    let word = tree.word(head);
    if word.features.is_empty() || word.features.get("VerbForm").is_some() {
        return;
    }
    if let Some(helper) = auxiliary(tree, head).filter(|&helper| tree.word(helper).features.is_empty()) {
        *tree.features_mut(helper) = word.features.iter().filter(|(name, _)| moves_to_auxiliary(word, name)).collect();
    }
}

/// The tense that a finite auxiliary takes from its verb, now that the verb's form is known.
pub(crate) fn inherited_tense(tree: &Tree, helper: usize) -> Option<&str> {
    let word = tree.word(helper);
    let verb = tree.word(word.head.filter(|_| word.relation.universal() == "aux")?);
    let is_verb = verb.features.get("VerbForm").is_some();
    verb.features
        .get("Tense")
        .filter(|_| is_verb && moves_to_auxiliary(verb, "Tense") && word.features.get("Tense").is_some())
}
