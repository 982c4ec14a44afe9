//! Tells treebanks from the shared tasks' layouts, and finds the columns that hold nothing.

use crate::{Column, Error, ErrorKind, Row, Sentence};

/// The feature that holds a word's rank.
pub(crate) const RANK: &str = "lin";
/// The feature that holds a word's position in the sentence.
pub(crate) const ORIGINAL_ID: &str = "original_id";

/// Where a sentence keeps its forms and lemmas.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// CoNLL-U. Shallow-track (T1) input reads the same way, as forms without lemmas.
    Treebank,
    /// SR'19 training data: shuffled, with the lemma in column 2 and the form in column 3.
    SharedTaskTraining,
}

impl Layout {
    /// Refuses sentences that have no words to realize.
    pub(crate) fn of(sentence: &Sentence) -> Result<Self, Error> {
        let Some(first) = sentence.words().next() else {
            return Err(sentence.blame(Error::missing("the sentence has no words; expected rows after its comments")));
        };
        if sentence.is_deep() {
            let message = "this is a deep-track (T2) input of the shared tasks, which lacks function words; \
                           realize it as a deep tree, or use the shallow-track (T1) file";
            return Err(first.blame(Error::new(ErrorKind::DeepTrack, message)));
        }
        if sentence.lacks(Column::Form) && sentence.lacks(Column::Lemma) && !may_be_underscores(sentence) {
            return Err(first.blame(Error::missing(
                "the text is withheld: every FORM and LEMMA is `_` or absent; \
                 restore the words as the treebank's README describes",
            )));
        }
        let is_training = sentence.words().any(|row| row.feature(ORIGINAL_ID).is_some());
        Ok(if is_training { Self::SharedTaskTraining } else { Self::Treebank })
    }

    pub(crate) fn form_column(self) -> Column {
        match self {
            Self::Treebank => Column::Form,
            Self::SharedTaskTraining => Column::Lemma,
        }
    }

    pub(crate) fn lemma_column(self) -> Column {
        match self {
            Self::Treebank => Column::Lemma,
            Self::SharedTaskTraining => Column::Form,
        }
    }

    /// The lemma, or the form if the lemma is `_`.
    pub(crate) fn lemma(self, row: Row<'_>) -> &str {
        match row.field(self.lemma_column()) {
            "_" => row.field(self.form_column()),
            lemma => lemma,
        }
    }
}

impl Sentence {
    /// Whether the column is `_` for every word.
    pub(crate) fn lacks(&self, column: Column) -> bool {
        self.words().all(|row| row.field(column) == "_")
    }
}

/// Whether `_` could be the real spelling of every word.
pub(crate) fn may_be_underscores(sentence: &Sentence) -> bool {
    sentence.words().all(Row::is_mark)
}
