use binlin_core::{StableHash, casing};
use binlin_eval::{Report, Trial};

use crate::model::section;
use crate::stage::Form;
use crate::{Condition, GoldSentence, Realizer, Reference, Result, Source, Style, Tree, Word};

/// A model keeps these, sorted, for the lemmas that it was trained on.
pub(crate) fn lemma_key(word: &Word) -> u32 {
    StableHash::of(&casing::fold(&word.lemma)).value() as u32
}

/// Evaluation, always on shuffled input and in the corpus style.
impl Realizer {
    /// Scores the whole pipeline, and each stage alone, against a treebank.
    pub fn evaluate(&self, gold: &[GoldSentence], condition: Condition) -> Result<Report> {
        Ok(Report::new(&self.trials(gold, condition)?)?)
    }

    /// The outputs behind [`evaluate`](Self::evaluate), for a report of one's own.
    pub fn trials<'a>(&self, gold: &'a [GoldSentence], condition: Condition) -> Result<Vec<Trial<'a>>> {
        const CHUNK_SENTENCES: usize = 500;
        let realizer = self.clone().with_style(Style::Corpus);
        let known: Vec<u32> = self.model().section(section::LEMMAS)?.get()?;
        let mut trials = Vec::with_capacity(gold.len());
        for chunk in gold.chunks(CHUNK_SENTENCES) {
            trials.extend(realizer.try_sentences(chunk, condition, &known)?);
        }
        Ok(trials)
    }

    fn try_sentences<'a>(
        &self,
        gold: &'a [GoldSentence],
        condition: Condition,
        known: &[u32],
    ) -> Result<Vec<Trial<'a>>> {
        let shuffles: Vec<_> = gold.iter().map(|gold| shuffle(gold.tree())).collect();
        let inputs = gold.iter().zip(&shuffles).map(|(gold, shuffle)| condition.apply(gold.tree()).reordered(shuffle));
        let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
        let sentences = self.realize_batch(&inputs)?;

        let mut in_gold_order: Vec<_> = gold.iter().map(|gold| condition.apply(gold.tree())).collect();
        for ((tree, sentence), shuffle) in in_gold_order.iter_mut().zip(&sentences).zip(&shuffles) {
            sentence
                .words()
                .iter()
                .zip(shuffle)
                .for_each(|(word, &index)| tree.features_mut(index).clone_from(&word.features));
        }
        let inflected = self.finished(&in_gold_order, &self.inflected(&in_gold_order)?)?;
        let gold_forms =
            |gold: &GoldSentence| gold.forms().iter().map(|form| Form::new(form, Source::Attested)).collect();
        let finished = self.finished(&in_gold_order, &gold.iter().map(gold_forms).collect::<Vec<_>>())?;

        let outputs = sentences.iter().zip(inflected).zip(finished);
        let trials =
            gold.iter().zip(&shuffles).zip(outputs).map(|((gold, shuffle), ((sentence, inflected), finished))| {
                let mut trial = Trial::new(gold);
                trial.text = sentence.line(Reference::Text);
                trial.tokens = sentence.line(Reference::Tokens);
                trial.words = sentence.line(Reference::Words);
                trial.lemmas = sentence.line(Reference::Lemmas);
                trial.order = sentence.order().iter().map(|&word| shuffle[word]).collect();
                trial.forms = inflected.forms;
                trial.known =
                    gold.tree().words().iter().map(|word| known.binary_search(&lemma_key(word)).is_ok()).collect();
                trial.finished = finished.text;
                trial
            });
        Ok(trials.collect())
    }
}

/// A permutation that depends only on the tree, so that a score does not depend on how the file is split.
fn shuffle(tree: &Tree) -> Vec<usize> {
    let seed = StableHash::of("shuffle").number(tree.fingerprint());
    let mut order: Vec<_> = (0..tree.len()).collect();
    order.sort_by_key(|&word| seed.number(word as u64).value());
    order
}
