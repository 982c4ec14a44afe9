//! Trains the inflection networks: alone, as BinLin does, or as the hybrid inflector's last resort.

mod aligner;
mod entries;
mod hybrid;
mod losses;

use std::collections::BTreeMap;

use binlin_core::GoldSentence;
use binlin_nn::{Compute, Error, Layers, Noise, Schedule, Size, Task, Training, batches_by_key, fit};
use binlin_store::Encoder;
use burn::prelude::*;

use self::entries::{Entry, distinct, drop_outliers};
pub(crate) use self::hybrid::train_for_hybrid;
use self::losses::Trainable;
use super::Neural;
use crate::context::SURROUNDINGS;

/// An epoch takes at most this many entries of one cell, so that the few large cells, which mostly
/// copy the lemma, do not take all the time.
const MAX_PER_CELL: f32 = 1_500.0;
const LARGE_TREEBANK_WORDS: usize = 100_000;
const PAPER_BATCH_WORDS: usize = 600;

pub(crate) fn train_alone<A: Trainable>(
    train: &[GoldSentence],
    dev: &[GoldSentence],
    training: Training,
    section: &mut Encoder,
) -> Result<(), Error> {
    let is_paper = training.size == Size::Paper;
    let mut entries = distinct(train, !is_paper && !A::MEMORISES);
    drop_outliers(&mut entries);
    let architecture = A::for_entries(&entries, training.size);
    entries.retain(|entry| architecture.can_read(&entry.word.lemma) && architecture.can_write(&entry.form));
    // The paper trains on running words. Damping the counts gets as far in a fraction of the time.
    let (repeats, schedule, batch_words) = if is_paper {
        (entries.iter().map(|entry| entry.count as f32).collect(), Schedule::BINLIN, PAPER_BATCH_WORDS)
    } else {
        let is_large = train.iter().map(|gold| gold.tree().len()).sum::<usize>() > LARGE_TREEBANK_WORDS;
        let schedule =
            Schedule { epochs: if is_large { A::EPOCHS_IF_LARGE } else { A::SCHEDULE.epochs }, ..A::SCHEDULE };
        (balanced(&entries, |entry| (entry.count as f32).sqrt().min(20.0), !A::MEMORISES), schedule, A::BATCH_WORDS)
    };
    let label = ("inflector", "word accuracy");
    let task = InflectionTask {
        architecture,
        label,
        entries,
        repeats,
        batch_words,
        hide_xpos: false,
        dev: &distinct(dev, false),
    };
    let weights = fit(&task, schedule, training)?;
    section.put(&task.architecture).put(&weights);
    Ok(())
}

/// How often each entry should come in an epoch.
fn balanced(entries: &[Entry], weight: impl Fn(&Entry) -> f32, thin_large_cells: bool) -> Vec<f32> {
    let cell = |Entry { word, .. }: &Entry| {
        let own = word.features.items().filter(|item| !item.starts_with(SURROUNDINGS));
        own.fold(word.upos.to_string(), |cell, item| cell + item)
    };
    let mut totals = BTreeMap::<String, f32>::new();
    entries.iter().for_each(|entry| *totals.entry(cell(entry)).or_default() += weight(entry));
    let share = |entry| if thin_large_cells { (MAX_PER_CELL / totals[&cell(entry)]).min(1.0) } else { 1.0 };
    entries.iter().map(|entry| weight(entry) * share(entry)).collect()
}

struct InflectionTask<'a, A> {
    architecture: A,
    label: (&'static str, &'static str),
    entries: Vec<Entry>,
    repeats: Vec<f32>,
    batch_words: usize,
    /// Whether the network must also do without XPOS.
    hide_xpos: bool,
    dev: &'a [Entry],
}

impl<A: Trainable> InflectionTask<'_, A> {
    fn guess_dev(&self, network: A::Network, compute: &Compute) -> Result<Vec<String>, Error> {
        let words: Vec<_> = self.dev.iter().map(|entry| entry.word.clone()).collect();
        Neural { architecture: self.architecture.clone(), network, compute: compute.clone() }.run(&words)
    }
}

impl<A: Trainable> Task for InflectionTask<'_, A> {
    type Network = A::Network;

    fn label(&self) -> (&'static str, &'static str) {
        self.label
    }

    fn build(&self, layers: &mut Layers) -> Result<A::Network, Error> {
        self.architecture.build(layers)
    }

    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>> {
        let mut examples = Vec::new();
        for (index, (entry, repeats)) in self.entries.iter().zip(&self.repeats).enumerate() {
            let times = (repeats + noise.uniform()) as usize;
            examples.extend(std::iter::repeat_n((index, A::batch_key(&entry.word.lemma)), times));
        }
        batches_by_key(examples, self.batch_words, noise)
    }

    fn loss(&self, network: &A::Network, batch: &[usize], compute: &Compute, noise: &mut Noise) -> Tensor<1> {
        let mut words: Vec<_> = batch.iter().map(|&index| self.entries[index].word.clone()).collect();
        words.iter_mut().filter(|_| self.hide_xpos && noise.chance(0.5)).for_each(|word| word.xpos = None);
        let forms: Vec<_> = batch.iter().map(|&index| self.entries[index].form.as_str()).collect();
        // Not the mean: a batch of one rare length must not count as much as a full one.
        self.architecture.loss(network, &words.iter().collect::<Vec<_>>(), &forms, compute) / self.batch_words as f32
    }

    fn score(&self, network: A::Network, compute: &Compute) -> Result<f32, Error> {
        let guesses = self.guess_dev(network, compute)?;
        let right: usize = self
            .dev
            .iter()
            .zip(guesses)
            .filter(|(entry, guess)| entry.form == *guess)
            .map(|(entry, _)| entry.count)
            .sum();
        Ok(100.0 * right as f32 / self.dev.iter().map(|entry| entry.count).sum::<usize>().max(1) as f32)
    }
}
