use binlin_core::{Features, Word};
use binlin_nn::ops::best_of;
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

/// How much less likely than the best value of each feature a usual set of them may be, as a log.
const MAX_SACRIFICE: f32 = 6.0;

/// The features that can be predicted. Each has an output for being absent, then one for each value.
#[derive(Debug, Clone)]
pub(crate) struct Inventory {
    pub features: Vec<(String, Vec<String>)>,
    /// For each part of speech, the sets of features that the treebank has, as an output for each feature.
    usual: FxHashMap<String, Vec<Vec<usize>>>,
}

stored_fields!(Inventory { features, usual });

impl Inventory {
    #[cfg(feature = "train")]
    pub fn train<'a>(words: impl Iterator<Item = &'a Word> + Clone) -> Self {
        use std::collections::BTreeMap;

        const MIN_COUNT: usize = 3;
        let mut counts = BTreeMap::<(&str, &str), usize>::new();
        words
            .clone()
            .flat_map(|word| word.features.iter())
            .for_each(|feature| *counts.entry(feature).or_default() += 1);
        counts.retain(|(name, _), count| *count >= MIN_COUNT && !binlin_core::values::is_nonstandard(name));
        let mut features = BTreeMap::<String, Vec<String>>::new();
        counts
            .into_keys()
            .for_each(|(name, value)| features.entry(name.to_owned()).or_default().push(value.to_owned()));

        let mut inventory = Self { features: features.into_iter().collect(), usual: FxHashMap::default() };
        let mut sets = BTreeMap::<(&str, Vec<usize>), usize>::new();
        words.for_each(|word| *sets.entry((word.upos.as_str(), inventory.encode(&word.features))).or_default() += 1);
        for ((upos, set), _) in sets.into_iter().filter(|&(_, count)| count >= MIN_COUNT) {
            inventory.usual.entry(upos.to_owned()).or_default().push(set);
        }
        inventory
    }

    pub fn outputs(&self) -> usize {
        self.features.iter().map(|(_, values)| values.len() + 1).sum()
    }

    /// For each feature, which of its outputs is right.
    pub fn encode(&self, features: &Features) -> Vec<usize> {
        let mut set = vec![0; self.features.len()];
        for (name, value) in features.iter() {
            if let Some(feature) = self.features.iter().position(|(other, _)| other == name) {
                set[feature] =
                    self.features[feature].1.iter().position(|other| other == value).map_or(0, |value| value + 1);
            }
        }
        set
    }

    /// The word's features with what the logits add to them, or `None` if they add nothing.
    pub fn complete(&self, word: &Word, mut logits: &[f32]) -> Option<Features> {
        let given = self.encode(&word.features);
        let logits: Vec<_> =
            self.features.iter().map(|(_, values)| logits.split_off(..=values.len())).collect::<Option<_>>()?;
        let choose =
            |(&given, logits): (&usize, &&[f32])| if given > 0 { given } else { best_of(logits.iter().copied()) };
        let best: Vec<_> = given.iter().zip(&logits).map(choose).collect();
        if best == given {
            return None;
        }
        // Each feature has its own classifier, so when in doubt they can make a finite verb with no tense.
        let usual = self.usual.get(word.upos.as_str()).map_or(&[][..], Vec::as_slice);
        let keeps_given =
            |set: &&Vec<usize>| set.iter().zip(&given).all(|(chosen, given)| *given == 0 || chosen == given);
        let score = |set: &[usize]| {
            set.iter().zip(&logits).map(|(&chosen, logits)| logits.get(chosen).unwrap_or(&f32::MIN)).sum::<f32>()
        };
        let candidates = || usual.iter().filter(keeps_given);
        let likeliest = candidates().nth(best_of(candidates().map(|set| score(set))));
        let chosen = likeliest.filter(|set| score(set) > score(&best) - MAX_SACRIFICE).unwrap_or(&best);

        let added =
            self.features.iter().zip(chosen).filter_map(|((name, values), chosen)| {
                Some((name.as_str(), values.get(chosen.checked_sub(1)?)?.as_str()))
            });
        Some(added.chain(word.features.iter()).collect())
    }
}
