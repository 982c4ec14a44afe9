//! The evaluation of a realizer on a gold file.

mod accuracy;

use std::fmt;

use binlin_core::Reference;
use serde::Serialize;

use crate::table::{Table, two_places, write_tables};
use crate::{Analysis, Error, Scores, Trial, bleu, score};
pub use accuracy::WordAccuracy;

/// Scores of the whole pipeline and of each stage alone. All ignore case, unless they say otherwise.
///
/// `Display` gives a summary for the terminal, without the analysis.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The number of trials.
    pub sentences: usize,
    /// The number of gold words, punctuation included.
    pub word_count: usize,
    /// The pipeline against the raw text: the SR'18 protocol.
    pub text: Scores,
    /// The pipeline against surface tokens: the SR'19 and SR'20 protocol.
    pub tokens: Scores,
    /// The pipeline against syntactic words.
    pub words: Scores,
    /// The pipeline against lemmas.
    pub lemmas: Scores,
    /// Ordering alone: BLEU of the gold lemmas in the predicted order.
    pub order: f64,
    /// Inflection alone: the percentage of all words that get the right form in the gold order.
    pub forms: f64,
    /// Finishing alone: BLEU against the raw text of the text finished from gold words.
    pub finish: f64,
    /// `forms` in detail.
    pub accuracy: WordAccuracy,
    /// What went wrong.
    pub analysis: Analysis,
}

impl Report {
    /// Scores and analyses the trials.
    ///
    /// # Errors
    ///
    /// If there are no trials, or one does not fit its gold sentence.
    pub fn new(trials: &[Trial]) -> Result<Self, Error> {
        trials.iter().zip(1..).try_for_each(|(trial, sentence)| trial.check(sentence))?;
        let references = |kind| trials.iter().map(|trial| trial.gold.reference(kind)).collect::<Vec<_>>();
        let pipeline = |kind| {
            let outputs: Vec<_> = trials.iter().map(|trial| trial.output(kind)).collect();
            score(&outputs, &references(kind), false)
        };
        let ordered: Vec<_> = trials.iter().map(Trial::ordered_lemmas).collect();
        let finished: Vec<_> = trials.iter().map(|trial| &trial.finished).collect();
        let words: Vec<_> = trials.iter().flat_map(Trial::inflected).collect();
        let accuracy = WordAccuracy::new(&words);
        Ok(Self {
            sentences: trials.len(),
            word_count: words.len(),
            text: pipeline(Reference::Text)?,
            tokens: pipeline(Reference::Tokens)?,
            words: pipeline(Reference::Words)?,
            lemmas: pipeline(Reference::Lemmas)?,
            order: bleu(&ordered, &references(Reference::Lemmas)),
            forms: accuracy.uncased.percent,
            finish: bleu(&finished, &references(Reference::Text)),
            accuracy,
            analysis: Analysis::new(trials, &words),
        })
    }

    pub(crate) fn pipeline_table(&self) -> Table {
        let mut table = Table::new(&["Pipeline against", "BLEU", "NIST", "DIST", "char DIST", "CIDEr", "exact"]);
        let rows = [("text", self.text), ("tokens", self.tokens), ("words", self.words), ("lemmas", self.lemmas)];
        for (name, Scores { bleu, nist, dist, char_dist, cider, exact, .. }) in rows {
            let [bleu, nist, dist, char_dist, cider, exact] =
                [bleu, nist, dist, char_dist, cider, exact].map(two_places);
            table.push(&[&name, &bleu, &nist, &dist, &char_dist, &cider, &exact]);
        }
        table
    }

    /// The name, score and measure of each stage.
    pub(crate) fn stages(&self) -> [(&'static str, f64, &'static str); 3] {
        [
            ("order", self.order, "BLEU on lemmas"),
            ("forms", self.forms, "word accuracy in gold order"),
            ("finish", self.finish, "BLEU on text, from gold words"),
        ]
    }

    fn stage_table(&self) -> Table {
        let mut table = Table::new(&["Stage alone", "score"]).with_text_column("measure");
        for (stage, score, measure) in self.stages() {
            table.push(&[&stage, &two_places(score), &measure]);
        }
        table
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Sentences: {}, words: {}\n", self.sentences, self.word_count)?;
        write_tables(f, &[self.pipeline_table(), self.stage_table(), self.accuracy.summary_table()])
    }
}
