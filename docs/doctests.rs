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
