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
    /// The treebank's licence, which is also the model's.
    pub licence: String,
    /// Who made the treebank.
    pub credit: String,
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
