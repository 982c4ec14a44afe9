//! The cells of one part of speech, and how well each serves for a word's features.

use binlin_core::Features;
use binlin_core::conventions::{AGREEMENT, is_unmarked};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

/// A set of feature values, a bit each.
pub(crate) type Values = u128;

/// The cost of a cell that contradicts the word.
pub(crate) const CONFLICT: u32 = u32::MAX;

#[derive(Debug, Clone, Default)]
pub(crate) struct Cells {
    pub list: Vec<Features>,
    sets: Vec<Values>,
    /// Each feature, with its values and the bit of each.
    features: Vec<(String, Vec<(String, Values)>)>,
    /// For each bit, the cost of a cell that has it although the word says nothing of that feature.
    unasked: Vec<u32>,
}

/// What goes without saying costs least, then what is usual, then what agreement would have told.
fn cost_if_unasked(name: &str, value: &str) -> u32 {
    match (name, value) {
        _ if is_unmarked(name, value) => 1,
        ("Gender", "Masc") | ("Animacy", "Inan") | ("Definite", "Ind") => 2,
        _ if AGREEMENT.contains(&name) => 5,
        _ => 20,
    }
}

impl Cells {
    /// `None` if they have more values than a set can hold.
    pub fn new(list: Vec<Features>) -> Option<Self> {
        let mut cells = Self::default();
        for cell in &list {
            let mut set = 0;
            for (name, value) in
                cell.iter().flat_map(|(name, values)| values.split(',').map(move |value| (name, value)))
            {
                let feature = cells.features.iter().position(|(other, _)| other == name).unwrap_or_else(|| {
                    cells.features.push((name.to_owned(), Vec::new()));
                    cells.features.len() - 1
                });
                if cells.bits(name, value) == 0 {
                    cells.features[feature]
                        .1
                        .push((value.to_owned(), Values::checked_shl(1, cells.unasked.len() as u32)?));
                    cells.unasked.push(cost_if_unasked(name, value));
                }
                set |= cells.bits(name, value);
            }
            cells.sets.push(set);
        }
        Some(Self { list, ..cells })
    }

    fn values(&self, name: &str) -> &[(String, Values)] {
        self.features.iter().find(|(other, _)| other == name).map_or(&[], |(_, values)| values)
    }

    /// The bits of some values, with commas between, of one feature.
    pub fn bits(&self, name: &str, wanted: &str) -> Values {
        let own = self.values(name).iter().filter(|(value, _)| wanted.split(',').any(|wanted| wanted == value));
        own.fold(0, |set, (_, bit)| set | bit)
    }

    pub fn has_feature(&self, name: &str) -> bool {
        !self.values(name).is_empty()
    }

    pub fn set(&self, cell: usize) -> Values {
        self.sets[cell]
    }

    /// The value of a feature in a set, if it has exactly one.
    pub fn only_value(&self, name: &str, set: Values) -> Option<&str> {
        let mut values = self.values(name).iter().filter(|(_, bit)| set & bit != 0);
        values.next().filter(|_| values.next().is_none()).map(|(value, _)| value.as_str())
    }

    /// The cost of each cell. Features that no cell has are passed over.
    pub fn costs<'a>(&self, features: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<u32> {
        let mut wishes: Vec<_> = features
            .filter(|(name, _)| self.has_feature(name))
            .map(|(name, value)| {
                let all = self.values(name).iter().fold(0, |set, (_, bit)| set | bit);
                (all, self.bits(name, value), is_unmarked(name, value), AGREEMENT.contains(&name), 0)
            })
            .collect();
        let fits = |set: Values| wishes.iter().all(|&(all, wanted, ..)| set & all == 0 || set & wanted != 0);
        let fitting: Vec<_> = self.sets.iter().map(|&set| fits(set)).collect();
        let offered = self.sets.iter().zip(&fitting).filter(|(_, fits)| **fits).fold(0, |all, (set, _)| all | set);
        // A cell may be silent on gender or person, but not on a comparative or a suffix that other cells show.
        for (_, wanted, is_unmarked, agrees, if_silent) in &mut wishes {
            let is_needed = !*agrees && (*wanted == 0 || *wanted & offered != 0);
            *if_silent = if *is_unmarked {
                2
            } else if is_needed {
                CONFLICT
            } else {
                10
            };
        }
        let asked = wishes.iter().fold(0, |set, (all, ..)| set | all);
        let cost = |set: Values| {
            let (mut cost, mut unasked) = (0u32, set & !asked);
            for &(all, wanted, .., if_silent) in &wishes {
                // Of cells that fit, one with just the word's values is the best.
                cost = cost.saturating_add(if set & all == 0 { if_silent } else { u32::from(set & all != wanted) });
            }
            while unasked != 0 {
                cost = cost.saturating_add(self.unasked[unasked.trailing_zeros() as usize]);
                unasked &= unasked - 1;
            }
            cost
        };
        self.sets.iter().zip(fitting).map(|(&set, fits)| if fits { cost(set) } else { CONFLICT }).collect()
    }
}

impl Encode for Cells {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.list.iter().map(Features::as_str).collect::<Vec<_>>());
    }
}

impl Decode for Cells {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let list = decoder.get::<Vec<String>>()?.iter().map(|cell| Features::from_column(cell)).collect();
        Self::new(list).ok_or_else(|| decoder.malformed("the cells have too many features"))
    }
}
