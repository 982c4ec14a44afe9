//! Lowers a plan: first to a tree that is the same in every language, which the grammar's `plan.rules` then rewrite.

mod clause;
mod draft;
mod list;
mod noun_phrase;
mod referents;

use binlin_core::{Features, Tree, Upos};
use binlin_grammar::{Grammar, Phase};
use serde::Deserialize;

use self::draft::{Draft, Place};
use self::referents::Discourse;
use crate::keys::{ADJECTIVE, ADVERB, CLAUSE, LIST, PARAGRAPH, TREE};
use crate::part::Part;
use crate::values::Values;
use crate::{Error, ErrorKind, Plan};

/// One sentence of a plan, as a tree.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lowered {
    /// The tree, with every word.
    pub tree: Tree,
    /// The `id` of each phrase that has one, with the indices of its words.
    pub phrases: Vec<(String, Vec<usize>)>,
    /// The indices of the words that the plan gave as trees.
    pub given: Vec<usize>,
}

/// Lowers plans in one language.
#[derive(Clone, Copy)]
pub struct Lowering<'a> {
    grammar: &'a Grammar,
    oxford_comma: bool,
    nouns: &'a dyn Fn(&str) -> Features,
}

impl<'a> Lowering<'a> {
    /// By the rules of this grammar.
    pub fn new(grammar: &'a Grammar) -> Self {
        Self { grammar, oxford_comma: false, nouns: &|_| Features::new() }
    }

    /// With `true`, asks for a comma before the last of three or more items, in the languages that may have one.
    #[must_use]
    pub fn with_oxford_comma(self, oxford_comma: bool) -> Self {
        Self { oxford_comma, ..self }
    }

    /// With a source of each noun's own gender and animacy, which a pronoun that stands for it needs.
    #[must_use]
    pub fn with_nouns(self, nouns: &'a dyn Fn(&str) -> Features) -> Self {
        Self { nouns, ..self }
    }

    /// A tree for each sentence.
    pub fn lower(&self, plan: &Plan) -> Result<Vec<Lowered>, Error> {
        let top = Part(&plan.0);
        if !top.is(TREE) && !self.grammar.rules().iter().any(|rule| rule.phase() == Phase::Plan && !rule.is_common()) {
            let problem = format!("the grammar of `{}` has no plan.rules; give a tree", self.grammar.language());
            return Err(Error::new(ErrorKind::Unsayable, "", problem));
        }
        let mut lowerer = Lowerer {
            lowering: *self,
            values: Values::new(self.grammar),
            draft: Draft::default(),
            discourse: Discourse::of(top),
            asks: false,
        };
        match top.is(PARAGRAPH) {
            true => top
                .parts("sentences")
                .zip(0..)
                .map(|(own, index)| lowerer.sentence(own, &format!("sentences[{index}]")))
                .collect(),
            false => Ok(vec![lowerer.sentence(top, "")?]),
        }
    }
}

impl std::fmt::Debug for Lowering<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lowering")
            .field("grammar", self.grammar)
            .field("oxford_comma", &self.oxford_comma)
            .finish_non_exhaustive()
    }
}

/// Where a phrase stands, and what it needs to know of the phrases around it.
#[derive(Clone, Copy, Default)]
struct Context<'p> {
    place: Place,
    /// The role that the phrase has or, as an item of a list, shares.
    role: &'static str,
    /// The subject of the clause, spoken or understood.
    subject: Option<Part<'p>>,
    /// What a clause without a subject of its own is about.
    understood: Option<Part<'p>>,
    /// The noun of a relative clause.
    antecedent: Option<Part<'p>>,
    /// A list that the phrase is in, whose keys its items share.
    list: Option<Part<'p>>,
    is_conjunct: bool,
    /// Whether the phrase is the subject of its clause, or a part of it.
    is_in_subject: bool,
    /// Whether the clause is an imperative.
    is_commanded: bool,
    /// Whether the clause is the complement of a verb such as *know*.
    is_known: bool,
}

impl Context<'_> {
    /// That of a dependent of the word `head`.
    fn below(self, head: usize, relation: &'static str, role: &'static str) -> Self {
        let place = Place { head: Some(head), relation, ..self.place };
        let is_in_subject = self.is_in_subject || relation.starts_with("nsubj");
        Self {
            place,
            role,
            understood: self.subject,
            antecedent: None,
            list: None,
            is_conjunct: false,
            is_in_subject,
            is_known: false,
            ..self
        }
    }
}

struct Lowerer<'a, 'p> {
    lowering: Lowering<'a>,
    values: Values<'a>,
    draft: Draft,
    discourse: Discourse<'p>,
    /// Whether a question word has been met that no clause has yet claimed.
    asks: bool,
}

impl<'p> Lowerer<'_, 'p> {
    fn sentence(&mut self, part: Part<'p>, key: &str) -> Result<Lowered, Error> {
        self.discourse.next_sentence();
        self.asks = false;
        let context =
            Context { place: Place { relation: "root", ..Place::default() }, role: "main", ..Context::default() };
        let root = self.phrase(part, key, context)?;
        if part.holds(CLAUSE) {
            let is_on = |key| part.is_on(key) || part.members().iter().any(|clause| clause.is_on(key));
            let mark = if self.asks || is_on("question") {
                "?"
            } else if is_on("exclaim") {
                "!"
            } else {
                "."
            };
            let place = Place { head: Some(root), relation: "punct", phrase: Some(0) };
            self.draft.push(mark, Upos::Punct, place).note("role", "closing").note("edge", "last");
        } else if !part.is(TREE) {
            self.draft.is_fragment = true;
        }
        std::mem::take(&mut self.draft).finish(self.lowering.grammar)
    }

    /// Adds the words of any phrase, and returns its head. `key` leads to it from the phrase above.
    fn phrase(&mut self, part: Part<'p>, key: &str, mut context: Context<'p>) -> Result<usize, Error> {
        let id = part.text("id").filter(|_| !part.is(TREE));
        context.place.phrase = Some(self.draft.open(context.place.phrase, key, id, context.list.is_some()));
        let head = match part.head().1 {
            TREE => {
                let tree = Tree::deserialize(part.0);
                let tree = tree.map_err(|cause| self.error(context, "", cause.to_string()))?;
                self.draft.graft(tree, context.place)
            }
            kind if kind & LIST != 0 => self.list(part, context)?,
            kind if kind & CLAUSE != 0 => self.clause(part, context)?,
            ADJECTIVE | ADVERB => self.adjective(part, context)?,
            _ => self.noun_phrase(part, context)?,
        };
        let place = Place { head: Some(head), ..context.place };
        if let Some(preposition) = part.text("preposition") {
            self.draft.push(preposition, Upos::Adp, Place { relation: "case", ..place }).note("role", "preposition");
        }
        if let Some(conjunction) = part.text("conjunction") {
            self.draft.push(conjunction, Upos::Sconj, Place { relation: "mark", ..place }).note("role", "conjunction");
        }
        let mut word = self.draft.word(head);
        if let Some(case) = part.text("case").or(context.list.and_then(|list| list.text("case"))) {
            word.feature("Case", case);
        }
        match context.is_conjunct {
            true => word.note("role", "conjunct").note("shares", context.role),
            false => word.note("role", context.role),
        };
        Ok(head)
    }

    /// Adds the modifiers of a word in their order.
    fn modifiers(&mut self, part: Part<'p>, head: usize, context: Context<'p>) -> Result<(), Error> {
        part.parts("modifiers").enumerate().try_for_each(|own| self.modifier(part, own, head, context).map(drop))
    }

    /// Adds the modifier of `part` that has this index, and returns its head.
    fn modifier(
        &mut self,
        part: Part<'p>,
        (index, modifier): (usize, Part<'p>),
        head: usize,
        context: Context<'p>,
    ) -> Result<usize, Error> {
        let first = modifier.members()[0];
        let has_upos = |name: &str| first.text("upos").is_some_and(|upos| upos.eq_ignore_ascii_case(name));
        let is_adverb = first.is(ADVERB)
            || first.text("ask").is_some_and(|word| !["who", "what"].contains(&word))
            || has_upos("ADV");
        let of_noun = !part.is(CLAUSE | ADJECTIVE);
        let relation = match (first.is(CLAUSE) || has_upos("VERB"), is_adverb) {
            (true, _) => ["advcl", "acl"][usize::from(of_noun)],
            (false, true) => "advmod",
            (false, false) => ["obl", "nmod"][usize::from(of_noun)],
        };
        let asked_before = std::mem::take(&mut self.asks);
        let word = self.phrase(modifier, &format!("modifiers[{index}]"), context.below(head, relation, "modifier"))?;
        // A question phrase goes where the language puts it.
        if !self.asks {
            self.draft.word(word).in_order(draft::MODIFIERS, index);
        }
        self.asks |= asked_before;
        Ok(word)
    }

    fn error(&self, context: Context, key: &str, problem: String) -> Error {
        Error::new(ErrorKind::Unsayable, self.draft.path(context.place.phrase, key), problem)
    }
}
