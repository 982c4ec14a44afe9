//! Who or what a phrase stands for, and when a pronoun may stand for it in turn.

use binlin_core::{Upos, casing};
use serde_json::Value;

use super::draft::{BLANK, Entry, Place};
use super::{Context, Lowerer};
use crate::keys::{AND, LIST, NAME, NOUN, PERSON, TEXT};
use crate::part::Part;

/// The list of nouns for people.
const PERSONS: &str = "persons";

/// What a pronoun must agree with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Referent {
    person: u64,
    is_plural: bool,
    is_polite: bool,
    is_animate: bool,
    gender: Option<String>,
    animacy: Option<String>,
}

impl Referent {
    pub fn anyone() -> Self {
        Self { person: 3, is_plural: false, is_polite: false, is_animate: false, gender: None, animacy: None }
    }

    pub fn hearer() -> Self {
        Self { person: 2, is_animate: true, ..Self::anyone() }
    }

    pub fn describe(&self, word: &mut Entry) {
        word.feature("Number", if self.is_plural { "Plur" } else { "Sing" });
        word.feature_some("Gender", self.gender.as_deref()).feature_some("Animacy", self.animacy.as_deref());
        word.note_if("polite", self.is_polite).note_if("animate", self.is_animate);
    }

    fn has_pronoun_of(&self, other: &Self, is_gendered: bool) -> bool {
        let is_told_by_gender = is_gendered && !self.is_plural && self.gender.is_some() && other.gender.is_some();
        let is_alike =
            if is_told_by_gender { self.gender == other.gender } else { self.is_animate == other.is_animate };
        self.is_plural == other.is_plural && (is_alike || (self.is_plural && is_gendered))
    }
}

#[derive(Debug)]
struct Mention<'p> {
    part: Part<'p>,
    sentence: usize,
}

/// What has been mentioned so far.
#[derive(Debug, Default)]
pub(super) struct Discourse<'p> {
    has_referents: bool,
    sentence: usize,
    mentions: Vec<Mention<'p>>,
}

fn has_referents(value: &Value) -> bool {
    match value {
        Value::Object(object) => object.contains_key("ref") || object.values().any(has_referents),
        Value::Array(items) => items.iter().any(has_referents),
        _ => false,
    }
}

impl Discourse<'_> {
    pub fn of(plan: Part) -> Self {
        Self { has_referents: has_referents(plan.0), ..Self::default() }
    }

    pub fn next_sentence(&mut self) {
        self.sentence += 1;
    }
}

pub(super) fn gender(part: Part) -> Option<&'static str> {
    Some(match part.text("gender")? {
        "masculine" => "Masc",
        "feminine" => "Fem",
        _ => "Neut",
    })
}

fn corefer(one: Part, other: Part) -> bool {
    one.text("ref").is_some_and(|own| other.text("ref") == Some(own))
}

impl<'p> Lowerer<'_, 'p> {
    pub(super) fn is_animate(&self, part: Part) -> bool {
        let is_person = |noun| self.lowering.grammar.lists_word(PERSONS, &casing::lookup_form(noun));
        let has_sex = matches!(gender(part), Some("Masc" | "Fem"));
        match part.text("pronoun").or(part.text("ask")) {
            Some(word) => matches!(word, "someone" | "nobody" | "everyone" | "who"),
            None if part.is(PERSON) => gender(part) != Some("Neut"),
            None => has_sex || part.text("noun").is_some_and(is_person),
        }
    }

    pub(super) fn referent(&self, part: Part) -> Referent {
        let members = part.members();
        if members.len() > 1 && part.is(AND) {
            let all: Vec<_> = members.into_iter().map(|member| self.referent(member)).collect();
            let shared = all[0].gender.clone().filter(|_| all.iter().all(|own| own.gender == all[0].gender));
            return Referent {
                person: all.iter().map(|own| own.person).min().unwrap_or(3),
                is_plural: true,
                is_polite: all.iter().any(|own| own.is_polite),
                is_animate: all.iter().any(|own| own.is_animate),
                gender: shared.or_else(|| all.iter().any(|own| own.gender.is_some()).then(|| "Masc".to_owned())),
                animacy: all.iter().find_map(|own| own.animacy.clone()),
            };
        }
        let part = members.last().copied().unwrap_or(part);
        let lexical = part.text("noun").map(self.lowering.nouns).unwrap_or_default();
        let is_many = matches!(part.text("article"), Some("how-many" | "all"));
        let is_plural = part.is_on("plural") || is_many || lexical.get("Number") == Some("Plur");
        Referent {
            person: part.whole("person").unwrap_or(3),
            is_plural: part.text("count").map_or(is_plural, |count| self.values.class(count) != "one"),
            is_polite: part.is_on("polite"),
            is_animate: self.is_animate(part) || lexical.get("Animacy") == Some("Anim"),
            gender: gender(part).or(lexical.get("Gender")).map(str::to_owned),
            animacy: lexical.get("Animacy").map(str::to_owned),
        }
    }

    pub(super) fn pronoun(&mut self, referent: &Referent, place: Place) -> usize {
        let mut word = self.draft.push(BLANK, Upos::Pron, place);
        referent.describe(word.note("kind", "person").feature("Person", &referent.person.to_string()));
        word.index
    }

    /// Marks a pronoun that stands for the subject of its clause.
    fn bind(&mut self, word: usize, context: Context) {
        self.draft.word(word).note(if context.role == "possessor" { "own" } else { "reflexive" }, "yes");
    }

    pub(super) fn personal_pronoun(&mut self, part: Part<'p>, context: Context<'p>) -> usize {
        let mut referent = self.referent(part);
        let is_reflexive = part.is_on("reflexive");
        let subject = context.subject.filter(|subject| !subject.members().iter().any(|own| own.is_same(part)));
        let subject = subject.filter(|subject| is_reflexive || subject.holds(PERSON)).map(|own| self.referent(own));
        let is_subject =
            |subject: &Referent| (subject.person, subject.is_plural) == (referent.person, referent.is_plural);
        let is_addressed = context.subject.is_none() && context.is_commanded && referent.person == 2;
        let is_bound =
            is_reflexive || is_addressed || (referent.person < 3 && subject.as_ref().is_some_and(is_subject));
        if let Some(subject) = subject.filter(|subject| is_bound && subject.person == referent.person) {
            referent.is_plural |= subject.is_plural;
            referent.is_polite |= subject.is_polite;
            (referent.gender, referent.is_animate) =
                (referent.gender.or(subject.gender), subject.is_animate || part.has("gender") && referent.is_animate);
        }
        let word = self.pronoun(&referent, context.place);
        // A possessor inside the subject, as in "my brother and I", is not bound by it.
        if is_bound && !context.is_in_subject && context.role != "predicate" && context.role != "than" {
            self.bind(word, context);
        }
        word
    }

    pub(super) fn mention(&mut self, part: Part<'p>) {
        if self.discourse.has_referents && (part.is(NOUN | NAME) || part.has("ref")) {
            self.discourse.mentions.push(Mention { part, sentence: self.discourse.sentence });
        }
    }

    pub(super) fn is_known(&self, part: Part) -> bool {
        part.has("ref") && self.discourse.mentions.iter().any(|mention| corefer(mention.part, part))
    }

    /// Adds a pronoun for a phrase that was mentioned just before, unless it could stand for another.
    pub(super) fn later_mention(&mut self, part: Part<'p>, context: Context<'p>) -> Option<usize> {
        let mentions = &self.discourse.mentions;
        let first = part.has("ref").then(|| mentions.iter().find(|mention| corefer(mention.part, part)))??.part;
        let referent = self.referent(first);
        let is_gendered = self.lowering.grammar.settings().gendered_pronouns;
        // Nothing tells "he" from "she" or "it".
        let is_unnamed = first.is(NAME | TEXT) || referent.is_animate;
        if referent.gender.is_none() && !referent.is_plural && is_unnamed && (is_gendered || !referent.is_animate) {
            return None;
        }
        let is_bound = !context.is_in_subject && context.subject.is_some_and(|subject| corefer(subject, part));
        let recent = mentions.iter().rev().take_while(|mention| mention.sentence + 1 >= self.discourse.sentence);
        let is_rival = |&&Mention { part: other, .. }: &&Mention| {
            let is_local = context.subject.is_some_and(|subject| subject.is_same(other)) && context.role != "possessor";
            let is_prominent = other.has("ref") || !(other.has("preposition") || other.has("case"));
            let is_member = first.is(LIST) && first.members().iter().any(|member| member.is_same(other));
            !corefer(other, part)
                && !is_local
                && !is_member
                && is_prominent
                && self.referent(other).has_pronoun_of(&referent, is_gendered)
        };
        let is_clear =
            recent.clone().any(|mention| corefer(mention.part, part)) && !recent.clone().any(|own| is_rival(&own));
        // What is added to a later mention would be lost in a pronoun.
        let says_more = ["adjectives", "relative", "modifiers", "possessor", "count", "ordinal", "label"]
            .iter()
            .any(|key| part.has(key) && part.0[key] != first.0[key]);
        // A pronoun would lose the stress of a fronted phrase, and one for a thing can hardly stand in a list.
        let is_stressed = part.is_on("front") || (context.list.is_some() && !referent.is_animate);
        if context.role == "compound" || (!is_bound && (!is_clear || says_more || is_stressed)) {
            return None;
        }
        let word = self.pronoun(&referent, context.place);
        if is_bound {
            self.bind(word, context);
        }
        self.mention(part);
        Some(word)
    }
}
