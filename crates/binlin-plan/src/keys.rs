//! Every key of a plan: where it may stand, and what it takes. The checks and the schema both come from this.

/// Kinds of phrase, a bit each.
pub(crate) type Kinds = u32;

pub(crate) const VERB: Kinds = 1;
pub(crate) const BE: Kinds = 1 << 1;
pub(crate) const EXISTS: Kinds = 1 << 2;
pub(crate) const NOUN: Kinds = 1 << 3;
pub(crate) const NAME: Kinds = 1 << 4;
pub(crate) const TEXT: Kinds = 1 << 5;
pub(crate) const PERSON: Kinds = 1 << 6;
pub(crate) const PRONOUN: Kinds = 1 << 7;
pub(crate) const ASK: Kinds = 1 << 8;
pub(crate) const NUMBER: Kinds = 1 << 9;
pub(crate) const PERCENT: Kinds = 1 << 10;
pub(crate) const MONEY: Kinds = 1 << 11;
pub(crate) const MEASURE: Kinds = 1 << 12;
pub(crate) const DATE: Kinds = 1 << 13;
pub(crate) const TIME: Kinds = 1 << 14;
pub(crate) const ADJECTIVE: Kinds = 1 << 15;
pub(crate) const ADVERB: Kinds = 1 << 16;
pub(crate) const AND: Kinds = 1 << 17;
pub(crate) const OR: Kinds = 1 << 18;
pub(crate) const BUT: Kinds = 1 << 19;
pub(crate) const PARAGRAPH: Kinds = 1 << 20;
pub(crate) const TREE: Kinds = 1 << 21;

pub(crate) const CLAUSE: Kinds = VERB | BE | EXISTS;
pub(crate) const LIST: Kinds = AND | OR | BUT;
pub(crate) const VALUE: Kinds = NUMBER | PERCENT | MONEY | MEASURE | DATE | TIME;
const NAMED: Kinds = NOUN | NAME | TEXT;
pub(crate) const NOMINAL: Kinds = NAMED | PERSON | PRONOUN | ASK | VALUE;
pub(crate) const PHRASE: Kinds = CLAUSE | NOMINAL | ADJECTIVE | ADVERB;

/// What a key takes. Wherever a phrase may stand, so may a tree, or a list of such phrases.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Shape {
    Switch,
    Lemma,
    /// Text that is kept byte for byte, or a number.
    Text,
    Choice(&'static [&'static str]),
    Whole {
        least: u64,
        most: u64,
    },
    Decimal,
    Phrase(Kinds),
    /// A phrase, or a lemma that stands for the phrase with it under this key.
    Short(&'static str, Kinds),
    Many(&'static Shape),
    /// Phrases of the kinds that the list itself may be.
    Items,
}

#[derive(Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    /// The kinds of phrase that may have it.
    pub on: Kinds,
    pub shape: Shape,
    pub about: &'static str,
}

const fn key(name: &'static str, on: Kinds, shape: Shape, about: &'static str) -> Key {
    Key { name, on, shape, about }
}

use Shape::{Choice, Decimal, Items, Lemma, Many, Phrase, Short, Switch, Text, Whole};

const ARTICLES: &[&str] = &[
    "definite",
    "indefinite",
    "this",
    "that",
    "no",
    "which",
    "how-many",
    "how-much",
    "all",
    "every",
    "some",
    "another",
];
const CASES: &[&str] = &[
    "Nom", "Acc", "Gen", "Dat", "Ins", "Loc", "Voc", "Par", "Ess", "Tra", "Ine", "Ela", "Ill", "Ade", "Abl", "All",
    "Abe", "Com", "Abs", "Erg", "Ben", "Cau", "Cmp", "Del", "Dis", "Equ", "Lat", "Per", "Sbl", "Sub", "Sup", "Tem",
    "Ter",
];
const PRONOUNS: &[&str] = &["someone", "something", "nobody", "nothing", "everyone", "everything"];

/// The keys that make a phrase what it is. Each is on its own kind alone.
#[rustfmt::skip]
pub(crate) const HEADS: &[Key] = &[
    key("verb", VERB, Lemma, "A clause with this verb"),
    key("be", BE, Short("adjective", NOMINAL | ADJECTIVE | ADVERB), "A clause with this predicate"),
    key("exists", EXISTS, Phrase(NOMINAL), "A clause that says that there is this"),
    key("noun", NOUN, Lemma, "A common noun"),
    key("name", NAME, Lemma, "A name of one word or several, declined where the language declines names"),
    key("text", TEXT, Text, "Text that appears byte for byte"),
    key("person", PERSON, Whole { least: 1, most: 3 }, "A personal pronoun"),
    key("pronoun", PRONOUN, Choice(PRONOUNS), "An indefinite pronoun"),
    key("ask", ASK, Choice(&["who", "what", "where", "when", "why", "how"]), "The question word for this role"),
    key("number", NUMBER, Decimal, "A number"),
    key("percent", PERCENT, Decimal, "A percentage"),
    key("money", MONEY, Decimal, "An amount of a currency"),
    key("measure", MEASURE, Decimal, "An amount of a unit"),
    key("date", DATE, Lemma, "A date, as 2026-03-02"),
    key("time", TIME, Lemma, "A time of day, as 18:30"),
    key("adjective", ADJECTIVE, Lemma, "An adjective"),
    key("adverb", ADVERB, Lemma, "An adverb"),
    key("and", AND, Items, "A list, kept in order"),
    key("or", OR, Items, "A choice, kept in order"),
    key("but", BUT, Items, "A contrast, kept in order"),
    key("sentences", PARAGRAPH, Many(&Phrase(PHRASE)), "A paragraph"),
];

#[rustfmt::skip]
pub(crate) const OTHERS: &[Key] = &[
    key("particle", VERB, Lemma, "The verb's particle"),
    key("reflexive", VERB | PERSON, Switch, "The verb is reflexive, or the pronoun stands for the subject"),
    key("subject", VERB | BE, Phrase(NOMINAL), "Who acts, also in the passive"),
    key("object", VERB, Phrase(NOMINAL), "What is acted on, also in the passive"),
    key("recipient", VERB | BE, Phrase(NOMINAL), "To whom"),
    key("complement", VERB | BE, Phrase(CLAUSE), "A that-clause, an indirect question or, without a subject, an infinitive"),
    key("modifiers", CLAUSE | NAMED | PRONOUN | VALUE | ADJECTIVE, Many(&Short("adverb", NOMINAL | ADVERB | CLAUSE)), "Kept in order"),
    key("conjunction", CLAUSE | LIST, Lemma, "The word that opens a dependent clause"),
    key("tense", CLAUSE, Choice(&["present", "past", "future"]), "The tense"),
    key("mood", CLAUSE, Choice(&["indicative", "imperative", "conditional", "subjunctive"]), "The mood"),
    key("perfect", CLAUSE, Switch, "The perfect"),
    key("progressive", CLAUSE, Switch, "The progressive"),
    key("passive", VERB, Switch, "The passive, whose agent is the subject"),
    key("negated", CLAUSE, Switch, "Negation"),
    key("question", CLAUSE | LIST, Switch, "Asks yes or no"),
    key("exclaim", CLAUSE | LIST, Switch, "Ends the sentence with an exclamation mark"),
    key("modal", CLAUSE, Choice(&["can", "must", "should", "may"]), "A modal, in the language's own word"),
    key("state", BE, Switch, "Whether the predicate is a state, where the language has two copulas"),
    key("gap", CLAUSE, Choice(&["subject", "object"]), "The role of the noun in its relative clause"),
    key("plural", NAMED | PERSON, Switch, "More than one"),
    key("gender", NAMED | PERSON, Choice(&["masculine", "feminine", "neuter"]), "The gender of who or what is meant"),
    key("polite", PERSON, Switch, "The polite form of address"),
    key("count", NOUN, Decimal, "How many; it settles number and case"),
    key("ordinal", NOUN, Whole { least: 1, most: u64::MAX }, "Which in order"),
    key("words", NOUN | NUMBER, Switch, "Spells the number out"),
    key("article", NAMED | VALUE, Choice(ARTICLES), "The article or the like"),
    key("possessor", NAMED, Phrase(NOMINAL), "Whose"),
    key("adjectives", NAMED | PRONOUN, Many(&Short("adjective", ADJECTIVE)), "Those on one side keep their order"),
    key("compound", NOUN, Short("noun", NAMED | VALUE), "A noun that qualifies this one"),
    key("label", NOUN, Text, "Untouched text that names the noun"),
    key("relative", NAMED | PRONOUN | PERSON | VALUE, Phrase(CLAUSE), "A relative clause, with a gap"),
    key("preposition", NOMINAL | LIST | ADJECTIVE | ADVERB, Lemma, "One word or several"),
    key("case", NOMINAL | LIST | ADJECTIVE, Choice(CASES), "A case that meaning or the verb chooses"),
    key("ref", NAMED | LIST, Text, "Phrases with the same value are one thing"),
    key("degree", ADJECTIVE | ADVERB, Choice(&["comparative", "superlative"]), "The degree"),
    key("adverb", ADJECTIVE, Lemma, "An adverb that modifies the adjective"),
    key("than", ADJECTIVE | ADVERB, Phrase(NOMINAL | ADVERB), "What it is compared with"),
    key("side", ADJECTIVE, Choice(&["before", "after"]), "The side of the noun"),
    key("currency", MONEY, Lemma, "An ISO 4217 code, such as EUR"),
    key("unit", MEASURE, Lemma, "A unit's symbol, such as km/h"),
    key("limit", AND | OR, Whole { least: 1, most: u64::MAX }, "Names this many items, and counts the others"),
    key("front", PHRASE | LIST, Switch, "Puts the phrase first in its clause"),
    key("id", PHRASE | LIST, Text, "A name by which the result gives the span of the phrase"),
];

/// A key, and another that it cannot do without.
pub(crate) const NEEDS: [(&str, &str); 2] = [("money", "currency"), ("measure", "unit")];

pub(crate) fn all() -> impl Iterator<Item = &'static Key> + Clone {
    HEADS.iter().chain(OTHERS)
}

/// The keys that say what an object is. An adverb beside an adjective only modifies it.
pub(crate) fn heads(has: impl Fn(&str) -> bool) -> impl Iterator<Item = &'static Key> {
    HEADS.iter().filter(move |key| has(key.name) && !(key.on == ADVERB && has("adjective")))
}

/// The keys that make phrases of these kinds, for a message.
pub(crate) fn names(kinds: Kinds) -> String {
    let names: Vec<_> = HEADS.iter().filter(|key| key.on & kinds != 0).map(|key| format!("`{}`", key.name)).collect();
    names.join(", ")
}
