use std::path::PathBuf;

use binlin_core::named_enum;

use crate::stage::StageError;
use crate::{EntryError, FeaturesError, Model, TreeError};

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Anything that can go wrong. Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    /// The words are not a tree.
    #[error(transparent)]
    Tree(#[from] TreeError),
    /// A plan is malformed, or the language cannot say it.
    #[error(transparent)]
    Plan(#[from] binlin_plan::Error),
    /// Features are malformed.
    #[error(transparent)]
    Features(#[from] FeaturesError),
    /// A lexicon entry is malformed.
    #[error(transparent)]
    Entry(#[from] EntryError),
    /// A treebank, lexicon or file of trees cannot be read.
    #[error(transparent)]
    Input(#[from] binlin_conllu::Error),
    /// A model cannot be read or written.
    #[error(transparent)]
    Store(#[from] binlin_store::Error),
    /// The file at this path is not a sound model.
    #[error("{}: {cause}", .path.display())]
    ModelFile {
        path: PathBuf,
        #[source]
        cause: binlin_store::Error,
    },
    /// A backend is missing, or a network cannot be loaded or trained.
    #[error(transparent)]
    Network(#[from] binlin_nn::Error),
    /// A grammar's folder cannot be read, or breaks the notation.
    #[error(transparent)]
    Grammar(#[from] binlin_grammar::Error),
    /// A dictionary cannot be learned from.
    #[error(transparent)]
    Dictionary(#[from] binlin_dictionary::TooManyFeatures),
    /// No model for the language is compiled in.
    #[error(
        "no model for the language `{language}` is built in (built in: {}); give one of those codes, open a model file, or turn on its cargo feature",
        built_in()
    )]
    NoSuchLanguage { language: String },
    /// The model has no stage for the deep track.
    #[error(
        "the input is a deep tree (T2), and this model cannot add its function words; train that stage with `binlin train --deep`, and `--from` this model to keep its other stages"
    )]
    NoExpander,
    /// A deep-track training file is not that of the treebank.
    #[error(
        "sentence {sentence} of the deep-track file is not that of the treebank; give the same sentences in the same order, with `original_id` on their words"
    )]
    NotParallel { sentence: usize },
    /// A stage failed, or broke its contract.
    #[error("the {stage} failed: {cause}")]
    Stage {
        stage: &'static str,
        #[source]
        cause: StageError,
    },
    /// There are no sentences to train or tune on.
    #[error("the {part} data has no sentences; give a treebank in CoNLL-U")]
    NoData { part: &'static str },
    /// A [`Request`](crate::Request) was to be parsed from something other than one JSON object.
    #[error("the input is not one JSON object; give one plan, such as {{\"verb\": \"rain\"}}, or one tree")]
    NotOneRequest,
    /// The [`Request`](crate::Request) at this place is at fault.
    #[error("{place}: {cause}")]
    At {
        place: String,
        #[source]
        cause: Box<Error>,
    },
    /// Output cannot be scored.
    #[cfg(feature = "eval")]
    #[error(transparent)]
    Evaluation(#[from] binlin_eval::Error),
}

named_enum! {
    /// What an [`Error`] asks the caller to mend.
    pub enum Culprit {
        /// A plan, a tree, a lexicon or other data.
        Input = "input",
        /// The model, which is missing or damaged, or lacks a stage.
        Model = "model",
        /// A grammar's folder.
        Grammar = "grammar",
        /// A backend, or a stage.
        Other = "other",
    }
}

impl Error {
    /// What is at fault, broadly.
    pub fn culprit(&self) -> Culprit {
        match self {
            Self::At { cause, .. } => cause.culprit(),
            Self::Store(_) | Self::ModelFile { .. } | Self::NoSuchLanguage { .. } | Self::NoExpander => Culprit::Model,
            Self::Grammar(_) => Culprit::Grammar,
            Self::Network(_) | Self::Stage { .. } => Culprit::Other,
            _ => Culprit::Input,
        }
    }

    pub(crate) fn at(self, place: impl ToString) -> Self {
        Self::At { place: place.to_string(), cause: Box::new(self) }
    }
}

fn built_in() -> String {
    let languages: Vec<_> = Model::languages().collect();
    if languages.is_empty() { "none".to_owned() } else { languages.join(", ") }
}
