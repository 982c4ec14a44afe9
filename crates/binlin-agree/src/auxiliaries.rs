//! Callers often put a clause's tense or mood on its head, although an auxiliary is what shows it.

use binlin_core::{Tree, Upos};

/// Copies them to the auxiliary or copula, unless the clause already says where they go.
///
/// A verb's tense stays where it is: beside an auxiliary it may well be that of a participle.
pub(crate) fn inherit(tree: &mut Tree, head: usize) {
    let word = tree.word(head);
    if word.features.is_empty() || word.features.get("VerbForm").is_some() {
        return;
    }
    let Some(helper) = tree.child(head, "aux").or_else(|| tree.child(head, "cop")) else { return };
    let names: &[&str] = if matches!(word.upos, Upos::Verb | Upos::Aux) { &["Mood"] } else { &["Mood", "Tense"] };
    if tree.word(helper).features.is_empty() {
        *tree.features_mut(helper) = word.features.iter().filter(|(name, _)| names.contains(name)).collect();
    }
}

/// Once a verb has turned out to be an infinitive, the tense given to it can only be meant for its auxiliary.
pub(crate) fn tense_of_infinitive(tree: &Tree, helper: usize) -> Option<&str> {
    let word = tree.word(helper);
    let verb = &tree.word(word.head.filter(|_| word.relation.universal() == "aux")?).features;
    verb.get("Tense").filter(|_| verb.get("VerbForm") == Some("Inf") && word.features.get("Tense").is_some())
}
