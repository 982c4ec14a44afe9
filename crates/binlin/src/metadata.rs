use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a model says about itself. It is stored as JSON, under these names.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Metadata {
    /// The language's code, such as `en`, or `und` if none was given.
    pub language: String,
    /// The treebank that the model was trained on.
    pub treebank: String,
    /// The model's licence, which follows from those of its [`sources`](Self::sources).
    pub licence: String,
    /// Who made the treebank.
    pub credit: String,
    /// Each treebank and dictionary that it learned from, with its terms. An application that ships the
    /// model must show these.
    pub sources: Vec<DataSource>,
    /// The number of training sentences.
    pub sentences: usize,
    /// The number of training words.
    pub words: usize,
    /// The settings of the training run, by name.
    pub settings: BTreeMap<String, String>,
    /// Scores on the dev file, with plain input and the corpus style, by name.
    pub dev_scores: BTreeMap<String, f64>,
    /// How each network learned.
    pub curves: Vec<LearningCurve>,
}

/// Data that a model learned from.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DataSource {
    /// Its name and release.
    pub name: String,
    /// Where it is published.
    pub url: String,
    /// Its licence.
    #[serde(alias = "license")]
    pub licence: String,
    /// Where the licence's text is.
    #[serde(alias = "license_url")]
    pub licence_url: String,
    /// Who made it.
    pub credit: String,
    /// Its copyright notice, if it has one.
    pub copyright: String,
    /// How and when it was changed in making the model.
    pub changes: String,
}

/// The training of one network, epoch by epoch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LearningCurve {
    /// The network's name.
    pub stage: String,
    /// What its dev score measures.
    pub metric: String,
    /// The training loss in each epoch.
    pub losses: Vec<f32>,
    /// The dev score after each epoch.
    pub scores: Vec<f32>,
}
