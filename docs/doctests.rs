//! The Rust code in the README and the manual, as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("recipes.md")]
struct Recipes;

#[cfg(doctest)]
#[doc = include_str!("trees.md")]
struct Trees;

/// What the recipes for plans use.
pub mod plans {
    pub use binlin::plan::*;

    /// Asserts that the phrase is realized as `expected`.
    pub fn says<K>(expected: &str, phrase: Phrase<K>) {
        assert_eq!(
            binlin::Realizer::english().unwrap().realize_plan(&phrase.build().unwrap()).unwrap().text(),
            expected
        );
    }
}

pub use binlin::build::*;

/// The pronoun of the recipes.
pub fn she() -> Phrase {
    pronoun("she")
}

/// A noun with the definite article.
pub fn the(lemma: &str) -> Phrase {
    noun(lemma).determiner("the")
}

/// Asserts that the clause, closed with the last character of `expected`, is realized as that.
pub fn says(expected: &str, clause: Phrase) {
    let tree = clause.end_with(&expected[expected.len() - 1..]).build().unwrap();
    assert_eq!(binlin::Realizer::english().unwrap().realize(&tree).unwrap().text(), expected);
}
