//! Wrong forms, by the kinds in Table 3 of Puzikov and Gurevych (2018).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use binlin_core::{Upos, named_enum, serde_by_name};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::table::Table;
use crate::trial::Inflected;
use crate::{Analysis, Share};

const EXAMPLES_KEPT: usize = 10;
const EXAMPLES_SHOWN: usize = 3;

named_enum! {
    /// Why a form is wrong. An error has the first kind that fits it.
    ///
    /// The only dictionary is the gold data under evaluation, so the smaller that is, the more
    /// errors end up as [`Unattested`](Self::Unattested).
    pub enum InflectionErrorKind {
        /// The predicted form does not have the digits of the gold form, in the same order.
        WrongDigits = "wrong_digits",
        /// The gold data has the predicted form for the same lemma, part of speech and features:
        /// *not* for *n't*. Choices that depend on a neighbour, such as *a* for *an*, land here too.
        AlternativeForm = "alternative_form",
        /// The predicted form is the lemma itself, or the gold data has it for the same lemma with
        /// other features or another part of speech: *sang* for *sung*.
        WrongForm = "wrong_form",
        /// Any other error in a word tagged `PROPN`.
        ProperNoun = "proper_noun",
        /// The gold data has the predicted form, but only for other lemmas.
        WrongLemma = "wrong_lemma",
        /// The gold data does not have the predicted form at all. It is invented, like *singed*, or just rare.
        Unattested = "unattested",
    }
}

serde_by_name!(InflectionErrorKind);

/// The wrong forms of one kind.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InflectionErrors {
    /// The kind.
    pub kind: InflectionErrorKind,
    /// These errors among all wrong forms.
    pub share: Share,
    /// Up to ten examples, commonest first.
    pub examples: Vec<InflectionExample>,
}

/// One wrong form, in lower case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InflectionExample {
    /// The lemma.
    pub lemma: String,
    /// The gold form.
    pub expected: String,
    /// The realizer's form.
    pub predicted: String,
    /// How often it happened.
    pub count: usize,
}

/// The spellings that the gold data has.
struct Attested<'a> {
    forms: FxHashSet<&'a str>,
    with_lemma: FxHashSet<(&'a str, &'a str)>,
    with_tags: FxHashSet<(&'a str, [&'a str; 3])>,
}

fn lemma_and_tags<'a>(word: &'a Inflected) -> [&'a str; 3] {
    [&word.lemma, word.word.upos.as_str(), word.word.features.as_str()]
}

fn digits(form: &str) -> impl Iterator<Item = char> {
    form.chars().filter(|letter| letter.is_numeric())
}

impl<'a> Attested<'a> {
    fn new(words: &'a [Inflected]) -> Self {
        Self {
            forms: words.iter().map(|word| word.expected.as_str()).collect(),
            with_lemma: words.iter().map(|word| (word.expected.as_str(), word.lemma.as_str())).collect(),
            with_tags: words.iter().map(|word| (word.expected.as_str(), lemma_and_tags(word))).collect(),
        }
    }

    fn kind_of(&self, error: &Inflected) -> InflectionErrorKind {
        let predicted = error.predicted.as_str();
        if digits(predicted).ne(digits(&error.expected)) {
            InflectionErrorKind::WrongDigits
        } else if self.with_tags.contains(&(predicted, lemma_and_tags(error))) {
            InflectionErrorKind::AlternativeForm
        } else if predicted == error.lemma || self.with_lemma.contains(&(predicted, &error.lemma)) {
            InflectionErrorKind::WrongForm
        } else if error.word.upos == Upos::Propn {
            InflectionErrorKind::ProperNoun
        } else if self.forms.contains(predicted) {
            InflectionErrorKind::WrongLemma
        } else {
            InflectionErrorKind::Unattested
        }
    }
}

pub(super) fn classify(words: &[Inflected]) -> Vec<InflectionErrors> {
    let attested = Attested::new(words);
    let errors: Vec<_> =
        words.iter().filter(|word| !word.is_right()).map(|word| (attested.kind_of(word), word)).collect();
    let of_kind = |&kind: &InflectionErrorKind| {
        let members: Vec<_> = errors.iter().filter(|error| error.0 == kind).map(|error| error.1).collect();
        InflectionErrors { kind, share: Share::new(members.len(), errors.len()), examples: commonest(&members) }
    };
    InflectionErrorKind::ALL.iter().map(of_kind).collect()
}

fn commonest(errors: &[&Inflected]) -> Vec<InflectionExample> {
    let mut counts = BTreeMap::new();
    for error in errors {
        *counts.entry([&error.lemma, &error.expected, &error.predicted]).or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let examples = counts.into_iter().take(EXAMPLES_KEPT).map(|(spellings, count)| {
        let [lemma, expected, predicted] = spellings.map(String::clone);
        InflectionExample { lemma, expected, predicted, count }
    });
    examples.collect()
}

impl Analysis {
    pub(crate) fn inflection_table(&self) -> Table {
        let mut table = Table::new(&["Inflection error", "words", "%"]).with_text_column("commonest");
        for InflectionErrors { kind, share, examples } in &self.inflection {
            let shown = examples.iter().take(EXAMPLES_SHOWN);
            let shown: Vec<_> =
                shown.map(|it| format!("{} for {} ({})", it.predicted, it.expected, it.count)).collect();
            table.push(&[&kind.as_str().replace('_', " "), &share.count, share, &shown.join(", ")]);
        }
        table
    }
}
