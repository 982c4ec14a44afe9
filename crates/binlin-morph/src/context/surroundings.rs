use std::borrow::Cow;

use binlin_core::conventions::clause;
use binlin_core::{Features, Tree, Upos, casing};

/// A huge family must not make each of its words look at all the others.
const MAX_CHILDREN: usize = 12;

/// Begins the name of a feature that is not the word's own.
pub(crate) const SURROUNDINGS: char = '~';

/// The features, with the word's surroundings as further ones.
pub(crate) fn with_surroundings(tree: &Tree, index: usize, features: &Features) -> Features {
    let facts = surroundings(tree, index)
        .into_iter()
        .map(|(name, value)| (format!("{SURROUNDINGS}{name}"), casing::lookup_form(value)));
    let facts: Vec<_> = facts.collect();
    features.iter().chain(facts.iter().map(|(name, value)| (&**name, &**value))).collect()
}

/// What around a word may bear on its form, as names and values. They are part of the model format.
pub(super) fn surroundings(tree: &Tree, index: usize) -> Vec<(Cow<'static, str>, &str)> {
    let word = tree.word(index);
    // A function word's lemma, or another word's part of speech.
    let class = |other: usize| {
        let other = tree.word(other);
        if other.upos.is_closed_class() { other.lemma.as_str() } else { other.upos.as_str() }
    };
    let side = |other: usize| if other < index { "Before" } else { "After" };
    let mut facts = Vec::new();
    facts.extend(index.checked_sub(1).map(|previous| ("Previous".into(), class(previous))));
    if let Some(next) = Some(index + 1).filter(|&next| next < tree.len()) {
        facts.push(("Next".into(), class(next)));
        let follower = tree.word(next);
        if follower.head == Some(index) {
            facts.push(("NextChild".into(), follower.upos.as_str()));
            let is_bare_pronoun = follower.upos == Upos::Pron && tree.children(next).is_empty();
            if is_bare_pronoun && follower.relation.universal() != "nsubj" {
                facts.push(("Enclitic".into(), follower.relation.universal()));
            }
        }
    }
    for &child in tree.children(index).iter().take(MAX_CHILDREN) {
        facts.push((format!("Has[{}]", tree.word(child).relation.universal()).into(), side(child)));
        if tree.word(child).relation.universal() == "nmod" && child > index && tree.child(child, "case").is_none() {
            facts.push(("Genitive".into(), "Yes"));
        }
        if tree.word(child).upos.is_closed_class() {
            facts.push((format!("With[{}]", tree.word(child).relation.universal()).into(), class(child)));
        }
    }
    // A conjunct modifies what the first in its list does.
    let modifier = word.head.filter(|_| word.relation.universal() == "conj").unwrap_or(index);
    if let Some(head) = tree.word(modifier).head {
        facts.push(("Head".into(), side(head)));
        if head + 1 == index {
            facts.push((
                "Host".into(),
                tree.word(head).features.get("VerbForm").unwrap_or(tree.word(head).upos.as_str()),
            ));
        }
        facts.push(("Role".into(), tree.word(modifier).relation.universal()));
        if tree.word(modifier).relation.universal() == "amod" {
            facts.extend(tree.word(head).features.iter().map(|(name, value)| (format!("Head[{name}]").into(), value)));
            let has_owner = tree.child(head, "nmod").filter(|&owner| owner < head).map(|_| "Owner");
            let determiner = tree.child(head, "det").map(class).or(has_owner).unwrap_or("None");
            facts.push(("Determiner".into(), determiner));
            let [gender, number] = ["Gender", "Number"].map(|name| tree.word(head).features.get(name).unwrap_or(""));
            facts.push((format!("Determiner[{gender}{number}]").into(), determiner));
        }
    }
    if let Some(subject) = tree.child(clause(tree, index), "nsubj") {
        facts.push((format!("Subject[{}]", side(subject)).into(), class(subject)));
        facts.extend(tree.word(subject).features.get("Person").map(|person| ("Subject[person]".into(), person)));
    }
    facts
}
