use std::fmt::Display;

use binlin_core::values::FeatureValue;

use super::kind::{Adjective, Adverb, Argument, Attribute, Clause, List, Modifier, Name, Named, Noun, Person, Thing};
use super::{Phrase, switches};

/// A common noun.
pub fn noun(lemma: &str) -> Phrase<Noun> {
    Phrase::of("noun", lemma)
}

/// A name, declined where the language declines names. Give a person's gender.
pub fn name(name: &str) -> Phrase<Name> {
    Phrase::of("name", name)
}

/// Text that appears byte for byte.
pub fn text(text: &str) -> Phrase<Name> {
    Phrase::of("text", text)
}

/// An adjective.
pub fn adjective(lemma: &str) -> Phrase<Adjective> {
    Phrase::of("adjective", lemma)
}

/// An adverb.
pub fn adverb(lemma: &str) -> Phrase<Adverb> {
    Phrase::of("adverb", lemma)
}

macro_rules! words {
    ($kind:ident: $($name:ident = $key:literal $value:literal $(.$method:ident())?,)+) => {$(
        #[doc = concat!("The language's word for *", stringify!($name), "*, in the form that its role needs.")]
        pub fn $name() -> Phrase<$kind> {
            Phrase::<$kind>::of($key, $value)$(.$method())?
        }
    )+};
}

words! { Person:
    me = "person" 1, we = "person" 1 .plural(), you = "person" 2, they = "person" 3 .plural(),
    he = "person" 3 .masculine(), she = "person" 3 .feminine(), it = "person" 3 .neuter(),
}

words! { Thing:
    someone = "pronoun" "someone", something = "pronoun" "something", nobody = "pronoun" "nobody",
    nothing = "pronoun" "nothing", everyone = "pronoun" "everyone", everything = "pronoun" "everything",
    who = "ask" "who", what = "ask" "what", when = "ask" "when", why = "ask" "why", how = "ask" "how",
}

/// The language's word for *where*.
pub fn where_() -> Phrase<Thing> {
    Phrase::of("ask", "where")
}

/// A number, or a string of digits with a point.
pub fn number(value: impl Display) -> Phrase<Thing> {
    Phrase::of("number", value.to_string())
}

/// So many per cent. Like the values below, it needs the cargo feature `values`.
pub fn percent(value: impl Display) -> Phrase<Thing> {
    Phrase::of("percent", value.to_string())
}

/// An amount of a currency, such as `EUR`.
pub fn money(amount: impl Display, currency: &str) -> Phrase<Thing> {
    Phrase::of("money", amount.to_string()).with("currency", currency)
}

/// An amount of a unit, such as `km/h`.
pub fn measure(amount: impl Display, unit: &str) -> Phrase<Thing> {
    Phrase::of("measure", amount.to_string()).with("unit", unit)
}

/// A date that displays as `2026-03-02`.
pub fn date(date: impl Display) -> Phrase<Thing> {
    Phrase::of("date", date.to_string())
}

/// A time of day that displays as `18:30` or `18:30:00`.
pub fn time(time: impl Display) -> Phrase<Thing> {
    Phrase::of("time", time.to_string())
}

impl<K: Argument> Phrase<K> {
    /// A preposition or a postposition, of one word or several.
    pub fn preposition(self, lemma: &str) -> Self {
        self.with("preposition", lemma)
    }

    /// A case that meaning or the verb chooses.
    pub fn case(self, case: binlin_core::values::Case) -> Self {
        self.case_named(case.pair().1)
    }

    /// A case by its name in Universal Dependencies, such as `Ine`.
    pub fn case_named(self, case: &str) -> Self {
        self.with("case", case)
    }

    /// This phrase and another.
    pub fn and(self, other: Phrase<impl Argument>) -> Phrase<List<Thing>> {
        self.join("and", other.json)
    }

    /// This phrase or another.
    pub fn or(self, other: Phrase<impl Argument>) -> Phrase<List<Thing>> {
        self.join("or", other.json)
    }
}

macro_rules! number_and_gender {
    () => {
        switches! {
            /// More than one.
            plural: "plural" = true,
            /// Who is meant is male, or the word is masculine.
            masculine: "gender" = "masculine",
            /// Who is meant is female, or the word is feminine.
            feminine: "gender" = "feminine",
            /// The word is neuter.
            neuter: "gender" = "neuter",
        }
    };
}

impl Phrase<Person> {
    number_and_gender!();

    switches! {
        /// The polite form of address. It is still one person, unless it is plural.
        polite: "polite" = true,
        /// It stands for the subject: *himself*, or as a possessor Czech *svůj*.
        reflexive: "reflexive" = true,
    }
}

impl<K: Named> Phrase<K> {
    number_and_gender!();

    switches! {
        /// *The*, in a language that has articles.
        definite: "article" = "definite",
        /// *A*, in a language that has articles.
        indefinite: "article" = "indefinite",
        /// *This*.
        this: "article" = "this",
        /// *That*.
        that: "article" = "that",
        /// *No*, with the negation that the language needs.
        no: "article" = "no",
        /// *Which*. The clause becomes a question.
        which: "article" = "which",
        /// *How many*. The clause becomes a question.
        how_many: "article" = "how-many",
        /// *How much*. The clause becomes a question.
        how_much: "article" = "how-much",
        /// *All*.
        all: "article" = "all",
        /// *Every*.
        every: "article" = "every",
        /// *Some*.
        some: "article" = "some",
        /// *Another*.
        another: "article" = "another",
    }

    /// Whose it is.
    pub fn possessor(self, phrase: Phrase<impl Argument>) -> Self {
        self.with("possessor", phrase.json)
    }

    /// Adds an adjective. Those on one side of the noun keep their order.
    pub fn adjective(self, lemma: &str) -> Self {
        self.described_as(adjective(lemma))
    }

    /// Adds an adjective with a degree or an adverb, or a list of adjectives.
    pub fn described_as(self, phrase: Phrase<impl Attribute>) -> Self {
        self.push("adjectives", phrase.json)
    }

    /// Adds a phrase with a preposition or a case.
    pub fn modifier(self, phrase: Phrase<impl Modifier>) -> Self {
        self.push("modifiers", phrase.json)
    }

    /// A relative clause whose subject this is: *the player who won*.
    pub fn subject_of(self, clause: Phrase<Clause>) -> Self {
        self.with("relative", clause.with("gap", "subject").json)
    }

    /// A relative clause whose object this is: *the shoes that you ordered*.
    pub fn object_of(self, clause: Phrase<Clause>) -> Self {
        self.with("relative", clause.with("gap", "object").json)
    }

    /// Phrases with the same key are one thing, whose later mentions become pronouns where that is clear.
    pub fn referent(self, key: impl Display) -> Self {
        self.with("ref", key.to_string())
    }
}

impl Phrase<Noun> {
    /// How many: a number, or a string of digits with a point. It settles the noun's number and case.
    pub fn count(self, count: impl Display) -> Self {
        self.with("count", count.to_string())
    }

    /// Which in order, from 1.
    pub fn ordinal(self, position: impl Display) -> Self {
        self.with("ordinal", position.to_string())
    }

    /// A noun that qualifies this one, as in *coffee cup*.
    pub fn compound(self, phrase: Phrase<impl Named>) -> Self {
        self.with("compound", phrase.json)
    }

    /// Untouched text that names the noun, as in *gate 12*.
    pub fn label(self, label: impl Display) -> Self {
        self.with("label", label.to_string())
    }

    switches! {
        /// Spells the count or the ordinal out.
        in_words: "words" = true,
    }
}

macro_rules! degrees {
    () => {
        switches! {
            /// *More*.
            comparative: "degree" = "comparative",
            /// *Most*.
            superlative: "degree" = "superlative",
        }

        /// The comparative, with what it is compared with.
        pub fn than(self, phrase: Phrase<impl Argument>) -> Self {
            self.with("than", phrase.json)
        }
    };
}

impl Phrase<Adverb> {
    degrees!();
}

impl Phrase<Adjective> {
    degrees!();

    switches! {
        /// Puts it before its noun.
        before: "side" = "before",
        /// Puts it after its noun.
        after: "side" = "after",
    }

    /// An adverb that modifies it, such as *very*.
    pub fn adverb(self, lemma: &str) -> Self {
        self.with("adverb", lemma)
    }
}
