use binlin_eval::protocol::{self, Output, System};
use binlin_eval::{Report, Scores, Trial};

use crate::model::section;
use crate::stage::{Finished, Form};
use crate::{Condition, Error, GoldSentence, Realization, Realizer, Reference, Result, Style, Tree};

struct Stages(Realizer);

impl System for Stages {
    type Error = Error;

    fn realize(&self, trees: &[Tree]) -> Result<Vec<Output>> {
        let output = |sentence: Realization| Output {
            lines: [Reference::Text, Reference::Tokens, Reference::Words, Reference::Lemmas]
                .map(|kind| sentence.line(kind)),
            order: sentence.order().to_vec(),
            features: sentence.words().iter().map(|word| word.features.clone()).collect(),
        };
        Ok(self.0.realize_batch(trees)?.into_iter().map(output).collect())
    }

    fn inflect(&self, ordered: &[Tree]) -> Result<Vec<Vec<Form>>> {
        self.0.inflected(ordered)
    }

    fn finish(&self, ordered: &[Tree], forms: &[Vec<Form>]) -> Result<Vec<Finished>> {
        self.0.finished(ordered, forms)
    }
}

/// Evaluation, always on shuffled input and in the corpus style.
impl Realizer {
    /// Scores the whole pipeline, and each stage alone, against a treebank.
    pub fn evaluate(&self, gold: &[GoldSentence], condition: Condition) -> Result<Report> {
        Ok(Report::new(&self.trials(gold, condition)?)?)
    }

    /// Scores the [deep](crate::deep) trees of a treebank against its text, its tokens and its words.
    pub fn evaluate_deep(&self, gold: &[GoldSentence]) -> Result<Vec<(Reference, Scores)>> {
        let trees: Vec<_> = gold.iter().map(|gold| crate::deep::scramble(gold, 1)).collect();
        let sentences = self.clone().with_style(Style::Corpus).realize_deep(&trees)?;
        let score = |kind| {
            let outputs: Vec<_> = sentences.iter().map(|sentence| sentence.line(kind)).collect();
            let references: Vec<_> = gold.iter().map(|gold| gold.reference(kind)).collect();
            Ok((kind, binlin_eval::score(&outputs, &references, false)?))
        };
        [Reference::Text, Reference::Tokens, Reference::Words].into_iter().map(score).collect()
    }

    /// The outputs behind [`evaluate`](Self::evaluate), for a report of one's own.
    pub fn trials<'a>(&self, gold: &'a [GoldSentence], condition: Condition) -> Result<Vec<Trial<'a>>> {
        let known: Vec<u32> = self.model().section(section::LEMMAS)?.get()?;
        protocol::trials(&Stages(self.clone().with_style(Style::Corpus)), gold, condition, &known)
    }
}
