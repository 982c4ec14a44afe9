//! All that is learned of one part of speech.

use std::collections::BTreeMap;

use binlin_core::{Features, StableHash};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};
use rustc_hash::FxHashMap;

use crate::cells::{CONFLICT, Cells, Values};
use crate::edit;
use crate::endings::{Endings, key};
use crate::paradigms::Paradigm;
use crate::pool::Pool;

/// How many lemmas' worth of weight is left to those with a shorter ending in common.
const SMOOTHING: f32 = 2.0;
/// Once less of the weight is left, no further neighbour is asked.
const MIN_WEIGHT: f32 = 0.03;
/// A sample of a large ring of neighbours tells as much as the whole.
const MAX_ASKED: usize = 200;

/// A cell, and the edit that gives its form.
type Slot = (u32, u32);

#[derive(Debug, Clone)]
pub(crate) struct WordClass {
    pub cells: Cells,
    edits: Pool,
    /// The inflection classes. Of several slots for one cell, the first is the usual one.
    classes: Vec<Vec<Slot>>,
    endings: Endings,
    /// The hashes of the lemmas, sorted.
    known: Vec<u32>,
}

fn hash(lemma: &str) -> u32 {
    StableHash::of(lemma).value() as u32
}

/// Numbers things in the order in which they are first seen.
struct Numbering<T>(FxHashMap<T, u32>, Vec<T>);

impl<T: std::hash::Hash + Eq + Clone> Numbering<T> {
    fn new() -> Self {
        Self(FxHashMap::default(), Vec::new())
    }

    fn number(&mut self, item: T) -> u32 {
        *self.0.entry(item).or_insert_with_key(|item| {
            self.1.push(item.clone());
            self.1.len() as u32 - 1
        })
    }
}

impl WordClass {
    /// `None` if the cells have too many features.
    pub fn train(paradigms: &[&Paradigm], all_cells: &[Features]) -> Option<Self> {
        let (mut cells, mut edits, mut classes) = (Numbering::new(), Numbering::new(), Numbering::new());
        let mut lemmas = BTreeMap::<String, Vec<Slot>>::new();
        for paradigm in paradigms {
            let lemma = paradigm.plain_lemma();
            let slots = lemmas.entry(lemma.clone()).or_default();
            for (cell, form) in &paradigm.forms {
                let slot = (cells.number(*cell), edits.number(edit::between(&lemma, form)));
                if !slots.contains(&slot) {
                    slots.push(slot);
                }
            }
        }
        let mut known: Vec<_> = lemmas.keys().map(|lemma| hash(lemma)).collect();
        known.sort_unstable();
        let endings =
            Endings::train(lemmas.into_iter().map(|(lemma, slots)| (key(&lemma), classes.number(slots))).collect());
        let mut pool = Pool::default();
        edits.1.iter().for_each(|edit| pool.push(edit));
        let cells = Cells::new(cells.1.iter().map(|&cell| all_cells[cell].clone()).collect())?;
        Some(Self { cells, edits: pool, classes: classes.1, endings, known })
    }

    /// The slots of a lemma that was trained on.
    pub fn class_of(&self, lemma: &str) -> Option<&[Slot]> {
        self.known.binary_search(&hash(lemma)).ok()?;
        self.classes.get(self.endings.class(&key(lemma))?).map(Vec::as_slice)
    }

    /// All values that the cells of a class have.
    pub fn values_of(&self, class: &[Slot]) -> Values {
        class.iter().fold(0, |set, &(cell, _)| set | self.cells.set(cell as usize))
    }

    /// Whether an edit leaves every lemma as it is.
    pub fn is_identity(&self, edit: u32) -> bool {
        self.edits.get(edit as usize).and_then(|edit| edit.split_once('\t')).is_some_and(|(from, to)| from == to)
    }

    /// The forms in the cells of a class that cost least.
    pub fn forms<'a>(&'a self, class: &'a [Slot], lemma: &'a str, costs: &'a [u32]) -> impl Iterator<Item = String> {
        let best = class.iter().map(|&(cell, _)| cell).min_by_key(|&cell| costs[cell as usize]);
        let best = best.filter(|&cell| costs[cell as usize] != CONFLICT);
        let slots = class.iter().filter(move |&&(cell, _)| Some(cell) == best);
        slots.filter_map(|&(_, edit)| edit::apply(self.edits.get(edit as usize)?, lemma))
    }

    /// What the lemmas that end like this one mostly answer, and the share of the vote that it has.
    pub fn vote<T: PartialEq>(&self, lemma: &str, ask: impl Fn(&[Slot]) -> Option<T>) -> Option<(T, f32)> {
        let (mut tally, mut weight, key) = (Vec::<(T, f32)>::new(), 1.0, key(lemma));
        for ring in self.endings.neighbours(&key) {
            let step = (ring[0].len() + ring[1].len()).div_ceil(MAX_ASKED).max(1);
            let answer = |&(class, count): &(u32, u32)| Some((ask(self.classes.get(class as usize)?)?, count as f32));
            let answers: Vec<_> = ring.into_iter().flatten().step_by(step).filter_map(answer).collect();
            let total = answers.iter().map(|(_, count)| count).sum::<f32>() + SMOOTHING;
            for (answer, count) in answers {
                match tally.iter_mut().find(|(other, _)| *other == answer) {
                    Some((_, votes)) => *votes += weight * count / total,
                    None => tally.push((answer, weight * count / total)),
                }
            }
            weight *= SMOOTHING / total;
            if weight < MIN_WEIGHT {
                break;
            }
        }
        tally.into_iter().reduce(|best, other| if other.1 > best.1 { other } else { best })
    }
}

impl Encode for WordClass {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.cells).put(&self.edits).put(&self.classes).put(&self.endings);
        encoder.put_bytes(&self.known.iter().flat_map(|hash| hash.to_le_bytes()).collect::<Vec<_>>());
    }
}

impl Decode for WordClass {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let own = Self {
            cells: decoder.get()?,
            edits: decoder.get()?,
            classes: decoder.get()?,
            endings: decoder.get()?,
            known: decoder.get_bytes()?.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect(),
        };
        let is_sound =
            |&(cell, edit): &Slot| (cell as usize) < own.cells.list.len() && (edit as usize) < own.edits.len();
        if own.classes.iter().flatten().all(is_sound) {
            Ok(own)
        } else {
            Err(decoder.malformed("a class has an unknown cell"))
        }
    }
}
