//! The edited style's joining of pronouns that a small treebank seldom shows joined.

use binlin_core::{Tree, Upos};

use crate::gaps::Gap;

pub(crate) fn attach(tree: &Tree, forms: &[String], gaps: &mut [Gap]) {
    let is_clitic = |word: usize| {
        let own = tree.word(word);
        own.upos == Upos::Pron && !own.verbatim && tree.children(word).is_empty() && own.relation.universal() != "nsubj"
    };
    for word in 1..tree.len() {
        let follows_clitic =
            gaps[word - 1] == Gap::Fused && is_clitic(word - 1) && tree.word(word - 1).head == tree.word(word).head;
        let hangs_on_hyphen = forms[word].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        if follows_clitic && is_clitic(word) && tree.word(word).head == Some(word.wrapping_sub(2)) {
            gaps[word] = Gap::Fused;
        } else if hangs_on_hyphen && tree.word(word).upos == Upos::Pron && gaps[word] == Gap::Space {
            gaps[word] = Gap::Nothing;
        }
    }
}
