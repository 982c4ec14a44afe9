//! A clause: a verb with its switches as notes, and a dependent for each role.

use binlin_core::{Upos, casing};

use super::draft::{BLANK, FRONTED};
use super::referents::Referent;
use super::{Context, Lowerer};
use crate::keys::{CLAUSE, PERSON};
use crate::part::Part;
use crate::{Error, ErrorKind};

/// The lists of verbs that need no subject, and of those whose infinitive keeps its question word.
const WEATHER_VERBS: &str = "weather_verbs";
const KNOWING_VERBS: &str = "knowing_verbs";
const SWITCHES: [&str; 6] = ["perfect", "progressive", "passive", "negated", "reflexive", "exclaim"];

/// The key of the phrase that the verb agrees with.
pub(super) fn subject_key(clause: Part) -> &'static str {
    if clause.has("exists") {
        "exists"
    } else if clause.is_on("passive") {
        "object"
    } else {
        "subject"
    }
}

impl<'p> Lowerer<'_, 'p> {
    fn has_verb_in(&self, clause: Part, list: &str) -> bool {
        clause.text("verb").is_some_and(|verb| self.lowering.grammar.lists_word(list, &casing::lookup_form(verb)))
    }

    /// Whether a dependent clause borrows its subject and its tense from the clause above.
    fn is_infinitive(&self, clause: Part, role: &str) -> bool {
        let is_subject = |child: Part| child.text("deprel").is_some_and(|own| own.to_lowercase().starts_with("nsubj"));
        let is_finite = clause.has("mood")
            || clause.parts("children").any(is_subject)
            || clause.text("tense").is_some_and(|tense| tense != "present" || role == "modifier")
            || (role == "modifier" && self.has_verb_in(clause, WEATHER_VERBS));
        matches!(role, "complement" | "modifier") && !clause.has(subject_key(clause)) && !is_finite
    }

    pub(super) fn clause(&mut self, clause: Part<'p>, mut context: Context<'p>) -> Result<usize, Error> {
        let (kind, _) = clause.head();
        let first = context.list.map_or(clause, |list| list.members()[0]);
        let has_subject = clause.has(subject_key(clause));
        let is_infinitive = self.is_infinitive(first, context.role) && !has_subject;
        let (mood, gap) = (clause.text("mood").unwrap_or("indicative"), clause.text("gap"));
        let verb = self.draft.push(clause.text("verb").unwrap_or(BLANK), Upos::Verb, context.place).index;
        let mut word = self.draft.word(verb);
        word.note("kind", kind).note("clause", context.role).note("mood", mood).note_if("infinitive", is_infinitive);
        word.note("tense", clause.text("tense").unwrap_or("present")).note_some("modal", clause.text("modal"));
        word.note_some("state", clause.0["state"].as_bool().map(|is_state| ["no", "yes"][usize::from(is_state)]));
        SWITCHES.iter().for_each(|key| _ = word.note_if(key, clause.is_on(key)));
        word.note_some("gapped", gap);

        context.is_commanded = mood == "imperative" || (is_infinitive && context.is_commanded);
        context.is_in_subject = false;
        let is_borrowed = is_infinitive || context.is_conjunct;
        context.subject = match gap == Some(subject_key(clause)) {
            true => context.antecedent,
            false => clause.part(subject_key(clause)).or(context.understood.filter(|_| is_borrowed)),
        };
        let subject_relation = if clause.is_on("passive") { "nsubj:pass" } else { "nsubj" };
        if !has_subject && gap != Some(subject_key(clause)) && (is_borrowed || mood == "imperative") {
            let unnamed =
                if context.is_commanded { Some(Referent::hearer()) } else { is_infinitive.then(Referent::anyone) };
            if let Some(referent) = context.subject.map(|subject| self.referent(subject)).or(unnamed) {
                let word = self.pronoun(&referent, context.below(verb, subject_relation, "subject").place);
                self.draft.word(word).note("role", subject_key(clause)).note("silent", "yes");
            }
        }

        let asked_before = std::mem::take(&mut self.asks);
        let mut dependents = self.arguments_and_modifiers(clause, verb, context)?;
        if let Some(complement) = clause.part("complement") {
            let relation = if self.is_infinitive(complement.members()[0], "complement") { "xcomp" } else { "ccomp" };
            let controller = clause.part("recipient").or(clause.part("object")).or(context.subject);
            let is_known = self.has_verb_in(clause, KNOWING_VERBS);
            let below = Context { understood: controller, is_known, ..context.below(verb, relation, "complement") };
            dependents.push((complement, self.phrase(complement, "complement", below)?));
        }
        self.front(&dependents, context);

        // A complement keeps its question word, unless it is an infinitive: "What do you want to order?"
        let asks_yes_or_no = clause.is_on("question") || context.list.is_some_and(|list| list.is_on("question"));
        let is_indirect = context.role == "complement" && (!is_infinitive || asks_yes_or_no || context.is_known);
        if self.asks && !is_infinitive && matches!(context.role, "relative" | "modifier") {
            let problem = "a question word cannot stand in a relative or an adverbial clause; ask in the main clause";
            return Err(Error::new(ErrorKind::Conflict, self.draft.path(context.place.phrase, ""), problem));
        }
        let by_word = self.asks && (is_indirect || context.role == "main");
        self.draft.word(verb).note_some("question", by_word.then_some("word").or(asks_yes_or_no.then_some("yes-no")));
        self.asks = asked_before || (self.asks && !is_indirect);
        Ok(verb)
    }

    /// A finite clause in front is added first, so that it has the noun and the main clause has the pronoun.
    fn arguments_and_modifiers(
        &mut self,
        clause: Part<'p>,
        verb: usize,
        context: Context<'p>,
    ) -> Result<Vec<(Part<'p>, usize)>, Error> {
        let mut leading = Vec::new();
        for (index, own) in clause.parts("modifiers").enumerate() {
            let leads = own.is_on("front") && own.holds(CLAUSE) && !self.is_infinitive(own.members()[0], "modifier");
            leading.push(leads.then(|| self.modifier(clause, (index, own), verb, context)).transpose()?);
        }
        let mut added = self.arguments(clause, verb, context)?;
        for ((index, own), word) in clause.parts("modifiers").enumerate().zip(leading) {
            added.push((own, word.map_or_else(|| self.modifier(clause, (index, own), verb, context), Ok)?));
        }
        Ok(added)
    }

    fn arguments(
        &mut self,
        clause: Part<'p>,
        verb: usize,
        context: Context<'p>,
    ) -> Result<Vec<(Part<'p>, usize)>, Error> {
        let [subject, object] = if clause.is_on("passive") { ["obl:agent", "nsubj:pass"] } else { ["nsubj", "obj"] };
        let mut roles = [
            ("subject", subject, "subject"),
            ("exists", "nsubj", "subject"),
            ("be", "xcomp", "predicate"),
            ("object", object, "object"),
            ("recipient", "iobj", "recipient"),
        ];
        // What comes first is named first, so that it is the later mention that becomes a pronoun.
        roles.sort_by_key(|(key, ..)| *key != subject_key(clause));
        let mut added = Vec::new();
        for (key, relation, role) in roles {
            if let Some(part) = clause.part(key) {
                let word = self.phrase(part, key, context.below(verb, relation, role))?;
                let is_addressed = key == "subject" && part.is(PERSON) && clause.text("mood") == Some("imperative");
                self.draft.word(word).note_if("silent", is_addressed);
                added.push((part, word));
            } else if clause.text("gap") == Some(key) {
                let referent = context.antecedent.map_or_else(Referent::anyone, |noun| self.referent(noun));
                let mut word = self.draft.add(verb, relation, role, BLANK, Upos::Pron);
                referent.describe(word.note("kind", "relative"));
            }
        }
        if let Some(particle) = clause.text("particle") {
            self.draft.add(verb, "compound:prt", "particle", particle, Upos::Adp);
        }
        if clause.is_on("reflexive") {
            let word = self.pronoun(&self.subject_of(context), context.below(verb, "expl:pv", "").place);
            self.draft.word(word).note("role", "reflexive").note("reflexive", "yes");
        }
        Ok(added)
    }

    fn subject_of(&self, context: Context<'p>) -> Referent {
        let unnamed = if context.is_commanded { Referent::hearer } else { Referent::anyone };
        context.subject.map_or_else(unnamed, |subject| self.referent(subject))
    }

    /// Puts the phrases that ask for it first, in their order.
    fn front(&mut self, dependents: &[(Part<'p>, usize)], context: Context<'p>) {
        let fronted: Vec<_> = dependents.iter().filter(|(part, _)| part.is_on("front")).collect();
        for (order, (_, word)) in fronted.iter().enumerate() {
            let mut word = self.draft.word(*word);
            word.note("front", "yes").note("side", "before").in_order(FRONTED, order);
            // In a dependent clause, the conjunction or the relative pronoun is the first.
            word.note_some("edge", (order == 0 && context.role == "main").then_some("first"));
        }
        let is_subject = |part: Part| context.subject.is_some_and(|subject| subject.is_same(part));
        let subject = dependents.iter().find(|(part, _)| is_subject(*part) && !part.is_on("front"));
        if let Some(&(_, subject)) = subject.filter(|_| !fronted.is_empty()) {
            self.draft.word(subject).in_order(FRONTED, fronted.len());
        }
    }
}
