use std::collections::BTreeMap;

use serde::Deserialize;

use super::Size;
use crate::{DataSource, InflectorKind, OrdererKind};

/// What to train. The defaults suit any treebank.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The language's code. It selects the built-in grammar, if there is one.
    pub language: String,
    /// The treebank's name, for the model's metadata.
    pub treebank: String,
    /// The treebank's licence, for the model's metadata.
    #[serde(alias = "license")]
    pub licence: String,
    /// Who made the treebank, for the model's metadata.
    pub credit: String,
    /// Each treebank and dictionary with its terms, for the model's metadata.
    #[serde(alias = "source")]
    pub sources: Vec<DataSource>,
    /// On one machine's CPU, the same seed, data and backend give the same file.
    pub seed: u64,
    /// The epochs of every network, or `None` to follow the size of the data.
    #[serde(deserialize_with = "epochs")]
    pub epochs: Option<usize>,
    /// The model of word order.
    pub orderer: OrdererKind,
    /// The model of inflection.
    pub inflector: InflectorKind,
    /// The size of the papers' networks.
    pub size: Size,
    /// Whether to train feature completion. By default it goes with the hybrid inflector, since the papers have none.
    pub completion: Option<bool>,
    /// Whether to train the stage for [deep](crate::deep) trees too.
    pub deep: bool,
}

fn epochs<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        value if value.is_null() || value == "auto" => Ok(None),
        value => match value.as_u64().and_then(|epochs| usize::try_from(epochs).ok()) {
            Some(epochs @ 1..) => Ok(Some(epochs)),
            _ => Err(serde::de::Error::custom("expected a whole number from 1, or \"auto\"")),
        },
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: "und".to_owned(),
            treebank: String::new(),
            licence: String::new(),
            credit: String::new(),
            sources: Vec::new(),
            seed: 1,
            epochs: None,
            orderer: OrdererKind::default(),
            inflector: InflectorKind::default(),
            size: Size::default(),
            completion: None,
            deep: false,
        }
    }
}

impl Settings {
    pub(super) fn completes(&self) -> bool {
        self.completion.unwrap_or(self.inflector == InflectorKind::Hybrid)
    }

    pub(super) fn by_name(&self) -> BTreeMap<String, String> {
        let settings = [
            ("orderer", self.orderer.to_string()),
            ("inflector", self.inflector.to_string()),
            ("completion", self.completes().to_string()),
            ("size", self.size.to_string()),
            ("seed", self.seed.to_string()),
            ("epochs", self.epochs.map_or("auto".to_owned(), |epochs| epochs.to_string())),
        ];
        settings.map(|(name, value)| (name.to_owned(), value)).into()
    }
}
