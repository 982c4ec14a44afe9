//! Which word another one agrees with, as far as universal relations tell.

pub(crate) use binlin_core::conventions::clause;
use binlin_core::{Tree, Upos};

/// A chain of conjuncts is flat in Universal Dependencies, so a shared subject is never far.
const MAX_CLIMB: usize = 2;
/// A huge family must not make each of its words look at all the others.
const MAX_NEIGHBOURS: usize = 24;

/// The noun that a word modifies, or else the subject of its clause.
pub(crate) fn controller(tree: &Tree, index: usize) -> Option<usize> {
    let mut phrase = clause(tree, index);
    for _ in 0..=MAX_CLIMB {
        let word = tree.word(phrase);
        if matches!(word.relation.universal(), "det" | "amod" | "nummod") {
            return word.head;
        }
        let subject = ["nsubj", "csubj", "expl"].into_iter().find_map(|relation| tree.child(phrase, relation));
        if subject.is_some() || word.relation.universal() != "conj" {
            return subject;
        }
        phrase = word.head?;
    }
    None
}

/// The noun that a word's clause modifies, which a relative pronoun stands for.
pub(crate) fn antecedent(tree: &Tree, index: usize) -> Option<usize> {
    let clause = tree.word(clause(tree, index));
    clause.head.filter(|_| clause.relation.universal() == "acl")
}

/// The noun that a function word may stand for, if it is part of a relative clause.
pub(crate) fn stands_for(tree: &Tree, index: usize) -> Option<usize> {
    let word = tree.word(index);
    let is_pronoun = matches!(word.upos, Upos::Pron | Upos::Det) && word.relation.universal() != "det";
    antecedent(tree, word.head.filter(|_| is_pronoun)?)
}

/// A word's dependents with one of these universal relations.
pub(crate) fn dependents<'a>(tree: &'a Tree, head: usize, relations: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    let children = tree.children(head).iter().copied();
    children.filter(|&child| relations.contains(&tree.word(child).relation.universal())).take(MAX_NEIGHBOURS)
}
