//! Builds a tree in the words of the sentence that it describes.
//!
//! Start from a word, such as [`verb`] or [`noun`], add its features and dependents, and end with
//! [`Phrase::build`]. Give only the features that carry meaning: agreement is filled in later.

mod grammar;
mod phrase;

pub use phrase::Phrase;

use crate::{Relation, Upos};

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident $upos:ident)+) => {$(
        $(#[$doc])*
        pub fn $name(lemma: impl Into<String>) -> Phrase {
            Phrase::new(lemma, Upos::$upos)
        }
    )+};
}

words! {
    /// A verb, in the present tense unless it is given another.
    verb Verb
    /// An auxiliary or a copula: *be*, *have*, *do*, *will*, *can*.
    auxiliary Aux
    /// A common noun, singular unless it is given another number or is counted.
    noun Noun
    /// A proper noun. For a name that must not change in any way, use [`verbatim`].
    name Propn
    /// A pronoun. Write the subject form: *I*, *she*, *they*.
    pronoun Pron
    /// An adjective.
    adjective Adj
    /// An adverb.
    adverb Adv
    /// A determiner: *the*, *a*, *this*, *every*.
    determiner Det
    /// A preposition or postposition.
    preposition Adp
    /// A particle: *not*, *to*, *'s*.
    particle Part
    /// A punctuation mark.
    punctuation Punct
}

/// A numeral, in digits or in words.
pub fn numeral(value: impl ToString) -> Phrase {
    Phrase::new(value.to_string(), Upos::Num)
}

/// A name or code, of one word or several, that appears byte for byte.
pub fn verbatim(text: impl Into<String>) -> Phrase {
    name(text).verbatim()
}

/// A list in the order given, such as *a, b and c* with the conjunction `"and"`.
/// It is `None` if there are no items.
pub fn list(conjunction: &str, items: impl IntoIterator<Item = Phrase>) -> Option<Phrase> {
    let mut items = items.into_iter();
    let first = items.next()?;
    let mut rest: Vec<_> = items.collect();
    let last = rest.pop().map(|last| last.child(Relation::Cc, Phrase::new(conjunction, Upos::Cconj).first()));
    let middle = rest.into_iter().map(|item| item.child(Relation::Punct, punctuation(",").first()));
    Some(first.in_order(middle.chain(last).map(|item| (Relation::Conj, item.after_head()))))
}
