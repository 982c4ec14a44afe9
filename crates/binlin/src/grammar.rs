//! A language's rules, and how to check them against their examples and a treebank.

use std::fmt;

use binlin_core::casing;
use binlin_grammar::engine::Sentence;
pub use binlin_grammar::{Error, Example, Grammar, Input, Phase, Rule};

use crate::stage::{Form, Token};
use crate::{GoldSentence, Realization, Realizer, Result, Source};

/// An example that does not hold, or a rule that lacks one. It displays as a message.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The file and line.
    pub place: String,
    /// What is wrong.
    pub problem: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.problem)
    }
}

/// How one rule fares on a treebank.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agreement {
    /// How often it fires where the treebank shows what is right.
    pub fired: usize,
    /// The index of the sentence, for each of those times that its authors did otherwise.
    pub exceptions: Vec<usize>,
}

/// Checking a grammar. It always uses the edited style.
impl Realizer {
    fn realize_example(&self, example: &Example) -> Result<Realization> {
        let has = |option| example.options.iter().any(|own| own == option);
        let realizer = self.clone().with_contractions(has("contractions")).with_oxford_comma(has("oxford-comma"));
        match &example.input {
            Input::Tree(tree) => realizer.realize(tree),
            Input::Plan(json) => realizer.realize_plan(&json.parse()?),
        }
    }

    /// Realizes each example of the model's grammar. A rule must have a comment, and an example that it acts on.
    pub fn check_examples(&self) -> Result<Vec<Failure>> {
        let (realizer, grammar) = (self.edited(), self.model().grammar());
        let (examples, mut failures) = (grammar.examples()?, Vec::new());
        let mut fail = |place: &str, problem: String| failures.push(Failure { place: place.to_owned(), problem });
        for example @ Example { text, rule, place, .. } in &examples {
            let sentence = match realizer.realize_example(example) {
                Ok(sentence) => sentence,
                Err(crate::Error::Plan(error)) if *text == format!("refused: {}", error.path()) => continue,
                Err(error) => {
                    fail(place, format!("expected \"{text}\", but got an error: {error}"));
                    continue;
                }
            };
            let explanation = realizer.explain(&sentence);
            let has_fired =
                |rule: &String| explanation.words.iter().flat_map(|word| &word.rules).any(|(name, _)| name == rule);
            // A no-break space cannot be seen in a file, so a space will do for it.
            if ![sentence.text(), &sentence.text().replace(['\u{a0}', '\u{202f}'], " ")].contains(&text.as_str()) {
                fail(
                    place,
                    format!("expected \"{text}\", but got \"{sentence}\"\n{}", explanation.to_string().trim_end()),
                );
            } else if let Some(rule) = rule.as_ref().filter(|rule| !has_fired(rule)) {
                fail(place, format!("the rule `{rule}` does not act on its example; give it one that needs it"));
            }
        }
        for rule in grammar.rules().iter().filter(|rule| !rule.is_common()) {
            if rule.comment().is_empty() {
                fail(
                    &rule.place(),
                    format!("the rule `{}` has no comment; state it in the lines above it", rule.name()),
                );
            }
            if !examples.iter().any(|example| example.rule.as_deref() == Some(rule.name())) {
                fail(&rule.place(), format!("the rule `{}` has no example; add one", rule.name()));
            }
        }
        Ok(failures)
    }

    /// For each of the grammar's [rules](Grammar::rules), how often a treebank's authors agree with it.
    ///
    /// A rule for features or order is compared with the tree. One for forms or spacing is judged by what
    /// the word comes to, given the authors' order and features.
    pub fn check_rules(&self, treebank: &[GoldSentence]) -> Result<Vec<Agreement>> {
        let (realizer, grammar) = (self.edited(), self.model().grammar());
        let mut agreements = vec![Agreement::default(); grammar.rules().len()];
        for (number, gold) in treebank.iter().enumerate() {
            let mut verdicts = Sentence::audit(grammar, gold.tree());
            let (completed, sources) = realizer.completed(std::slice::from_ref(gold.tree()))?;
            let mut order: Vec<_> = (0..gold.tree().len()).collect();
            order.sort_by_key(|&word| sources[0][word]);
            let ordered = [completed[0].reordered(&order)?];
            for (form, right) in realizer.inflected(&ordered)?[0].iter().zip(gold.forms()) {
                verdicts.extend(form.provenance.rules.iter().map(|&rule| (rule, plain(&form.text) == plain(right))));
            }
            let forms = gold.forms().iter().map(|form| Form::new(form, Source::Attested)).collect();
            let finished = realizer.finished(&ordered, &[forms])?.swap_remove(0);
            let is_spaced = |token: &Token| finished.text[..token.span.start].ends_with(char::is_whitespace);
            for &(word, rule) in finished.fired.iter() {
                let ours = finished.tokens.iter().any(|token| token.words.start == word && is_spaced(token));
                let theirs = gold.tokens().iter().any(|token| token.words.end == word && token.space_after);
                verdicts.push((rule, ours == theirs));
            }
            for (rule, is_kept) in verdicts {
                let Some(agreement) = agreements.get_mut(rule) else { continue };
                agreement.fired += 1;
                agreement.exceptions.extend((!is_kept).then_some(number));
            }
        }
        Ok(agreements)
    }
}

fn plain(form: &str) -> String {
    casing::lookup_form(form).replace('’', "'")
}
