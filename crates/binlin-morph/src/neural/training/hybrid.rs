//! Trains the hybrid inflector's transducer, and settles on the dev file when to ask it.

use std::collections::BTreeMap;

use binlin_core::stage::{Inflector, Style};
use binlin_core::{GoldSentence, Lexicon, Word, casing};
use binlin_nn::{Error, Layers, Schedule, Task, Training, fit};
use binlin_store::Encoder;

use super::entries::{Entry, drop_outliers};
use super::losses::Trainable;
use super::{InflectionTask, balanced};
use crate::Hybrid;
use crate::hybrid::sources::Confidence;
use crate::hybrid::transducer::{Thresholds, class};
use crate::neural::Hard;

const SCHEDULE: Schedule = Schedule { epochs: 8, min_steps: 3_500, rate: 0.005, average: true, ..Hard::SCHEDULE };
/// A class is contextual if a lemma's repeats have another form than its commonest this often.
const MIN_VARIATION: f32 = 0.025;
const MIN_VARYING_WORDS: usize = 15;
/// How many of a lemma's occurrences in one cell are kept for their contexts.
const MAX_CONTEXTS: usize = 12;
const MAX_DEV_WORDS: usize = 6_000;
/// From the one that asks least, which wins a tie, because the transducer is slow.
const TIMES: [u32; 6] = [0, 2, 3, 5, 10, 20];
const RELIABILITIES: [f32; 8] = [0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 1.0];

/// The occurrences of each lemma in each cell, as a sentence and a word of it.
type Groups<'a> = BTreeMap<(String, &'a str, &'a str), Vec<(&'a GoldSentence, usize)>>;

pub(crate) fn train_for_hybrid(
    hybrid: &Hybrid,
    train: &[GoldSentence],
    dev: &[GoldSentence],
    training: Training,
    section: &mut Encoder,
) -> Result<(), Error> {
    let train: Vec<_> = train.iter().map(|gold| hybrid.stems.reduce(gold, &hybrid.grammar)).collect();
    let groups = groups(&train);
    let thresholds = Thresholds { contextual: contextual_classes(&groups), ..Thresholds::default() };
    let mut entries = entries(hybrid, &thresholds, &groups);
    drop_outliers(&mut entries);
    let architecture = Hard::for_hybrid(&entries);
    entries.retain(|entry| architecture.can_write(&entry.form));

    let (cases, dev_entries): (Vec<_>, Vec<_>) = dev_cases(hybrid, &thresholds, dev).into_iter().unzip();
    let task = InflectionTask {
        architecture,
        label: ("transducer", "accuracy on doubtful forms"),
        repeats: balanced(&entries, |entry| entry.weight, true),
        entries,
        batch_words: Hard::BATCH_WORDS,
        hide_xpos: true,
        dev: &dev_entries,
    };
    let weights = fit(&task, SCHEDULE, training)?;
    let guesses = task.guess_dev(task.build(&mut Layers::stored(training.compute, &weights))?, training.compute)?;

    let outcomes = cases.iter().zip(&dev_entries).zip(&guesses);
    let gains: Vec<_> =
        outcomes.map(|((case, entry), guess)| i64::from(*guess == entry.form) - i64::from(case.is_right)).collect();
    let gain = |thresholds: &Thresholds| {
        let asked = cases.iter().zip(&gains).filter(|(case, _)| thresholds.asks(&case.word, case.confidence));
        asked.map(|(_, gain)| gain).sum::<i64>()
    };
    let mut candidates = Vec::new();
    for (min_times, min_reliability) in TIMES.into_iter().flat_map(|times| RELIABILITIES.map(|share| (times, share))) {
        let with =
            |trusts_other_cells| Thresholds { min_times, min_reliability, trusts_other_cells, ..thresholds.clone() };
        candidates.extend([with(true), with(false)]);
    }
    let best = candidates.into_iter().rev().max_by_key(gain).filter(|thresholds| gain(thresholds) > 0);
    section.put(&best);
    if best.is_some() {
        section.put(&task.architecture).put(&weights);
    }
    Ok(())
}

fn groups(treebank: &[GoldSentence]) -> Groups<'_> {
    let mut groups = Groups::new();
    for gold in treebank {
        for (index, word) in gold.tree().words().iter().enumerate() {
            let key = (casing::fold(&word.lemma).into_owned(), word.upos.as_str(), word.features.as_str());
            groups.entry(key).or_default().push((gold, index));
        }
    }
    groups
}

fn form(&(gold, index): &(&GoldSentence, usize)) -> String {
    casing::fold(&gold.forms()[index]).into_owned()
}

/// The commonest form of a group, and its count. Of equals, the lemma itself is the least likely to be a slip.
fn commonest(lemma: &str, group: &[(&GoldSentence, usize)]) -> (String, usize) {
    let mut counts = BTreeMap::new();
    group.iter().for_each(|occurrence| *counts.entry(form(occurrence)).or_insert(0) += 1);
    counts.into_iter().max_by_key(|(form, count)| (*count, form == lemma)).unwrap_or_default()
}

fn contextual_classes(groups: &Groups) -> Vec<u64> {
    let mut counts = BTreeMap::<u64, [usize; 2]>::new();
    for ((lemma, ..), group) in groups {
        // One frequent lemma must not speak for its class.
        let (group, word) = (&group[..group.len().min(MAX_CONTEXTS)], group[0].0.tree().word(group[0].1));
        if !word.upos.is_closed_class() && lemma.chars().any(char::is_alphabetic) {
            let [varying, repeats] = counts.entry(class(word)).or_default();
            (*varying, *repeats) = (*varying + group.len() - commonest(lemma, group).1, *repeats + group.len() - 1);
        }
    }
    counts.retain(|_, &mut [varying, repeats]| {
        varying >= MIN_VARYING_WORDS && varying as f32 >= MIN_VARIATION * repeats as f32
    });
    counts.into_keys().collect()
}

/// One entry for each lemma and cell or, where context matters, several that share a slightly larger weight.
fn entries(hybrid: &Hybrid, thresholds: &Thresholds, groups: &Groups) -> Vec<Entry> {
    let mut entries = Vec::new();
    for ((lemma, ..), group) in groups {
        let kept: Vec<_> = if thresholds.is_contextual(group[0].0.tree().word(group[0].1)) {
            group.iter().step_by(group.len().div_ceil(MAX_CONTEXTS)).collect()
        } else {
            let (commonest, _) = commonest(lemma, group);
            group.iter().find(|occurrence| form(occurrence) == commonest).into_iter().collect()
        };
        entries.extend(kept.iter().map(|&occurrence @ &(gold, index)| Entry {
            word: thresholds.query(&hybrid.paradigms, gold.tree(), index, lemma, &gold.tree().word(index).features),
            form: form(occurrence),
            count: group.len() / kept.len(),
            weight: (kept.len() as f32).sqrt().recip(),
        }));
    }
    entries
}

/// A dev word that the transducer might be asked about.
struct Case {
    word: Word,
    confidence: Confidence,
    /// Whether the inflector gets it right alone.
    is_right: bool,
}

/// Every other sentence goes without XPOS, as an application's do.
fn dev_cases(hybrid: &Hybrid, thresholds: &Thresholds, dev: &[GoldSentence]) -> Vec<(Case, Entry)> {
    let most_asking =
        Thresholds { min_times: 20, trusts_other_cells: false, min_reliability: 1.0, ..thresholds.clone() };
    let mut cases = Vec::new();
    for (number, gold) in dev.iter().enumerate() {
        let gold = hybrid.stems.reduce(gold, &hybrid.grammar);
        let tree = if number % 2 == 0 { gold.tree().clone() } else { crate::context::without_xpos(gold.tree()) };
        let alone = hybrid.inflect(std::slice::from_ref(&tree), Style::Corpus, &Lexicon::new()).unwrap_or_default();
        for (index, (word, alone)) in tree.words().iter().zip(alone.concat()).enumerate() {
            let confidence = hybrid.query(&tree, index, Style::Corpus).choose(&Lexicon::new()).confidence;
            if most_asking.asks(word, confidence) {
                let (query, form) = (
                    thresholds.query(&hybrid.paradigms, &tree, index, &word.lemma, &word.features),
                    form(&(&gold, index)),
                );
                let case = Case { word: word.clone(), confidence, is_right: casing::fold(&alone.text) == form };
                cases.push((case, Entry { word: query, form, count: 1, weight: 1.0 }));
            }
        }
    }
    let step = cases.len().div_ceil(MAX_DEV_WORDS).max(1);
    cases.into_iter().step_by(step).collect()
}
