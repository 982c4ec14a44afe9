//! Figures that describe a treebank.

mod distribution;

use std::fmt;

use binlin_core::GoldSentence;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::Share;
use crate::metrics::normalise;
use crate::table::{Table, two_places, write_tables};
pub use distribution::Distribution;

/// The data analysis of Puzikov and Gurevych (2018), for any treebank.
///
/// All fields but `dev` describe the training data. Words are syntactic words, and lemmas and forms
/// are normalised to NFC and lower-cased. On English EWT 2.0 these definitions give the figures of
/// the paper's Table 1: 36 features, and 1180 lemmas, 1313 forms and 3 characters unknown.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of sentences.
    pub sentences: usize,
    /// The number of running words.
    pub words: usize,
    /// Distinct `Name=Value` features. Having no features, `_` in CoNLL-U, counts as one more.
    pub unique_features: usize,
    /// Distinct lemmas.
    pub unique_lemmas: usize,
    /// Distinct forms.
    pub unique_forms: usize,
    /// Distinct characters in forms.
    pub unique_characters: usize,
    /// Sentences with crossing arcs, where an arc over the root counts as crossing.
    pub non_projective: Share,
    /// For each distinct lemma, its number of distinct forms.
    pub forms_per_lemma: Distribution,
    /// For each word, leaves included, its number of dependents.
    pub branching_factor: Distribution,
    /// For each running word, the characters in its lemma.
    pub lemma_length: Distribution,
    /// For each running word, the characters in its form.
    pub form_length: Distribution,
    /// For each sentence, its number of words.
    pub sentence_length: Distribution,
    /// The development data, if there is any.
    pub dev: Option<DevStatistics>,
}

/// What the development data has that the training data lacks.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DevStatistics {
    /// The number of sentences.
    pub sentences: usize,
    /// The number of running words.
    pub words: usize,
    /// Among its distinct lemmas, those not in training.
    pub unknown_lemmas: Share,
    /// Among its distinct forms, those not in training.
    pub unknown_forms: Share,
    /// Among the distinct characters of its forms, those not in any training form.
    pub unknown_characters: Share,
}

#[derive(Default)]
struct Vocabulary {
    forms_by_lemma: FxHashMap<String, FxHashSet<String>>,
    forms: FxHashSet<String>,
    characters: FxHashSet<char>,
    /// The characters in the lemma and in the form of each running word.
    lengths: Vec<(usize, usize)>,
}

impl Vocabulary {
    fn new(sentences: &[GoldSentence]) -> Self {
        let mut vocabulary = Self::default();
        for (word, form) in sentences.iter().flat_map(|sentence| sentence.tree().words().iter().zip(sentence.forms())) {
            let (lemma, form) = (normalise(&word.lemma, false), normalise(form, false));
            vocabulary.lengths.push((lemma.chars().count(), form.chars().count()));
            vocabulary.forms_by_lemma.entry(lemma).or_default().insert(form);
        }
        vocabulary.forms = vocabulary.forms_by_lemma.values().flatten().cloned().collect();
        vocabulary.characters = vocabulary.forms.iter().flat_map(|form| form.chars()).collect();
        vocabulary
    }
}

impl DevStatistics {
    fn new(sentences: &[GoldSentence], train: &Vocabulary) -> Self {
        let dev = Vocabulary::new(sentences);
        let new_lemmas = dev.forms_by_lemma.keys().filter(|&lemma| !train.forms_by_lemma.contains_key(lemma));
        Self {
            sentences: sentences.len(),
            words: dev.lengths.len(),
            unknown_lemmas: Share::new(new_lemmas.count(), dev.forms_by_lemma.len()),
            unknown_forms: Share::new(dev.forms.difference(&train.forms).count(), dev.forms.len()),
            unknown_characters: Share::new(dev.characters.difference(&train.characters).count(), dev.characters.len()),
        }
    }

    fn table(&self) -> Table {
        let mut table = Table::new(&["Development data", "count", "%"]);
        table.push(&[&"sentences", &self.sentences]);
        table.push(&[&"words", &self.words]);
        table.push(&[&"unknown lemmas", &self.unknown_lemmas.count, &self.unknown_lemmas]);
        table.push(&[&"unknown forms", &self.unknown_forms.count, &self.unknown_forms]);
        table.push(&[&"unknown characters", &self.unknown_characters.count, &self.unknown_characters]);
        table
    }
}

impl Statistics {
    /// Describes `train`, and what is new in `dev`.
    pub fn new(train: &[GoldSentence], dev: Option<&[GoldSentence]>) -> Self {
        let vocabulary = Vocabulary::new(train);
        let trees = || train.iter().map(GoldSentence::tree);
        let features = || trees().flat_map(|tree| tree.words()).map(|word| &word.features);
        let distinct_features: FxHashSet<_> = features().flat_map(|features| features.items()).collect();
        let dependents = trees().flat_map(|tree| (0..tree.len()).map(|word| tree.children(word).len()));
        Self {
            sentences: train.len(),
            words: vocabulary.lengths.len(),
            unique_features: distinct_features.len() + usize::from(features().any(|features| features.is_empty())),
            unique_lemmas: vocabulary.forms_by_lemma.len(),
            unique_forms: vocabulary.forms.len(),
            unique_characters: vocabulary.characters.len(),
            non_projective: Share::new(trees().filter(|tree| !tree.is_projective()).count(), train.len()),
            forms_per_lemma: Distribution::new(vocabulary.forms_by_lemma.values().map(FxHashSet::len)),
            branching_factor: Distribution::new(dependents),
            lemma_length: Distribution::new(vocabulary.lengths.iter().map(|&(lemma, _)| lemma)),
            form_length: Distribution::new(vocabulary.lengths.iter().map(|&(_, form)| form)),
            sentence_length: Distribution::new(trees().map(|tree| tree.len())),
            dev: dev.map(|dev| DevStatistics::new(dev, &vocabulary)),
        }
    }

    fn training_table(&self) -> Table {
        let mut table = Table::new(&["Training data", "count", "%"]);
        table.push(&[&"sentences", &self.sentences]);
        table.push(&[&"non-projective", &self.non_projective.count, &self.non_projective]);
        table.push(&[&"words", &self.words]);
        table.push(&[&"unique features", &self.unique_features]);
        table.push(&[&"unique lemmas", &self.unique_lemmas]);
        table.push(&[&"unique forms", &self.unique_forms]);
        table.push(&[&"unique characters", &self.unique_characters]);
        table
    }

    fn distribution_table(&self) -> Table {
        let mut table = Table::new(&["Distribution", "mean", "median", "99th percentile", "max"]);
        for (name, Distribution { mean, median, p99, max, .. }) in [
            ("forms per lemma", &self.forms_per_lemma),
            ("branching factor", &self.branching_factor),
            ("lemma length", &self.lemma_length),
            ("form length", &self.form_length),
            ("sentence length", &self.sentence_length),
        ] {
            table.push(&[&name, &two_places(*mean), median, p99, max]);
        }
        table
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tables = vec![self.training_table(), self.distribution_table()];
        tables.extend(self.dev.as_ref().map(DevStatistics::table));
        write_tables(f, &tables)
    }
}
