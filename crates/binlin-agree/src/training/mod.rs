mod omission;

use binlin_core::stage::Style;
use binlin_core::{Condition, Detail, GoldSentence, Tree};
use binlin_nn::{
    Arcs, Bags, Compute, Error, Layers, Noise, Schedule, Task, Training, Vocabulary, fit, ops, shuffled_batches,
};
use binlin_store::Encoder;
use burn::prelude::*;

use self::omission::Omission;
use crate::agreement::Agreement;
use crate::completer::{Network, Tables, TreeCompleter};
use crate::genders::Genders;

use crate::inventory::Inventory;
use crate::plurals::Plurals;
use crate::symbols;

const SCHEDULE: Schedule =
    Schedule { epochs: 10, min_steps: 3_200, rate: 0.003, weight_decay: 0.1, anneal: true, average: true };
/// A small treebank learns more from many small batches.
const BATCHES_PER_EPOCH: usize = 200;
const BATCH_SENTENCES: std::ops::RangeInclusive<usize> = 8..=48;
const MIN_COUNT: usize = 4;
const MAX_SYMBOLS: usize = 6_000;
const MAX_DEV_SENTENCES: usize = 1_000;
/// How often a content word is treated as never seen, so that its ending and its context are learned too.
const UNKNOWN_RATE: f32 = 0.4;

/// Trains a completer, and returns the section that [`TreeCompleter::load`] reads.
/// A treebank without features has nothing to complete, and gives `None`.
/// `language` is a code such as `fr`, for its grammar.
pub fn train(
    language: &str,
    train: &[GoldSentence],
    dev: &[GoldSentence],
    training: Training,
) -> Result<Option<Encoder>, Error> {
    let genders = Genders::train(train);
    let train: Vec<_> = train.iter().map(GoldSentence::tree).collect();
    let inventory = Inventory::train(train.iter().flat_map(|tree| tree.words()));
    if inventory.features.is_empty() {
        return Ok(None);
    }
    let plurals = Plurals::train(&train);
    let omission = Omission::learn(&train, plurals.clone());
    // Some symbols occur only in complete trees, and some only in an application's.
    let mut noise = Noise::new(training.seed);
    let views = (0..)
        .zip(&train)
        .map(|(number, &tree)| if number % 2 == 0 { tree.clone() } else { omission.apply(tree, &mut noise) });
    let symbols = views.flat_map(|tree| {
        (0..tree.len()).flat_map(|index| symbols::of_word(&tree, index, true, &plurals)).collect::<Vec<_>>()
    });
    let tables = Tables {
        width: if train.iter().map(|tree| tree.len()).sum::<usize>() < 1_000 { 24 } else { 80 },
        rounds: 2,
        vocabulary: Vocabulary::count(symbols, MIN_COUNT, MAX_SYMBOLS),
        genders,
        inventory,
        plurals,
        agreement: Agreement::train(&train),
    };
    let dev = dev.iter().step_by(dev.len().div_ceil(MAX_DEV_SENTENCES).max(1)).map(GoldSentence::tree).collect();
    let task = CompletionTask { omission, tables, train, dev };
    let weights = fit(&task, SCHEDULE, training)?;
    let mut section = Encoder::new();
    section.put(language).put(&task.tables).put(&weights);
    Ok(Some(section))
}

struct CompletionTask<'a> {
    tables: Tables,
    omission: Omission,
    train: Vec<&'a Tree>,
    dev: Vec<&'a Tree>,
}

impl CompletionTask<'_> {
    /// The tree as one of the kinds of input that the model must serve.
    fn input(&self, gold: &Tree, noise: &mut Noise) -> Tree {
        match noise.uniform() {
            ..0.15 => gold.clone(),
            ..0.27 => Condition::new(Detail::Sparse, false).apply(gold),
            ..0.40 => Condition::new(Detail::Minimal, false).apply(gold),
            _ => self.omission.apply(gold, noise),
        }
    }
}

impl Task for CompletionTask<'_> {
    type Network = Network;

    fn label(&self) -> (&'static str, &'static str) {
        ("completer", "words with all features right")
    }

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        Network::new(layers, &self.tables)
    }

    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>> {
        let size = (self.train.len() / BATCHES_PER_EPOCH).clamp(*BATCH_SENTENCES.start(), *BATCH_SENTENCES.end());
        shuffled_batches(0..self.train.len(), size, noise)
    }

    fn loss(&self, network: &Network, batch: &[usize], compute: &Compute, noise: &mut Noise) -> Tensor<1> {
        let Tables { vocabulary, inventory, genders, plurals, .. } = &self.tables;
        let (mut words, mut answers) = (Bags::default(), Vec::new());
        for gold in batch.iter().map(|&index| self.train[index]) {
            let mut input = self.input(gold, noise);
            let known: Vec<_> =
                gold.words().iter().map(|word| word.upos.is_closed_class() || !noise.chance(UNKNOWN_RATE)).collect();
            (0..gold.len()).filter(|&index| known[index]).for_each(|index| genders.fill(&mut input, index));
            for (index, word) in gold.words().iter().enumerate() {
                words.push(
                    symbols::of_word(&input, index, known[index], plurals)
                        .into_iter()
                        .map(|symbol| vocabulary.id(symbol)),
                );
                for ((_, values), right) in inventory.features.iter().zip(inventory.encode(&word.features)) {
                    answers.extend((0..=values.len()).map(|output| f32::from(output == right)));
                }
            }
        }
        let logits =
            network.logits(&words, &Arcs::of(batch.iter().map(|&index| self.train[index])), compute, Some(noise));

        // A softmax for each feature: this matrix sums each one's outputs.
        let count = inventory.features.len();
        let feature_of_output =
            inventory.features.iter().enumerate().flat_map(|(feature, (_, values))| vec![feature; values.len() + 1]);
        let groups = feature_of_output.flat_map(|feature| (0..count).map(move |column| f32::from(column == feature)));
        let totals = ops::bounded_exp(logits.clone()).matmul(compute.matrix(groups.collect(), count));
        let rows = logits.dims()[0];
        (totals.log().sum() - (logits * compute.matrix(answers, inventory.outputs())).sum()) / rows as f32
    }

    fn score(&self, network: Network, compute: &Compute) -> Result<f32, Error> {
        let mut noise = Noise::new(0);
        let mut trees: Vec<_> = self.dev.iter().map(|gold| self.input(gold, &mut noise)).collect();
        TreeCompleter { tables: self.tables.clone(), network, compute: compute.clone(), knowledge: None }
            .run(&mut trees, Style::Corpus)?;
        let pairs = trees.iter().zip(&self.dev).flat_map(|(tree, gold)| tree.words().iter().zip(gold.words()));
        let (right, all) = pairs
            .fold((0, 0), |(right, all), (word, gold)| (right + usize::from(word.features == gold.features), all + 1));
        Ok(100.0 * right as f32 / all.max(1) as f32)
    }
}
