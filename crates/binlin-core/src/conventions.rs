//! What the stages need to know of Universal Dependencies.

use crate::Tree;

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
