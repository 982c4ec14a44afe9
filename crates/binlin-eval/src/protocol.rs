//! How a realizer is tried: on shuffled trees as a whole, and each stage on the treebank's own input.

use binlin_core::stage::{Finished, Form, Source};
use binlin_core::{Condition, GoldSentence, StableHash, Tree, TreeError, Word, casing};

use crate::Trial;

const CHUNK_SENTENCES: usize = 500;

/// What a realizer made of one tree.
#[derive(Debug)]
pub struct Output {
    /// The sentence as text, tokens, words and lemmas.
    pub lines: [String; 4],
    /// The indices of the input's words, in sentence order.
    pub order: Vec<usize>,
    /// The features of each word of the input, completed.
    pub features: Vec<binlin_core::Features>,
}

/// A realizer, with its stages.
pub trait System {
    type Error: From<TreeError>;

    fn realize(&self, trees: &[Tree]) -> Result<Vec<Output>, Self::Error>;
    fn inflect(&self, ordered: &[Tree]) -> Result<Vec<Vec<Form>>, Self::Error>;
    fn finish(&self, ordered: &[Tree], forms: &[Vec<Form>]) -> Result<Vec<Finished>, Self::Error>;
}

/// A model keeps these, sorted, for the lemmas that it was trained on.
pub fn lemma_key(word: &Word) -> u32 {
    StableHash::of(&casing::fold(&word.lemma)).value() as u32
}

/// A permutation that depends only on the tree, so that a score does not depend on how the file is split.
fn shuffle(tree: &Tree) -> Vec<usize> {
    let seed = StableHash::of("shuffle").number(tree.fingerprint());
    let mut order: Vec<_> = (0..tree.len()).collect();
    order.sort_by_key(|&word| seed.number(word as u64).value());
    order
}

pub fn trials<'a, S: System>(
    system: &S,
    gold: &'a [GoldSentence],
    condition: Condition,
    known: &[u32],
) -> Result<Vec<Trial<'a>>, S::Error> {
    let mut trials = Vec::with_capacity(gold.len());
    for gold in gold.chunks(CHUNK_SENTENCES) {
        let shuffles: Vec<_> = gold.iter().map(|gold| shuffle(gold.tree())).collect();
        let mut ordered: Vec<_> = gold.iter().map(|gold| condition.apply(gold.tree())).collect();
        let inputs = ordered.iter().zip(&shuffles).map(|(tree, shuffle)| tree.reordered(shuffle));
        let mut outputs = system.realize(&inputs.collect::<Result<Vec<_>, _>>()?)?;
        for ((tree, output), shuffle) in ordered.iter_mut().zip(&mut outputs).zip(&shuffles) {
            output.features.drain(..).zip(shuffle).for_each(|(features, &index)| *tree.features_mut(index) = features);
        }
        let inflected = system.finish(&ordered, &system.inflect(&ordered)?)?;
        let gold_forms =
            |gold: &GoldSentence| gold.forms().iter().map(|form| Form::new(form, Source::Attested)).collect();
        let finished = system.finish(&ordered, &gold.iter().map(gold_forms).collect::<Vec<_>>())?;

        let stages = outputs.into_iter().zip(inflected).zip(finished);
        trials.extend(gold.iter().zip(&shuffles).zip(stages).map(
            |((gold, shuffle), ((output, inflected), finished))| {
                let mut trial = Trial::new(gold);
                [trial.text, trial.tokens, trial.words, trial.lemmas] = output.lines;
                trial.order = output.order.iter().map(|&word| shuffle[word]).collect();
                trial.forms = inflected.forms;
                trial.known =
                    gold.tree().words().iter().map(|word| known.binary_search(&lemma_key(word)).is_ok()).collect();
                trial.finished = finished.text;
                trial
            },
        ));
    }
    Ok(trials)
}
