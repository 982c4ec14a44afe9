//! The typed builder. A phrase's kind decides which methods it has, and where it may stand.

mod clause;
mod noun_phrase;

use std::marker::PhantomData;

use binlin_core::Tree;
pub use clause::*;
pub use noun_phrase::*;
use serde_json::{Value, json};

use self::kind::{Argument, Clause, List, Thing};
use crate::{Error, Plan};

/// The kinds of [`Phrase`], and the roles that each may have.
pub mod kind {
    macro_rules! kinds {
        ($($(#[$doc:meta])* $name:ident: $($role:ident),*;)+) => {$(
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, PartialEq, Eq)]
            pub enum $name {}

            impl sealed::Sealed for $name {}
            $(impl $role for $name {})*
        )+};
    }

    macro_rules! roles {
        ($($(#[$doc:meta])* $role:ident,)+) => {$(
            $(#[$doc])*
            pub trait $role: sealed::Sealed {}

            impl<K: $role> $role for List<K> {}
        )+};
    }

    mod sealed {
        pub trait Sealed {}

        impl<K> Sealed for super::List<K> {}
    }

    /// Several phrases of one kind, joined by *and*, *or* or *but*.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct List<K>(K);

    roles! {
        /// What may be a subject, an object, a recipient or a possessor.
        Argument,
        /// What may follow *be*.
        Predicate,
        /// What may modify a clause or a noun.
        Modifier,
        /// What may be a complement or a relative clause.
        Clausal,
        /// What may describe a noun.
        Attribute,
    }

    /// A phrase that names something, and so may have an article, a possessor and adjectives.
    pub trait Named: Argument {}

    kinds! {
        /// A verb with its roles and switches.
        Clause: Modifier, Clausal;
        /// A common noun, which may be counted.
        Noun: Argument, Predicate, Modifier, Named;
        /// A name, or text that is kept as it is.
        Name: Argument, Predicate, Modifier, Named;
        /// A personal pronoun.
        Person: Argument, Predicate, Modifier;
        /// Any other noun phrase: a value, an indefinite pronoun, a question word or a tree.
        Thing: Argument, Predicate, Modifier;
        /// An adjective.
        Adjective: Predicate, Attribute;
        /// An adverb.
        Adverb: Predicate, Modifier;
    }
}

/// A part of a plan, of one [kind].
///
/// ```compile_fail
/// // A noun has no tense.
/// binlin_plan::build::noun("parcel").past();
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Phrase<K> {
    json: Value,
    kind: PhantomData<K>,
}

impl<K> Phrase<K> {
    fn of(key: &str, value: impl Into<Value>) -> Self {
        Self { json: json!({ key: value.into() }), kind: PhantomData }
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.json[key] = value.into();
        self
    }

    fn push(mut self, key: &str, item: Value) -> Self {
        match &mut self.json[key] {
            Value::Array(items) => items.push(item),
            other => *other = json!([item]),
        }
        self
    }

    /// Joins another phrase, to the list that this already is if it has the same conjunction.
    fn join<L>(self, conjunction: &str, other: Value) -> Phrase<L> {
        let is_list = self.json.get(conjunction).is_some() && self.json.as_object().is_some_and(|own| own.len() == 1);
        let list =
            if is_list { Phrase { json: self.json, kind: PhantomData } } else { Phrase::of(conjunction, [self.json]) };
        list.push(conjunction, other)
    }

    /// Checks the plan. A clause becomes a sentence, and any other phrase a fragment.
    pub fn build(self) -> Result<Plan, Error> {
        Plan::checked(self.json)
    }

    /// Names the phrase, so that the result gives its span.
    pub fn id(self, id: &str) -> Self {
        self.with("id", id)
    }

    /// Puts the phrase first in its clause.
    pub fn front(self) -> Self {
        self.with("front", true)
    }

    /// Applies `change` only if `condition` holds, as in `.apply_if(failed, Phrase::negated)`.
    pub fn apply_if(self, condition: bool, change: impl FnOnce(Self) -> Self) -> Self {
        if condition { change(self) } else { self }
    }
}

fn list<K>(conjunction: &str, items: impl IntoIterator<Item = Phrase<K>>) -> Phrase<List<K>> {
    Phrase::of(conjunction, items.into_iter().map(|item| item.json).collect::<Value>())
}

/// *A, b and c*.
pub fn all_of<K>(items: impl IntoIterator<Item = Phrase<K>>) -> Phrase<List<K>> {
    list("and", items)
}

/// *A, b or c*.
pub fn one_of<K>(items: impl IntoIterator<Item = Phrase<K>>) -> Phrase<List<K>> {
    list("or", items)
}

/// *A but b*.
pub fn contrast<K>(first: Phrase<K>, second: Phrase<K>) -> Phrase<List<K>> {
    list("but", [first, second])
}

impl<K: Argument> Phrase<List<K>> {
    /// Names only this many items, and counts the rest: *a, b and 3 others*.
    pub fn limit(self, items: usize) -> Self {
        self.with("limit", items)
    }
}

/// A tree, in the place of a noun phrase.
pub fn tree(tree: &Tree) -> Phrase<Thing> {
    let json = serde_json::to_value(tree).unwrap_or_else(|_| json!({ "lemma": "" }));
    Phrase { json, kind: PhantomData }
}

/// Checks several sentences as one text, in which a thing that [is mentioned again](Phrase::referent) becomes a pronoun.
pub fn paragraph(sentences: impl IntoIterator<Item = Phrase<Clause>>) -> Result<Plan, Error> {
    list("sentences", sentences).build()
}

/// Defines methods that each set a key to a fixed value.
macro_rules! switches {
    ($($(#[$doc:meta])* $name:ident: $key:literal = $value:literal,)+) => {$(
        $(#[$doc])*
        pub fn $name(self) -> Self {
            self.with($key, $value)
        }
    )+};
}
use switches;
