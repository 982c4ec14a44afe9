use std::borrow::Cow;
use std::ops::Range;

use binlin_core::stage::{Finished, Finisher, Form, StageError, Style};
use binlin_core::{GoldSentence, Tree, casing};
use binlin_grammar::engine::{Sentence, Spacing, is_value};
use binlin_grammar::{Grammar, Phase};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

use crate::capitals::Capitals;
use crate::contractions::Contractions;
use crate::gaps::Gaps;
use crate::marks::Marks;
use crate::quotes::Quotes;

/// A [`Finisher`] that writes as a treebank does and, in the edited style, as a grammar says.
#[derive(Debug, Clone)]
pub struct TreebankFinisher {
    pub(crate) grammar: Grammar,
    pub(crate) gaps: Gaps,
    pub(crate) marks: Marks,
    pub(crate) contractions: Contractions,
    capitals: Capitals,
    pub(crate) quotes: Quotes,
}

struct Token {
    spacing: Spacing,
    surface: String,
    words: Range<usize>,
}

impl TreebankFinisher {
    /// Learns from a treebank's multiword tokens, spacing and letter case. `language` is a code such as
    /// `pt`, for its built-in grammar.
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
        Self::train_with_grammar(treebank, &Grammar::built_in(language))
    }

    /// The same, for a finisher that follows this grammar.
    pub fn train_with_grammar(treebank: &[GoldSentence], grammar: &Grammar) -> Self {
        Self {
            grammar: grammar.clone(),
            gaps: Gaps::train(treebank),
            marks: Marks::train(treebank),
            contractions: Contractions::train(treebank),
            capitals: Capitals::train(treebank),
            quotes: Quotes::train(treebank, &grammar.settings().double_quotes),
        }
    }

    /// Reads a finisher that follows this grammar rather than the built-in one of its language.
    pub fn load_with_grammar(section: &mut Decoder, grammar: &Grammar) -> Result<Self, Error> {
        section.get_language()?;
        Ok(Self {
            grammar: grammar.clone(),
            gaps: section.get()?,
            marks: section.get()?,
            contractions: section.get()?,
            capitals: section.get()?,
            quotes: section.get()?,
        })
    }

    /// How fused words are spelled, or `None` if they simply run together. Where a rule fused them, the
    /// grammar has spelled them too, so nothing is guessed.
    fn contraction(&self, ruled: &Sentence, forms: &[String], words: Range<usize>) -> Option<String> {
        let own @ [_, _, ..] = &forms[words.clone()] else { return None };
        let is_ruled = (words.start + 1..words.end).any(|word| ruled.gaps.contains_key(&word));
        let listed = self.grammar.contractions().get(own).or_else(|| self.contractions.irregular(own));
        let guessed = || (!is_ruled).then(|| self.contractions.by_rule(&ruled.tree().word(words.start).upos, own));
        let (surface, plain) = (listed.map(str::to_owned).or_else(guessed)?, own.concat());
        (surface != casing::fold(&plain)).then(|| casing::restore(&plain, &surface))
    }

    fn tokens(&self, ruled: &Sentence, forms: &[String], style: Style) -> Vec<Token> {
        let (tree, spacing) = (ruled.tree(), self.spacing(ruled, forms, style));
        let (mut tokens, mut start) = (Vec::<Token>::with_capacity(tree.len()), 0);
        while start < tree.len() {
            let end = (start + 1..tree.len()).find(|&word| spacing[word] != Spacing::Fused).unwrap_or(tree.len());
            let contraction = self.contraction(ruled, forms, start..end);
            match tokens.last_mut() {
                Some(last) if spacing[start] == Spacing::Absorbed && end == start + 1 => last.words.end = end,
                // Nothing may change a verbatim word, so only a clitic that simply runs on attaches to it.
                _ if tree.words()[start..end].iter().any(|word| word.verbatim) => {
                    let inner = if contraction.is_some() { Spacing::Space } else { Spacing::Nothing };
                    tokens.extend((start..end).map(|word| Token {
                        spacing: if word == start { spacing[word] } else { inner },
                        surface: forms[word].clone(),
                        words: word..word + 1,
                    }));
                }
                _ => {
                    let surface = contraction.unwrap_or_else(|| forms[start..end].concat());
                    tokens.push(Token { spacing: spacing[start], surface, words: start..end });
                }
            }
            start = end;
        }
        tokens
    }

    fn finish_one(&self, tree: &Tree, forms: &[Form], style: Style) -> Finished {
        let mut cased = self.capitals.recase(tree, forms, style);
        let mut ruled = Sentence::new(&self.grammar, Cow::Borrowed(tree), style);
        if self.grammar.has_rules(Phase::Spacing, style) {
            ruled = ruled.with_forms(forms.iter().map(|form| Form::new(&form.text, form.source)).collect(), None);
            ruled.apply(Phase::Spacing);
        }
        for (&word, _) in ruled.capitals.iter().filter(|(_, has_capital)| !**has_capital) {
            cased[word].clone_from(&forms[word].text);
        }
        let tokens = self.tokens(&ruled, &cased, style);
        let opening = tokens.iter().position(|token| token.surface.contains(char::is_alphanumeric));

        let mut finished = Finished::default();
        for (number, Token { spacing, mut surface, words }) in tokens.into_iter().enumerate() {
            let opens = opening == Some(number) && self.capitals.opens_with_capital();
            if ruled.capitals.get(&words.start).copied().unwrap_or(opens) && !is_value(tree.word(words.start)) {
                self.capitals.capitalize(&mut surface, self.grammar.language());
                self.capitals.capitalize(&mut cased[words.start], self.grammar.language());
            }
            match spacing {
                Spacing::NoBreak => finished.text.push('\u{a0}'),
                Spacing::Narrow => finished.text.push('\u{202f}'),
                _ => {}
            }
            finished.push(spacing == Spacing::Space, &surface, cased[words].iter_mut().map(std::mem::take));
        }
        finished.fired.0 = ruled.fired;
        finished
    }
}

impl Encode for TreebankFinisher {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(self.grammar.language()).put(&self.gaps).put(&self.marks);
        encoder.put(&self.contractions).put(&self.capitals).put(&self.quotes);
    }
}

impl Decode for TreebankFinisher {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let grammar = Grammar::built_in(&decoder.clone().get_language()?);
        Self::load_with_grammar(decoder, &grammar)
    }
}

impl Finisher for TreebankFinisher {
    fn finish(&self, trees: &[Tree], forms: &[Vec<Form>], style: Style) -> Result<Vec<Finished>, StageError> {
        if !trees.iter().map(Tree::len).eq(forms.iter().map(Vec::len)) {
            return Err("the finisher needs exactly one form for each word".into());
        }
        Ok(trees.iter().zip(forms).map(|(tree, forms)| self.finish_one(tree, forms, style)).collect())
    }
}
