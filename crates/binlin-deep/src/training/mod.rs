mod answers;

use std::collections::BTreeMap;
use std::convert::Infallible;

use binlin_core::Tree;
use binlin_nn::{Compute, Error, Layers, Noise, Schedule, Task, Training, Vocabulary, fit, ops, shuffled_batches};
use binlin_store::Encoder;
use burn::prelude::*;

use crate::expander::{Tables, TreeExpander};
use crate::labels::{AGREEING, ARTICLE, Label, SLOTS};
use crate::network::Network;
use crate::{Pruned, memory, symbols};

const SCHEDULE: Schedule =
    Schedule { epochs: 12, min_steps: 2_800, rate: 0.003, weight_decay: 0.1, anneal: true, average: true };
const BATCHES_PER_EPOCH: usize = 130;
const BATCH_SENTENCES: std::ops::RangeInclusive<usize> = 8..=64;
const MIN_SYMBOL_COUNT: usize = 3;
const MAX_SYMBOLS: usize = 8_000;
const MIN_LABEL_COUNT: usize = 3;
const MAX_LABELS: usize = 150;
/// How often a content word is treated as never seen.
const UNKNOWN_RATE: f32 = 0.25;
/// The slots that have no log-linear classifier.
const NETWORK_ONLY: [usize; 2] = [AGREEING, ARTICLE];

/// A deep tree, with the right answers for its words.
#[derive(Debug, Clone)]
pub struct Example {
    tree: Tree,
    answers: Vec<[Label; SLOTS]>,
}

impl Example {
    /// From a treebank's tree, whose words are in sentence order.
    pub fn of(shallow: &Tree) -> Self {
        let Pruned { tree, sources } = Pruned::of(shallow);
        Self { answers: answers::answers(shallow, &tree, &sources), tree }
    }

    /// From a deep tree that others made of it, with the index in `shallow` of each word that is no dummy.
    /// It is `None` unless those words have the same lemmas in both.
    pub fn aligned(shallow: &Tree, tree: Tree, sources: &[Option<usize>]) -> Option<Self> {
        let has_lemma = |index: usize, lemma: &str| shallow.words().get(index).is_some_and(|word| word.lemma == lemma);
        let fits = sources.len() == tree.len()
            && sources
                .iter()
                .zip(tree.words())
                .all(|(source, word)| source.is_none_or(|index| has_lemma(index, &word.lemma)));
        fits.then(|| Self { answers: answers::answers(shallow, &tree, sources), tree })
    }

    /// The number of each word's label in a slot, if it is common enough to have one.
    fn labels(&self, tables: &Tables, slot: usize) -> impl Iterator<Item = Option<u32>> {
        let number =
            move |answer: &Label| tables.labels[slot].iter().position(|label| label == answer).map(|own| own as u32);
        self.answers.iter().map(move |answers| number(&answers[slot]))
    }
}

fn classifier(examples: &[Example], tables: &Tables, slot: usize) -> binlin_maxent::Model {
    let mut decisions = Vec::new();
    for example in examples {
        let earlier = (0..slot).map(|slot| example.labels(tables, slot).map(|label| label.unwrap_or(0)).collect());
        let earlier: Vec<Vec<_>> = earlier.collect();
        let earlier: Vec<_> = earlier.iter().map(Vec::as_slice).collect();
        let words = symbols::of_tree(&example.tree, |_| true).into_iter().zip(example.labels(tables, slot));
        for (index, (symbols, label)) in words.enumerate() {
            let Some(label) = label.map(|label| label as usize).filter(|&label| label < memory::MAX_CANDIDATES) else {
                continue;
            };
            decisions
                .push((memory::choice(&example.tree, index, &symbols, &earlier, tables.labels[slot].len()), label));
        }
    }
    binlin_maxent::Model::train(&decisions)
}

/// The commonest labels of a slot, after the empty one.
fn inventory(examples: &[Example], slot: usize) -> Vec<Label> {
    let mut counts = BTreeMap::<&Label, usize>::new();
    let labels = examples.iter().flat_map(|example| &example.answers).map(|answers| &answers[slot]);
    labels.filter(|label| !label.is_empty()).for_each(|label| *counts.entry(label).or_default() += 1);
    let mut common: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= MIN_LABEL_COUNT).collect();
    common.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    std::iter::once(Label::new()).chain(common.into_iter().take(MAX_LABELS).map(|(label, _)| label.clone())).collect()
}

/// Trains an expander, and returns the section that [`TreeExpander::load`] reads.
pub fn train(train: &[Example], dev: &[Example], training: Training) -> Result<Encoder, Error> {
    let symbols = train.iter().flat_map(|example| symbols::of_tree(&example.tree, |_| true)).flatten();
    let tables = Tables {
        width: if train.iter().map(|example| example.tree.len()).sum::<usize>() < 1_000 { 24 } else { 128 },
        rounds: 3,
        vocabulary: Vocabulary::count(symbols, MIN_SYMBOL_COUNT, MAX_SYMBOLS),
        labels: (0..SLOTS).map(|slot| inventory(train, slot)).collect(),
    };
    let task = ExpansionTask { tables, train, dev };
    let weights = fit(&task, SCHEDULE, training)?;
    let classifiers: Vec<_> =
        (0..SLOTS).map(|slot| (!NETWORK_ONLY.contains(&slot)).then(|| classifier(train, &task.tables, slot))).collect();
    let mut section = Encoder::new();
    section.put(&task.tables).put(&weights).put(&classifiers);
    Ok(section)
}

struct ExpansionTask<'a> {
    tables: Tables,
    train: &'a [Example],
    dev: &'a [Example],
}

/// The official files number a verb's second and third arguments in no fixed order.
fn with_arguments_swapped(tree: &Tree, noise: &mut Noise) -> Tree {
    let mut tree = tree.clone();
    for head in 0..tree.len() {
        let [second, third] = ["a2", "a3"].map(|label| tree.child(head, label));
        if let Some((second, third)) = second
            .zip(third)
            .filter(|&(_, third)| tree.word(third).upos != binlin_core::Upos::Pron && noise.chance(0.3))
        {
            tree.relabel(second, "A3".into());
            tree.relabel(third, "A2".into());
        }
    }
    tree
}

impl Task for ExpansionTask<'_> {
    type Network = Network;

    fn label(&self) -> (&'static str, &'static str) {
        ("expander", "words with all labels right")
    }

    fn build(&self, layers: &mut Layers) -> Result<Network, Error> {
        Network::new(layers, &self.tables)
    }

    fn batches(&self, noise: &mut Noise) -> Vec<Vec<usize>> {
        let size = (self.train.len() / BATCHES_PER_EPOCH).clamp(*BATCH_SENTENCES.start(), *BATCH_SENTENCES.end());
        shuffled_batches(0..self.train.len(), size, noise)
    }

    fn loss(&self, network: &Network, batch: &[usize], compute: &Compute, noise: &mut Noise) -> Tensor<1> {
        let (tables, examples) = (&self.tables, || batch.iter().map(|&index| &self.train[index]));
        let describe = |example: &Example| {
            let tree = with_arguments_swapped(&example.tree, noise);
            symbols::of_tree(&tree, |word| word.upos.is_closed_class() || !noise.chance(UNKNOWN_RATE))
        };
        let (words, mut losses) = (tables.bags(&examples().flat_map(describe).collect::<Vec<_>>()), Vec::new());
        let trees: Vec<_> = examples().map(|example| &example.tree).collect();
        let Ok(()) = network.run((&words, &trees), compute, Some(noise), |slot, logits| {
            // A label that is too rare to be listed teaches nothing.
            let places = examples().flat_map(|example| example.labels(tables, slot));
            let (right, counted): (Vec<_>, Vec<_>) =
                places.map(|own| (own.unwrap_or(0), f32::from(own.is_some()))).unzip();
            losses.push((ops::cross_entropy(logits, compute.indices(&right)) * compute.matrix(counted, 1)).mean());
            Ok::<_, Infallible>(right)
        });
        Tensor::cat(losses, 0).sum()
    }

    fn score(&self, network: Network, compute: &Compute) -> Result<f32, Error> {
        let expander =
            TreeExpander { tables: self.tables.clone(), network, classifiers: Vec::new(), compute: compute.clone() };
        let labels = expander.predict(&self.dev.iter().map(|example| example.tree.clone()).collect::<Vec<_>>())?;
        let answers = self.dev.iter().flat_map(|example| &example.answers);
        let right = labels.iter().zip(answers).filter(|(labels, answers)| **labels == answers.each_ref()).count();
        Ok(100.0 * right as f32 / labels.len().max(1) as f32)
    }
}
