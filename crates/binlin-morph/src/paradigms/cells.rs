//! The cells of a paradigm: each combination of part of speech and features that the treebank has.

use std::collections::BTreeMap;
use std::fmt;

use binlin_core::conventions::{is_nonstandard, is_unmarked, overlap};
use binlin_core::{Features, StableHash, Upos, Word};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};
use rustc_hash::FxHashMap;

use super::{Attested, by_cell};

/// A cell with fewer lemmas is too thin to learn from.
const MIN_LEMMAS: usize = 8;
const MIN_AGREEMENT: f32 = 0.85;
const CONFLICT: u32 = 100;
/// For `Fem,Neut` in place of `Fem`, in a cell that lacks none of the wanted features.
const OVERLAP: u32 = 5;

#[derive(Debug, Clone)]
pub(crate) struct Cell {
    pub upos: Upos,
    pub features: Features,
    pub lemmas: usize,
    /// Cells in which lemmas almost always have the same form as in this one, the likeliest first.
    pub peers: Vec<usize>,
}

/// The commonest cell comes first.
#[derive(Debug, Clone)]
pub(crate) struct Cells {
    list: Vec<Cell>,
    ids: FxHashMap<u64, usize>,
}

fn key(upos: &Upos, features: &Features) -> u64 {
    StableHash::of(upos.as_str()).text(features.as_str()).value()
}

/// How badly a cell's features serve for the wanted ones.
fn distance(wanted: &Features, cell: &Features) -> u32 {
    let unshared = |name, value| if is_unmarked(name, value) { 1 } else { 10 };
    let lacking = wanted.iter().map(|(name, value)| match cell.get(name) {
        Some(other) if other == value => 0,
        Some(other) => {
            if overlap(other, value) && wanted.iter().all(|(name, _)| cell.get(name).is_some()) {
                OVERLAP
            } else {
                CONFLICT
            }
        }
        None => 2 * unshared(name, value),
    });
    let extra = cell.iter().filter(|(name, _)| wanted.get(name).is_none());
    lacking.chain(extra.map(|(name, value)| if is_nonstandard(name) { CONFLICT } else { unshared(name, value) })).sum()
}

impl Cells {
    fn new(list: Vec<Cell>) -> Self {
        Self { ids: list.iter().map(|cell| key(&cell.upos, &cell.features)).zip(0..).collect(), list }
    }

    pub fn of<'a>(words: impl Iterator<Item = &'a Word>) -> Self {
        let mut counts = BTreeMap::<(&str, &Features), usize>::new();
        words.for_each(|word| *counts.entry((word.upos.as_str(), &word.features)).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let cell = |((upos, features), _): ((&str, &Features), _)| Cell {
            upos: upos.into(),
            features: features.clone(),
            lemmas: 0,
            peers: Vec::new(),
        };
        Self::new(counts.into_iter().map(cell).collect())
    }

    /// Counts each cell's lemmas and finds its peers.
    pub fn relate(&mut self, attested: &Attested) {
        let mut tallies = BTreeMap::<(usize, usize), [f32; 2]>::new();
        for (lemma, variants) in attested {
            for a in by_cell(variants).map(|variants| &variants[0]) {
                self.list[a.cell].lemmas += 1;
                for b in by_cell(variants).map(|variants| &variants[0]).filter(|b| b.cell != a.cell) {
                    let tally = tallies.entry((a.cell, b.cell)).or_default();
                    *tally = [tally[0] + f32::from(a.form(lemma) == b.form(lemma)), tally[1] + 1.0];
                }
            }
        }
        let mut peers: Vec<_> = tallies.into_iter().map(|((a, b), [same, all])| (a, b, same / (all + 0.5))).collect();
        peers.retain(|&(a, b, agreement)| {
            agreement >= MIN_AGREEMENT
                && self[a].upos == self[b].upos
                && !self[b].features.iter().any(|(name, _)| is_nonstandard(name))
        });
        peers.sort_by_key(|&(a, b, _)| {
            distance(&self[a].features, &self[b].features) + 1000 * u32::from(!same_kind(&self[a], &self[b]))
        });
        peers.into_iter().for_each(|(a, b, _)| self.list[a].peers.push(b));
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn find(&self, upos: &Upos, features: &Features) -> Option<usize> {
        self.ids.get(&key(upos, features)).copied()
    }

    pub fn of_class<'a>(&'a self, upos: &'a Upos) -> impl Iterator<Item = (usize, &'a Cell)> {
        self.list.iter().enumerate().filter(move |(_, cell)| cell.upos == *upos)
    }

    /// The cell whose rules and peers serve for these features: their own, unless it is thin or unknown.
    pub fn anchor(&self, upos: &Upos, features: &Features) -> Option<usize> {
        self.find(upos, features).filter(|&id| self[id].lemmas >= MIN_LEMMAS).or_else(|| {
            let cost = |cell: &Cell| {
                distance(features, &cell.features) + if cell.lemmas < MIN_LEMMAS { CONFLICT / 2 } else { 0 }
            };
            self.of_class(upos).min_by_key(|(_, cell)| cost(cell)).map(|(id, _)| id)
        })
    }

    /// Of some cells with their counts, the nearest. Unless it `may_conflict`, it contradicts no feature.
    pub fn nearest(
        &self,
        upos: &Upos,
        features: &Features,
        cells: impl Iterator<Item = (usize, u32)>,
        may_conflict: bool,
    ) -> Option<usize> {
        let ranked = cells
            .filter(|&(id, _)| self[id].upos == *upos)
            .map(|(id, count)| (distance(features, &self[id].features), count, id));
        // A cell seen once or twice may be an annotator's slip, so a common one wins even if a little further.
        let cost =
            |&(distance, count, _): &(u32, u32, usize)| (distance + if count < 3 { 30 } else { 0 }, u32::MAX - count);
        ranked.filter(|&(distance, ..)| may_conflict || distance < CONFLICT).min_by_key(cost).map(|(.., id)| id)
    }

    /// Peers share their rules, under the one with the most lemmas.
    pub fn class(&self, id: usize) -> usize {
        self[id].peers.iter().fold(id, |best, &peer| if self[peer].lemmas > self[best].lemmas { peer } else { best })
    }
}

/// A finite verb and a participle may mostly look alike, but another finite form is the better witness.
fn same_kind(a: &Cell, b: &Cell) -> bool {
    a.features.get("VerbForm") == b.features.get("VerbForm")
}

impl std::ops::Index<usize> for Cells {
    type Output = Cell;

    fn index(&self, id: usize) -> &Cell {
        &self.list[id]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.upos, self.features)
    }
}

impl Encode for Cell {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(self.upos.as_str()).put(self.features.as_str()).put(&self.lemmas).put(&self.peers);
    }
}

impl Decode for Cell {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let (upos, features) = (decoder.parse()?, Features::from_column(decoder.get_str()?));
        Ok(Self { upos, features, lemmas: decoder.get::<u32>()? as usize, peers: decoder.get()? })
    }
}

impl Encode for Cells {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.list);
    }
}

impl Decode for Cells {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let list: Vec<Cell> = decoder.get()?;
        let in_range = list.iter().flat_map(|cell| &cell.peers).all(|&peer| peer < list.len());
        if in_range { Ok(Self::new(list)) } else { Err(decoder.malformed("a cell has an unknown peer")) }
    }
}
