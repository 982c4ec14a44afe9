//! What the stages need to know of Universal Dependencies.

use crate::{Features, Tree, Upos, Word};

/// The features in which one word follows another.
pub const AGREEMENT: [&str; 5] = ["Gender", "Number", "Case", "Animacy", "Person"];

/// Those of them that a noun has by itself.
pub const LEXICAL: [&str; 2] = ["Gender", "Animacy"];

/// What treebanks write between the parts of a compound's lemma.
pub const COMPOUND_MARKS: [char; 2] = ['#', '_'];

/// Whether a treebank may write this in a lemma but an application would not.
pub fn is_markup(mark: char) -> bool {
    COMPOUND_MARKS.contains(&mark) || matches!(mark, '`' | '\u{5b0}'..='\u{5bd}' | '\u{64b}'..='\u{652}' | '\u{670}')
}

/// The [`LEXICAL`] ones among some features.
pub fn lexical(features: &Features) -> Features {
    features.iter().filter(|(name, _)| LEXICAL.contains(name)).collect()
}

/// The word that shows the tense of a clause, if its head does not.
pub fn auxiliary(tree: &Tree, head: usize) -> Option<usize> {
    tree.child(head, "aux").or_else(|| tree.child(head, "cop"))
}

/// Whether a feature on the head of a clause can only be meant for its auxiliary. A verb's tense stays
/// unless the verb is an infinitive, since it may be that of a participle.
pub fn moves_to_auxiliary(head: &Word, name: &str) -> bool {
    match (name, head.features.get("VerbForm")) {
        ("Mood", None) | ("Tense", Some("Inf")) => true,
        ("Tense", None) => !matches!(head.upos, Upos::Verb | Upos::Aux),
        _ => false,
    }
}

/// Whether a value goes without saying: singular, present, indicative and the like.
pub fn is_unmarked(name: &str, value: &str) -> bool {
    matches!(
        (name, value),
        ("Number", "Sing")
            | ("Person", "3")
            | ("Tense", "Pres")
            | ("Mood", "Ind")
            | ("VerbForm", "Fin")
            | ("Voice", "Act")
            | ("Degree" | "Polarity", "Pos")
            | ("Case", "Nom")
    )
}

/// Whether a feature describes a lapse or liberty of the writer's, rather than grammar.
pub fn is_nonstandard(name: &str) -> bool {
    matches!(name, "Typo" | "Style" | "Abbr" | "Foreign")
}

/// Whether two values have an alternative in common, as `Fem,Neut` and `Fem` do.
pub fn overlap(a: &str, b: &str) -> bool {
    a == b || a.split(',').any(|a| b.split(',').any(|b| a == b))
}

/// The head of the clause that a word is the predicate, auxiliary or copula of.
pub fn clause(tree: &Tree, index: usize) -> usize {
    let word = tree.word(index);
    word.head.filter(|_| matches!(word.relation.universal(), "aux" | "cop")).unwrap_or(index)
}
