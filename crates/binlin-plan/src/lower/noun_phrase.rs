//! Noun phrases, values and adjectives.

use binlin_core::Upos;

use super::draft::{ADJECTIVES, BLANK, Place};
use super::referents::gender;
use super::{Context, Lowerer};
use crate::Error;
use crate::keys::{ADVERB, VALUE};
use crate::part::Part;

impl<'p> Lowerer<'_, 'p> {
    pub(super) fn noun_phrase(&mut self, part: Part<'p>, context: Context<'p>) -> Result<usize, Error> {
        if let Some(pronoun) = self.later_mention(part, context) {
            return Ok(pronoun);
        }
        let head = self.head_word(part, context)?;
        let is_known = self.is_known(part);
        let article = part.text("article").map(|own| if own == "indefinite" && is_known { "definite" } else { own });
        self.asks |= part.has("ask") || matches!(article, Some("which" | "how-many" | "how-much"));
        let is_negative = article == Some("no") || matches!(part.text("pronoun"), Some("nobody" | "nothing"));
        let is_animate = self.is_animate(part);
        let mut word = self.draft.word(head);
        word.note("kind", part.head().0).note_some("article", article);
        word.note_if("negative", is_negative).note_if("animate", is_animate);

        if let Some(count) = part.text("count") {
            self.count(head, count, part.is_on("words"), context)?;
        }
        if let Some(ordinal) = part.whole("ordinal") {
            let place = context.below(head, "amod", "").place;
            let word = match part.is_on("words") {
                true => self.spelled("ordinal", ordinal, place, context)?,
                false => self.draft.push(&ordinal.to_string(), Upos::Adj, place).index,
            };
            self.draft.word(word).note("role", "ordinal").note("class", self.values.ordinal_class(ordinal));
        }
        if let Some(label) = part.text("label") {
            self.draft.add(head, "flat", "label", label, Upos::Propn).verbatim().following();
        }
        for (key, relation) in [("possessor", "nmod:poss"), ("compound", "compound")] {
            if let Some(own) = part.part(key) {
                self.phrase(own, key, context.below(head, relation, key))?;
            }
        }
        for (index, adjective) in part.parts("adjectives").enumerate() {
            let word =
                self.phrase(adjective, &format!("adjectives[{index}]"), context.below(head, "amod", "attribute"))?;
            self.draft.word(word).in_order(ADJECTIVES, index);
        }
        self.modifiers(part, head, context)?;
        self.mention(part);
        if let Some(relative) = part.part("relative") {
            let below =
                Context { antecedent: Some(part), understood: None, ..context.below(head, "acl:relcl", "relative") };
            self.phrase(relative, "relative", below)?;
        }
        Ok(head)
    }

    fn head_word(&mut self, part: Part<'p>, context: Context<'p>) -> Result<usize, Error> {
        let ((kind, _), place) = (part.head(), context.place);
        let text = part.text(kind).unwrap_or_default();
        let head = match kind {
            "person" => return Ok(self.personal_pronoun(part, context)),
            "noun" => self.draft.push(text, Upos::Noun, place).index,
            "text" => self.draft.push(text, Upos::Propn, place).verbatim().index,
            "name" => {
                let mut parts = text.split_whitespace();
                let first = self.draft.push(parts.next().unwrap_or(text), Upos::Propn, place).index;
                for later in parts {
                    self.draft
                        .add(first, "flat", "part", later, Upos::Propn)
                        .following()
                        .feature_some("Gender", gender(part));
                }
                first
            }
            "pronoun" => self.draft.push(BLANK, Upos::Pron, place).note(kind, text).index,
            "ask" if matches!(text, "who" | "what") => self.draft.push(BLANK, Upos::Pron, place).note(kind, text).index,
            "ask" => self.draft.push(BLANK, Upos::Adv, place).note(kind, text).index,
            "number" if part.is_on("words") => self.spelled("cardinal", text.parse().unwrap_or(0), place, context)?,
            _ => {
                let value = self.values.write(part).map_err(|problem| self.error(context, kind, problem))?;
                self.draft.push(&value, if kind == "number" { Upos::Num } else { Upos::Noun }, place).verbatim().index
            }
        };
        let class = (part.is(VALUE) && !matches!(kind, "date" | "time")).then(|| self.values.class(text));
        let is_plural = part.is_on("plural") && !part.has("count");
        let mut word = self.draft.word(head);
        word.note_some("class", class)
            .feature_some("Gender", gender(part))
            .feature_some("Number", is_plural.then_some("Plur"));
        Ok(head)
    }

    pub(super) fn count(
        &mut self,
        noun: usize,
        count: &str,
        in_words: bool,
        context: Context<'p>,
    ) -> Result<(), Error> {
        let place = context.below(noun, "nummod", "").place;
        let word = match count.parse() {
            Ok(count) if in_words => self.spelled("cardinal", count, place, context)?,
            _ => {
                let digits = self.values.number(count).map_err(|problem| self.error(context, "count", problem))?;
                self.draft.push(&digits, Upos::Num, place).index
            }
        };
        let class = self.values.class(count);
        self.draft.word(word).note("role", "count").note("class", class);
        self.draft.word(noun).note("class", class);
        Ok(())
    }

    /// A number in words. The last is the head, since it is the one that agrees.
    fn spelled(&mut self, set: &str, number: u64, place: Place, context: Context<'p>) -> Result<usize, Error> {
        let grammar = self.lowering.grammar;
        let text = grammar.numerals().spell(set, number).unwrap_or_default();
        let mut parts = text.split_whitespace().rev();
        let problem =
            || format!("the grammar of `{}` cannot spell {number} out; leave it in digits", grammar.language());
        let last = parts.next().ok_or_else(|| self.error(context, "words", problem()))?;
        let head = self
            .draft
            .push(last, if set == "ordinal" { Upos::Adj } else { Upos::Num }, place)
            .note("words", "yes")
            .index;
        for (part, rank) in parts.zip(1..) {
            self.draft.add(head, "compound", "part", part, Upos::Num).note("rank", &format!("-{rank}"));
        }
        Ok(head)
    }

    pub(super) fn adjective(&mut self, part: Part<'p>, context: Context<'p>) -> Result<usize, Error> {
        let (kind, _) = part.head();
        let upos = if part.is(ADVERB) { Upos::Adv } else { Upos::Adj };
        let degree = part.text("degree").or(part.has("than").then_some("comparative"));
        let mut word = self.draft.push(part.text(kind).unwrap_or_default(), upos, context.place);
        let head = word.note("kind", kind).note_some("degree", degree).note_some("side", part.text("side")).index;
        if let Some(adverb) = part.text("adverb").filter(|_| kind != "adverb") {
            self.draft.add(head, "advmod", "degree", adverb, Upos::Adv);
        }
        if let Some(than) = part.part("than") {
            self.phrase(than, "than", context.below(head, "obl", "than"))?;
        }
        self.modifiers(part, head, context)?;
        Ok(head)
    }
}
