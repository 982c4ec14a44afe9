use binlin_core::{GoldSentence, Reference, Word};

use crate::Error;
use crate::metrics::normalise;

/// What a realizer made of one gold sentence, as a whole and stage by stage.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trial<'a> {
    /// The right answer.
    pub gold: &'a GoldSentence,
    /// The whole pipeline's output as raw text.
    pub text: String,
    /// The whole pipeline's output as surface tokens.
    pub tokens: String,
    /// The whole pipeline's output as syntactic words.
    pub words: String,
    /// The whole pipeline's output as lemmas.
    pub lemmas: String,
    /// The indices of the gold words, in the predicted order.
    pub order: Vec<usize>,
    /// The form of each word when inflected in the gold order, with its final casing.
    pub forms: Vec<String>,
    /// For each word in the gold order, whether its lemma was seen in training.
    pub known: Vec<bool>,
    /// The text finished from the gold words.
    pub finished: String,
}

/// One word of a trial. The spellings are lower-cased.
pub(crate) struct Inflected<'a> {
    pub word: &'a Word,
    pub lemma: String,
    pub expected: String,
    pub predicted: String,
    pub is_right_cased: bool,
    pub is_known: bool,
}

impl Inflected<'_> {
    pub fn is_right(&self) -> bool {
        self.expected == self.predicted
    }
}

impl<'a> Trial<'a> {
    /// A trial whose outputs are all empty, to be filled in.
    pub fn new(gold: &'a GoldSentence) -> Self {
        Self {
            gold,
            text: String::new(),
            tokens: String::new(),
            words: String::new(),
            lemmas: String::new(),
            order: Vec::new(),
            forms: Vec::new(),
            known: Vec::new(),
            finished: String::new(),
        }
    }

    pub(crate) fn check(&self, sentence: usize) -> Result<(), Error> {
        let words = self.gold.tree().len();
        for (field, found) in [("order", self.order.len()), ("forms", self.forms.len()), ("known", self.known.len())] {
            if found != words {
                return Err(Error::WrongLength { sentence, field, found, words });
            }
        }
        let mut sorted = self.order.clone();
        sorted.sort_unstable();
        if sorted.into_iter().eq(0..words) { Ok(()) } else { Err(Error::NotAPermutation { sentence }) }
    }

    pub(crate) fn output(&self, kind: Reference) -> &str {
        match kind {
            Reference::Tokens => &self.tokens,
            Reference::Words => &self.words,
            Reference::Lemmas => &self.lemmas,
            _ => &self.text,
        }
    }

    pub(crate) fn ordered_lemmas(&self) -> String {
        self.order.iter().map(|&word| self.gold.tree().word(word).lemma.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn inflected(&self) -> impl Iterator<Item = Inflected<'a>> {
        let gold = self.gold.tree().words().iter().zip(self.gold.forms());
        gold.zip(self.forms.iter().zip(&self.known)).map(|((word, expected), (predicted, &is_known))| Inflected {
            word,
            lemma: normalise(&word.lemma, false),
            expected: normalise(expected, false),
            predicted: normalise(predicted, false),
            is_right_cased: normalise(expected, true) == normalise(predicted, true),
            is_known,
        })
    }
}
