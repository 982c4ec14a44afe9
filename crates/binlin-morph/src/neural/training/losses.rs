//! How each architecture is sized and what it minimises.

use std::collections::{BTreeMap, BTreeSet};

use binlin_core::Word;
use binlin_nn::{Compute, Schedule, Size, Vocabulary, ops};
use burn::prelude::*;

use super::aligner::{Link, align};
use super::entries::{Entry, alphabet};
use crate::neural::characters::{END, Spelling, tags};
use crate::neural::hard::{Cursor, STEP};
use crate::neural::{Architecture, Hard, Mlp, Soft, mlp};

pub(crate) trait Trainable: Architecture {
    /// The schedule at the small size.
    const SCHEDULE: Schedule;
    /// Its epochs on a large treebank, of which each epoch sees only a sample.
    const EPOCHS_IF_LARGE: usize = Self::SCHEDULE.epochs;
    const BATCH_WORDS: usize;
    /// Whether the network must see every entry in every relation, where a sample would do for the others.
    const MEMORISES: bool = false;

    fn for_entries(entries: &[Entry], size: Size) -> Self;

    /// Whether the network has an output for each letter of this form.
    fn can_write(&self, _form: &str) -> bool {
        true
    }

    /// The sum of the losses of these words, whose right forms are `forms`.
    fn loss(&self, network: &Self::Network, words: &[&Word], forms: &[&str], compute: &Compute) -> Tensor<1>;
}

fn spelling(entries: &[Entry], size: Size) -> Spelling {
    let (embedding, encoder, depth, decoder) = if size == Size::Paper { (200, 200, 2, 200) } else { (32, 48, 1, 64) };
    let tags = Vocabulary::of(entries.iter().flat_map(|entry| tags(&entry.word)));
    Spelling { letters: alphabet(entries), tags, embedding, encoder, depth, decoder }
}

/// The loss of sequences of different lengths, each followed by `END`. `step` gets the previous
/// targets, or `None` at the start, and returns the next logits.
fn teacher_forced(
    targets: &[Vec<u32>],
    compute: &Compute,
    mut step: impl FnMut(Option<&[u32]>) -> Tensor<2>,
) -> Tensor<1> {
    let (mut logits, mut answers, mut counted) = (Vec::new(), Vec::new(), Vec::new());
    for position in 0..=targets.iter().map(Vec::len).max().unwrap_or(0) {
        logits.push(step(answers.len().checked_sub(targets.len()).map(|start| &answers[start..])));
        answers.extend(targets.iter().map(|target| target.get(position).copied().unwrap_or(END)));
        counted.extend(targets.iter().map(|target| f32::from(position <= target.len())));
    }
    (ops::cross_entropy(Tensor::cat(logits, 0), compute.indices(&answers)) * compute.matrix(counted, 1)).sum()
}

impl Hard {
    /// The hybrid inflector's transducer, whose size follows the data.
    pub(super) fn for_hybrid(entries: &[Entry]) -> Self {
        const MIN_TAG_COUNT: usize = 2;
        let (embedding, encoder, decoder) = if entries.len() < 500 { (12, 12, 16) } else { (40, 48, 64) };
        let tags = Vocabulary::count(entries.iter().flat_map(|entry| tags(&entry.word)), MIN_TAG_COUNT, usize::MAX);
        let spelling = Spelling { letters: alphabet(entries), tags, embedding, encoder, depth: 1, decoder };
        Self { spelling, can_copy: true }
    }
}

impl Trainable for Hard {
    const SCHEDULE: Schedule =
        Schedule { epochs: 6, min_steps: 1_500, rate: 0.008, weight_decay: 0.01, anneal: true, average: false };
    const EPOCHS_IF_LARGE: usize = 9;
    const BATCH_WORDS: usize = 48;

    fn for_entries(entries: &[Entry], size: Size) -> Self {
        Self { spelling: spelling(entries, size), can_copy: false }
    }

    fn can_write(&self, form: &str) -> bool {
        self.spelling.knows(form)
    }

    fn loss(&self, network: &Self::Network, words: &[&Word], forms: &[&str], compute: &Compute) -> Tensor<1> {
        let actions = |link| match link {
            Link::Same(_) if self.can_copy => vec![self.copy()],
            Link::Same(letter) | Link::Replace(letter) => vec![self.spelling.id(letter), STEP],
            Link::Insert(letter) => vec![self.spelling.id(letter)],
            Link::Delete => vec![STEP],
        };
        let targets: Vec<_> = words
            .iter()
            .zip(forms)
            .map(|(word, form)| align(&word.lemma, form).into_iter().flat_map(actions).collect())
            .collect();
        let read = network.reader.read(&self.spelling, words, compute);
        let (mut cursors, mut state) = (vec![Cursor::START; words.len()], network.start(&self.spelling, &read));
        teacher_forced(&targets, compute, |previous| {
            cursors.iter_mut().zip(previous.unwrap_or(&[])).for_each(|(cursor, &action)| self.advance(cursor, action));
            let (logits, next) = network.step(&read, &cursors, state.take(), compute);
            state = Some(next);
            logits
        })
    }
}

impl Trainable for Soft {
    const SCHEDULE: Schedule = Schedule { epochs: 5, min_steps: 1_500, ..Hard::SCHEDULE };
    const BATCH_WORDS: usize = 48;

    fn for_entries(entries: &[Entry], size: Size) -> Self {
        Self { spelling: spelling(entries, size) }
    }

    fn can_write(&self, form: &str) -> bool {
        self.spelling.knows(form)
    }

    fn loss(&self, network: &Self::Network, words: &[&Word], forms: &[&str], compute: &Compute) -> Tensor<1> {
        let targets: Vec<_> =
            forms.iter().map(|form| form.chars().map(|letter| self.spelling.id(letter)).collect()).collect();
        let (mut decoding, start) = (network.start(&self.spelling, words, compute), vec![END; words.len()]);
        teacher_forced(&targets, compute, |previous| network.step(&mut decoding, previous.unwrap_or(&start), compute))
    }
}

impl Trainable for Mlp {
    const SCHEDULE: Schedule =
        Schedule { epochs: 5, min_steps: 800, rate: 0.01, weight_decay: 0.05, anneal: true, average: false };
    const BATCH_WORDS: usize = 192;
    const MEMORISES: bool = true;

    fn for_entries(entries: &[Entry], size: Size) -> Self {
        // A rare lemma is more often right copied than given the one or two forms that it was seen in.
        let (min_count, embedding, projected, hidden) =
            if size == Size::Paper { (1, mlp::PUBLISHED_EMBEDDING, 64, 32) } else { (3, 64, 64, 64) };
        let mut counts = BTreeMap::<&str, usize>::new();
        entries.iter().for_each(|entry| *counts.entry(&entry.word.lemma).or_default() += entry.count);
        let entries = || entries.iter().filter(|entry| counts[entry.word.lemma.as_str()] >= min_count);
        let sorted = |items: BTreeSet<&str>| items.into_iter().map(str::to_owned).collect::<Vec<_>>();
        let keys = sorted(entries().flat_map(|entry| entry.word.features.iter()).map(|(name, _)| name).collect());
        let symbols = Vocabulary::of(entries().flat_map(|entry| mlp::slots(&keys, &entry.word)));
        let forms = sorted(entries().map(|entry| entry.form.as_str()).collect());
        Self { keys, symbols, forms, embedding, projected, hidden }
    }

    fn loss(&self, network: &Self::Network, words: &[&Word], forms: &[&str], compute: &Compute) -> Tensor<1> {
        let id = |form: &&str| self.forms.binary_search_by(|other| other.as_str().cmp(form)).unwrap_or(0) as u32;
        ops::cross_entropy(
            self.logits(network, words, compute),
            compute.indices(&forms.iter().map(id).collect::<Vec<_>>()),
        )
        .sum()
    }
}
