use super::kind::{Argument, Clausal, Clause, Modifier, Predicate};
use super::{Phrase, switches};

/// A clause with this verb.
pub fn verb(lemma: &str) -> Phrase<Clause> {
    Phrase::of("verb", lemma)
}

/// A clause that says what its subject is.
pub fn be(predicate: Phrase<impl Predicate>) -> Phrase<Clause> {
    Phrase::of("be", predicate.json)
}

/// A clause that says that there is something.
pub fn exists(thing: Phrase<impl Argument>) -> Phrase<Clause> {
    Phrase::of("exists", thing.json)
}

impl Phrase<Clause> {
    /// Who acts. In the passive it becomes the agent.
    pub fn subject(self, phrase: Phrase<impl Argument>) -> Self {
        self.with("subject", phrase.json)
    }

    /// What is acted on, also in the passive.
    pub fn object(self, phrase: Phrase<impl Argument>) -> Self {
        self.with("object", phrase.json)
    }

    /// To whom. The grammar adds the preposition or the case.
    pub fn recipient(self, phrase: Phrase<impl Argument>) -> Self {
        self.with("recipient", phrase.json)
    }

    /// A *that*-clause, an indirect question or, if it has no subject, an infinitive.
    pub fn complement(self, clause: Phrase<impl Clausal>) -> Self {
        self.with("complement", clause.json)
    }

    /// Adds an adverb, a noun phrase or a clause. Modifiers keep their order.
    pub fn modifier(self, phrase: Phrase<impl Modifier>) -> Self {
        self.push("modifiers", phrase.json)
    }

    /// Adds an adverb.
    pub fn adverb(self, lemma: &str) -> Self {
        self.modifier(super::adverb(lemma))
    }

    /// Adds a noun phrase with this preposition.
    pub fn with_preposition(self, preposition: &str, phrase: Phrase<impl Argument>) -> Self {
        self.push("modifiers", phrase.preposition(preposition).json)
    }

    /// The verb's particle, as in *give up*.
    pub fn particle(self, lemma: &str) -> Self {
        self.with("particle", lemma)
    }

    /// The word that opens this clause inside another, such as *because*.
    pub fn conjunction(self, lemma: &str) -> Self {
        self.with("conjunction", lemma)
    }

    /// Whether the predicate is a state, where the language has two copulas, as *estar* and *ser*.
    pub fn state(self, is_state: bool) -> Self {
        self.with("state", is_state)
    }

    switches! {
        /// The everyday past of a finished event.
        past: "tense" = "past",
        /// The future.
        future: "tense" = "future",
        /// A command. Its subject is by default the familiar singular.
        imperative: "mood" = "imperative",
        /// *Would*.
        conditional: "mood" = "conditional",
        /// The subjunctive. Only Spanish and Portuguese infer it, after conjunctions that allow nothing else.
        subjunctive: "mood" = "subjunctive",
        /// *Has done*.
        perfect: "perfect" = true,
        /// *Is doing*.
        progressive: "progressive" = true,
        /// *Is done*.
        passive: "passive" = true,
        /// *Does not*.
        negated: "negated" = true,
        /// Asks yes or no.
        question: "question" = true,
        /// Ends the sentence with an exclamation mark.
        exclaim: "exclaim" = true,
        /// A reflexive verb, as French *se connecter*.
        reflexive: "reflexive" = true,
        /// Ability, in the language's own word.
        can: "modal" = "can",
        /// Necessity. Negated, it forbids.
        must: "modal" = "must",
        /// Advice or expectation.
        should: "modal" = "should",
        /// Permission or possibility.
        may: "modal" = "may",
    }
}
