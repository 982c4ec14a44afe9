use std::fmt;
use std::ops::Range;

use binlin_core::{Aside, Provenance};
use serde::Serialize;

use crate::stage::{Finished, Form, Token};
use crate::{Features, IgnoredFeature, RealizedPhrase, Reference, Relation, Source, Tree, Upos};

/// A finished sentence or paragraph, and what became of each of its words. It displays as its text.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Realization {
    text: String,
    score: f32,
    words: Vec<RealizedWord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignored: Vec<IgnoredFeature>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) phrases: Vec<RealizedPhrase>,
    #[serde(skip)]
    order: Vec<usize>,
    #[serde(skip)]
    tokens: Vec<Token>,
}

/// One word of the input, in the sentence.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RealizedWord {
    /// The name that the caller gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its lemma.
    pub lemma: String,
    /// Its form.
    pub form: String,
    /// Its place among the words of the sentence, from 0.
    pub position: usize,
    /// Its bytes in the text. The words of a contraction share theirs.
    pub span: Range<usize>,
    /// Its features, completed.
    #[serde(rename = "feats")]
    pub features: Features,
    /// Its part of speech.
    #[serde(skip)]
    pub upos: Upos,
    /// The index of its head among the [words](Realization::words), unless it is the root of a sentence.
    #[serde(skip)]
    pub head: Option<usize>,
    /// Its relation to its head.
    #[serde(skip)]
    pub relation: Relation,
    /// Where its form came from.
    pub source: Source,
    /// Whether it was added to a [deep](crate::deep) tree.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub added: bool,
    #[serde(skip)]
    pub(crate) provenance: Aside<Provenance>,
}

impl Realization {
    /// `tree` is `input` completed and in sentence order, and `order` has the input's index of each of its words.
    pub(crate) fn new(input: &Tree, tree: Tree, forms: Vec<Form>, finished: Finished, order: Vec<usize>) -> Self {
        let Finished { text, forms: cased, tokens, fired, .. } = finished;
        let spans = tokens.iter().flat_map(|token| token.words.clone().map(|position| (position, token.span.clone())));
        let words = tree.into_words().into_iter().zip(forms).zip(cased.into_iter().zip(spans));
        let words = words.map(|((mut word, Form { source, mut provenance, .. }), (form, (position, span)))| {
            provenance.rules.append(&mut word.notes.rules);
            // What rules made of the caller's lemma and features shows only in an explanation.
            let given = input.word(order[position]);
            word.lemma.clone_from(&given.lemma);
            if !word.features.includes(&given.features) {
                let merged = word.features.iter().chain(given.features.iter()).collect();
                provenance.features.get_or_insert(std::mem::replace(&mut word.features, merged));
            }
            RealizedWord {
                id: word.id,
                lemma: word.lemma,
                form,
                position,
                span,
                features: word.features,
                upos: given.upos.clone(),
                head: given.head,
                relation: given.relation.clone(),
                source,
                added: false,
                provenance,
            }
        });
        let mut words: Vec<_> = words.collect();
        for &(position, rule) in fired.iter().filter(|&&(position, _)| position < order.len()) {
            words[position].provenance.rules.push(rule);
        }
        words.sort_by_cached_key(|word| order[word.position]);
        Self { text, score: 0.0, words, ignored: Vec::new(), phrases: Vec::new(), order, tokens }
    }

    /// `fired` has each word of the input that an order rule acted on.
    pub(crate) fn with_order(mut self, score: f32, fired: impl Iterator<Item = (usize, usize)>) -> Self {
        fired.for_each(|(word, rule)| self.words[word].provenance.rules.push(rule));
        Self { score, ..self }
    }

    pub(crate) fn with_ignored(self, ignored: Vec<IgnoredFeature>) -> Self {
        Self { ignored, ..self }
    }

    /// For the expansion of a deep tree, whose features are the model's own choice.
    pub(crate) fn with_sources(mut self, sources: &[Option<usize>]) -> Self {
        self.words.iter_mut().zip(sources).for_each(|(word, source)| word.added = source.is_none());
        self.with_ignored(Vec::new())
    }

    /// Adds the next sentence of a paragraph.
    pub(crate) fn then(mut self, mut next: Self) -> Self {
        self.text.push(' ');
        let (bytes, words) = (self.text.len(), self.words.len());
        let shift = |range: &mut Range<usize>, by: usize| *range = range.start + by..range.end + by;
        for word in &mut next.words {
            word.position += words;
            word.head = word.head.map(|head| head + words);
            shift(&mut word.span, bytes);
        }
        for token in &mut next.tokens {
            shift(&mut token.words, words);
            shift(&mut token.span, bytes);
        }
        for phrase in &mut next.phrases {
            phrase.pieces.iter_mut().chain([&mut phrase.span]).for_each(|span| shift(span, bytes));
        }
        next.ignored.iter_mut().for_each(|ignored| ignored.word += words);
        self.order.extend(next.order.iter().map(|word| word + words));
        self.text.push_str(&next.text);
        self.score += next.score;
        self.words.append(&mut next.words);
        self.tokens.append(&mut next.tokens);
        self.phrases.append(&mut next.phrases);
        self.ignored.append(&mut next.ignored);
        self
    }

    /// The given features that the sentence does not express, because the language cannot put them on
    /// their words. If there are any, it may not mean what was intended.
    ///
    /// ```
    /// # use binlin::{Realizer, build::{pronoun, verb}, values::Tense};
    /// let tree = verb("walk").with(Tense::Fut).subject(pronoun("she")).build()?;
    /// let sentence = Realizer::english()?.realize(&tree)?;
    /// assert_eq!(sentence.ignored_features()[0].feature, "Tense=Fut");
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn ignored_features(&self) -> &[IgnoredFeature] {
        &self.ignored
    }

    /// The sentence.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The sentence, as a `String`.
    pub fn into_text(self) -> String {
        self.text
    }

    /// The log of how much less likely this order is than the first of an n-best list, which has 0.
    pub fn score(&self) -> f32 {
        self.score
    }

    /// The words, numbered as in the input tree or, for a plan, as in its [lowered](crate::Realizer::lower) trees.
    pub fn words(&self) -> &[RealizedWord] {
        &self.words
    }

    /// The word that was given this id.
    pub fn word(&self, id: &str) -> Option<&RealizedWord> {
        self.words.iter().find(|word| word.id.as_deref() == Some(id))
    }

    /// The indices of the words, in sentence order.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The surface tokens, in sentence order.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The sentence as text, or as tokens, words or lemmas with spaces between.
    pub fn line(&self, kind: Reference) -> String {
        let words = self.order.iter().map(|&word| &self.words[word]);
        let items: Vec<&str> = match kind {
            Reference::Tokens => self.tokens.iter().map(|token| &self.text[token.span.clone()]).collect(),
            Reference::Words => words.map(|word| word.form.as_str()).collect(),
            Reference::Lemmas => words.map(|word| word.lemma.as_str()).collect(),
            _ => vec![&self.text],
        };
        items.join(" ")
    }
}

impl fmt::Display for Realization {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
