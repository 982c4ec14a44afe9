//! Which words pass which tests, so that matching compares bits rather than text.
//!
//! Each different test in the rules of a phase is a column, with a bit for each word of the sentence.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Rule;
use super::pattern::{Attribute, Clause, Link, Node, Step, Test, Text};
use super::tag_map::TagMap;

pub(crate) type Column = u32;

/// The columns of the tests on one attribute.
#[derive(Debug, Default)]
pub(super) struct Tests {
    all: Vec<Column>,
    /// That of having any value.
    present: Option<Column>,
    by_value: TagMap<SmallVec<[Column; 4]>>,
}

/// A column that a node of a pattern must be in, or out of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Need {
    node: u8,
    is_negated: bool,
    column: Column,
}

/// The tests of one phase.
#[derive(Debug, Default)]
pub(crate) struct Index {
    columns: usize,
    pub(super) features: TagMap<Tests>,
    pub(super) notes: TagMap<Tests>,
    pub(super) others: Vec<(Attribute, Tests)>,
    /// The number of each rule, whether it serves the corpus style, and its part of `needs`.
    pub(super) rules: Vec<(usize, bool, Range<usize>)>,
    needs: Vec<Need>,
}

/// A word or a list, by its address, that a test accepts.
#[derive(PartialEq, Eq, Hash)]
enum Accepted {
    Word(String),
    List(usize),
}

#[derive(Default)]
struct Builder {
    index: Index,
    known: FxHashMap<(Attribute, Vec<Accepted>), Column>,
}

impl Builder {
    fn tests_on(&mut self, attribute: &Attribute) -> &mut Tests {
        let index = &mut self.index;
        match attribute {
            Attribute::Feature(name) => index.features.get_or_default(name),
            Attribute::Note(name) => index.notes.get_or_default(name),
            _ => {
                let place = index.others.iter().position(|(other, _)| other == attribute).unwrap_or(index.others.len());
                index.others.extend((place == index.others.len()).then(|| (attribute.clone(), Tests::default())));
                &mut index.others[place].1
            }
        }
    }

    /// `None` for a test that cannot be looked up, or that depends on more than the word.
    fn column(&mut self, attribute: &Attribute, values: &[Text]) -> Option<Column> {
        let accepted = |value: &Text| match value {
            Text::Exact(word) => Some(Accepted::Word(word.clone())),
            Text::List(list) => Some(Accepted::List(std::sync::Arc::as_ptr(list).addr())),
            _ => None,
        };
        if matches!(attribute, Attribute::Sound | Attribute::Given) {
            return None;
        }
        let next = self.index.columns as Column;
        let column =
            *self.known.entry((attribute.clone(), values.iter().map(accepted).collect::<Option<_>>()?)).or_insert(next);
        if column == next {
            self.index.columns += 1;
            let tests = self.tests_on(attribute);
            tests.all.push(column);
            tests.present = tests.present.or(values.is_empty().then_some(column));
            for value in values {
                let mut add = |word: &str| tests.by_value.get_or_default(word).push(column);
                match value {
                    Text::List(list) => list.iter().for_each(|word| add(word)),
                    Text::Exact(word) => add(word),
                    _ => {}
                }
            }
        }
        Some(column)
    }

    /// Gives each test its column, and returns what the steps need.
    fn steps(&mut self, steps: &mut [Step]) -> Vec<Need> {
        let mut needs = Vec::new();
        let mut need = |node: Node, column: Option<Column>, is_negated| {
            needs.extend(column.map(|column| Need { node: node as u8, is_negated, column }));
        };
        for step in steps {
            match step {
                Step::Check(Clause::Word(node, tests)) => {
                    for test in tests.iter_mut() {
                        test.column = self.column(&test.attribute, &test.values);
                        need(*node, test.column, test.is_negated);
                    }
                    tests.sort_by_key(|test: &Test| test.column.is_none());
                }
                Step::Check(Clause::Pair(_, Link::Dependent(labels), node)) if !labels.names.is_empty() => {
                    let names: Vec<_> = labels.names.iter().cloned().map(Text::Exact).collect();
                    labels.column = self.column(&Attribute::Deprel, &names);
                    need(*node, labels.column.filter(|_| !labels.has_head), labels.is_negated);
                }
                _ => {}
            }
        }
        needs
    }
}

impl Index {
    /// `rules` are those of one phase, with their numbers.
    pub fn new<'a>(rules: impl Iterator<Item = (usize, &'a mut Rule)>) -> Self {
        let mut builder = Builder::default();
        for (number, rule) in rules {
            let mut needs = builder.steps(&mut rule.pattern.steps);
            needs.sort_unstable();
            rule.pattern.exceptions.iter_mut().for_each(|steps| _ = builder.steps(steps));
            let index = &mut builder.index;
            index.rules.push((number, rule.in_corpus_style, index.needs.len()..index.needs.len() + needs.len()));
            index.needs.append(&mut needs);
        }
        builder.index
    }

    pub(super) fn tests_on(&self, attribute: &Attribute) -> Option<&Tests> {
        match attribute {
            Attribute::Feature(name) => self.features.get(name.as_str()),
            Attribute::Note(name) => self.notes.get(name.as_str()),
            _ => self.others.iter().find(|(other, _)| other == attribute).map(|(_, tests)| tests),
        }
    }
}

/// The columns of an [`Index`] for one sentence. Each block has those of 64 words.
#[derive(Debug, Default)]
pub(super) struct Columns {
    width: usize,
    bits: Vec<u64>,
}

impl Columns {
    pub fn reset(&mut self, index: &Index, words: usize) {
        self.width = index.columns;
        self.bits.clear();
        self.bits.resize(index.columns * words.div_ceil(64), 0);
    }

    fn place(&self, column: Column, word: usize) -> usize {
        word / 64 * self.width + column as usize
    }

    pub fn has(&self, column: Column, word: usize) -> bool {
        self.bits[self.place(column, word)] >> (word % 64) & 1 == 1
    }

    /// Records that the word has this value, besides any others.
    pub fn add(&mut self, tests: &Tests, word: usize, value: &str) {
        let block = &mut self.bits[word / 64 * self.width..];
        let mut set = |&column: &Column| block[column as usize] |= 1 << (word % 64);
        tests.by_value.get(value).into_iter().for_each(|columns| columns.iter().for_each(&mut set));
        tests.present.iter().for_each(set);
    }

    pub fn clear(&mut self, tests: &Tests, word: usize) {
        for &column in &tests.all {
            let place = self.place(column, word);
            self.bits[place] &= !(1 << (word % 64));
        }
    }

    /// Whether each node of a rule has a word that may fit it.
    pub fn may_match(&self, index: &Index, needs: Range<usize>) -> bool {
        let needs = &index.needs[needs];
        let words =
            |block: &[u64], need: &Need| block[need.column as usize] ^ u64::from(need.is_negated).wrapping_neg();
        // Most rules fail on a test that no word passes.
        let is_met = |need: &Need| self.bits.len() > self.width || self.bits[need.column as usize] != 0;
        let fits = |needs: &[Need]| {
            let mut blocks = self.bits.chunks_exact(self.width);
            blocks.any(|block| needs.iter().fold(u64::MAX, |all, need| all & words(block, need)) != 0)
        };
        needs.iter().all(|need| need.is_negated || is_met(need))
            && needs.chunk_by(|one, next| one.node == next.node).all(fits)
    }

    /// Whether a word may be the first node of a rule.
    pub fn may_start(&self, index: &Index, needs: Range<usize>, word: usize) -> bool {
        let mut needs = index.needs[needs].iter().take_while(|need| need.node == 0);
        needs.all(|need| self.has(need.column, word) != need.is_negated)
    }
}
