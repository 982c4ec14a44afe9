//! Adds the stage for the deep track to a model.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use binlin_deep::Example;

use super::{Trainer, require_data};
use crate::conllu::{Input, Reader};
use crate::model::section;
use crate::{Error, GoldSentence, Model, Result, Tree};

/// The sentences of a shared task's deep-track (T2) training file.
#[derive(Debug, Clone, Default)]
pub struct DeepTrack(Vec<(Tree, Vec<Option<usize>>)>);

impl DeepTrack {
    /// Reads such a file, whose words have `original_id`, after any that were read before.
    pub fn read(&mut self, input: Input) -> Result<()> {
        for sentence in Reader::new(input) {
            let sentence = sentence?;
            self.0.push((sentence.to_deep_tree()?, sentence.original_indices()));
        }
        Ok(())
    }

    fn examples(&self, treebank: &[GoldSentence]) -> Result<Vec<Example>> {
        if self.0.is_empty() {
            return Ok(converted(treebank));
        }
        let example = |index: usize| {
            let (gold, (tree, sources)) = treebank.get(index).zip(self.0.get(index))?;
            Example::aligned(gold.tree(), tree.clone(), sources).filter(|_| sources.iter().any(Option::is_some))
        };
        let indices = 0..treebank.len().max(self.0.len());
        indices.map(|index| example(index).ok_or(Error::NotParallel { sentence: index + 1 })).collect()
    }
}

fn converted(treebank: &[GoldSentence]) -> Vec<Example> {
    treebank.iter().map(|gold| Example::of(gold.tree())).collect()
}

impl Trainer<'_> {
    /// Learns the deep track from these trees, which are those of the training sentences, rather than from binlin's own
    /// conversion of them.
    #[must_use]
    pub fn with_deep_track(self, deep_track: DeepTrack) -> Self {
        Self { deep_track, ..self }
    }

    /// Finds a deep-track file that does not fit before anything is trained.
    pub(super) fn check_deep_track(&self, train: &[GoldSentence]) -> Result<()> {
        if self.deep_track.0.is_empty() { Ok(()) } else { self.deep_track.examples(train).map(drop) }
    }

    /// The same model with a stage for [deep](crate::deep) trees, learned from `train`. Its other stages do not change.
    /// If the settings name any sources, they replace those of its metadata.
    pub fn add_expander(&self, model: &Model, train: &[GoldSentence], dev: &[GoldSentence]) -> Result<Model> {
        require_data(train, dev)?;
        let examples = [self.deep_track.examples(train)?, converted(&self.extra)].concat();
        let curves = Mutex::new(BTreeMap::new());
        let expander = self.with_training([train, dev], &curves, |training| {
            Ok(binlin_deep::train(&examples, &converted(dev), training)?)
        })?;

        let mut metadata = model.metadata().clone();
        if !self.settings.sources.is_empty() {
            metadata.sources.clone_from(&self.settings.sources);
        }
        metadata.curves.retain(|curve| curve.stage != section::EXPANDER);
        metadata.curves.extend(curves.into_inner().unwrap_or_else(PoisonError::into_inner).into_values());
        metadata.settings.insert("deep".to_owned(), true.to_string());
        let replaced = [(section::METADATA, super::encoded_metadata(&metadata)?), (section::EXPANDER, expander)];
        Ok(Model::from_container(model.container().with_sections(replaced))?.with_grammar(model.grammar().clone()))
    }
}
