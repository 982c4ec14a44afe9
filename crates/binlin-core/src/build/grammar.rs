use super::{Phrase, determiner, numeral, preposition, punctuation};
use crate::Relation;
use crate::values::{Degree, Mood, Number, Tense};

macro_rules! dependents {
    ($($(#[$doc:meta])* $name:ident $relation:ident)+) => {$(
        $(#[$doc])*
        pub fn $name(self, dependent: Phrase) -> Self {
            self.child(Relation::$relation, dependent)
        }
    )+};
}

/// Shorthands for the common constructions.
impl Phrase {
    dependents! {
        /// Adds the subject.
        subject Nsubj
        /// Adds the direct object.
        object Obj
        /// Adds the indirect object: *gave **her** the key*.
        indirect_object Iobj
        /// Adds an adjective to a noun.
        adjective Amod
        /// Adds an adverb, or a negation such as *not*.
        adverb Advmod
        /// Adds an auxiliary, which carries the tense.
        auxiliary Aux
        /// Adds the copula to an adjective or noun, which is the head of its clause.
        copula Cop
        /// Adds a possessor: ***my** car*.
        possessor NmodPoss
        /// Adds a relative clause to a noun.
        relative_clause AclRelcl
    }

    /// Makes a verb passive, with this auxiliary and this subject.
    pub fn passive(self, auxiliary: Phrase, subject: Phrase) -> Self {
        self.child(Relation::AuxPass, auxiliary).child(Relation::NsubjPass, subject)
    }

    /// Adds a determiner, by its lemma: *the*, *a*, *this*.
    pub fn determiner(self, lemma: impl Into<String>) -> Self {
        self.child(Relation::Det, determiner(lemma))
    }

    /// Adds a numeral to a noun, which then takes the number that it calls for.
    pub fn count(self, value: impl ToString) -> Self {
        self.child(Relation::Nummod, numeral(value))
    }

    /// Adds a phrase with a preposition to a verb or adjective: *work **in** **Paris***.
    pub fn oblique(self, lemma: impl Into<String>, noun: Phrase) -> Self {
        self.child(Relation::Obl, noun.child(Relation::Case, preposition(lemma)))
    }

    /// Adds a phrase with a preposition to a noun: *the capital **of** **France***.
    pub fn modifier(self, lemma: impl Into<String>, noun: Phrase) -> Self {
        self.child(Relation::Nmod, noun.child(Relation::Case, preposition(lemma)))
    }

    /// Sets `Number=Plur`.
    pub fn plural(self) -> Self {
        self.with(Number::Plur)
    }

    /// Sets `Tense=Past`.
    pub fn past(self) -> Self {
        self.with(Tense::Past)
    }

    /// Sets `Mood=Imp`.
    pub fn imperative(self) -> Self {
        self.with(Mood::Imp)
    }

    /// Sets `Degree=Cmp`.
    pub fn comparative(self) -> Self {
        self.with(Degree::Cmp)
    }

    /// Sets `Degree=Sup`.
    pub fn superlative(self) -> Self {
        self.with(Degree::Sup)
    }

    /// Ends the sentence with `.`.
    pub fn full_stop(self) -> Self {
        self.end_with(".")
    }

    /// Ends the sentence with `?`.
    pub fn question_mark(self) -> Self {
        self.end_with("?")
    }

    /// Ends the sentence with this punctuation mark.
    pub fn end_with(self, mark: impl Into<String>) -> Self {
        self.child(Relation::Punct, punctuation(mark).last())
    }
}
