use binlin_core::conventions::overlap;
use binlin_core::{Features, StableHash, Word, casing};
use binlin_nn::ops::best_of;
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::agreement::may_agree;

/// How much less likely than the best value of each feature a usual set of them may be, as a log.
const MAX_LOG_RATIO: f32 = 6.0;
/// The same for a function word's own sets, in which a small treebank has gaps.
const MAX_OWN_LOG_RATIO: f32 = 2.0;

/// A set of features, as which output of each feature it has.
type Set = Vec<usize>;

/// The features that can be predicted. Each has an output for being absent, then one for each value.
#[derive(Debug, Clone)]
pub(crate) struct Inventory {
    pub features: Vec<(String, Vec<String>)>,
    /// The sets that the treebank has, for each part of speech and for each common function word.
    usual: FxHashMap<u64, Vec<Set>>,
}

stored_fields!(Inventory { features, usual });

fn class_key(word: &Word) -> u64 {
    StableHash::of(word.upos.as_str()).value()
}

/// Auxiliaries conjugate as any verb does, so their unseen forms are no less possible.
fn own_key(word: &Word) -> Option<u64> {
    let has_own_sets = word.upos.is_closed_class() && word.upos != binlin_core::Upos::Aux;
    has_own_sets.then(|| StableHash::of(word.upos.as_str()).text(&casing::lookup_form(&word.lemma)).value())
}

/// The network's logits for one word, by feature.
pub(crate) struct Prediction<'a>(Vec<&'a [f32]>);

impl Prediction<'_> {
    fn score(&self, set: &[usize]) -> f32 {
        set.iter().zip(&self.0).map(|(&chosen, logits)| logits.get(chosen).unwrap_or(&f32::MIN)).sum()
    }

    fn likeliest<'s>(&self, sets: impl Iterator<Item = &'s Set> + Clone) -> Option<&'s Set> {
        sets.clone().nth(best_of(sets.map(|set| self.score(set))))
    }
}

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
        counts.retain(|(name, _), count| *count >= MIN_COUNT && !binlin_core::conventions::is_nonstandard(name));
        let mut features = BTreeMap::<String, Vec<String>>::new();
        counts
            .into_keys()
            .for_each(|(name, value)| features.entry(name.to_owned()).or_default().push(value.to_owned()));

        let mut inventory = Self { features: features.into_iter().collect(), usual: FxHashMap::default() };
        let mut sets = BTreeMap::<(u64, Set), usize>::new();
        for word in words {
            for key in own_key(word).into_iter().chain([class_key(word)]) {
                *sets.entry((key, inventory.encode(&word.features))).or_default() += 1;
            }
        }
        for ((key, set), _) in sets.into_iter().filter(|&(_, count)| count >= MIN_COUNT) {
            inventory.usual.entry(key).or_default().push(set);
        }
        inventory
    }

    pub fn outputs(&self) -> usize {
        self.features.iter().map(|(_, values)| values.len() + 1).sum()
    }

    /// For each feature, which of its outputs is right.
    pub fn encode(&self, features: &Features) -> Set {
        let mut set = vec![0; self.features.len()];
        for (name, value) in features.iter() {
            if let Some(feature) = self.features.iter().position(|(other, _)| other == name) {
                set[feature] =
                    self.features[feature].1.iter().position(|other| other == value).map_or(0, |value| value + 1);
            }
        }
        set
    }

    fn decode<'a>(&'a self, set: &'a [usize]) -> impl Iterator<Item = (&'a str, &'a str)> + Clone {
        let value = |((name, values), chosen): (&'a (String, Vec<String>), &usize)| {
            Some((name.as_str(), values.get(chosen.checked_sub(1)?)?.as_str()))
        };
        self.features.iter().zip(set).filter_map(value)
    }

    pub fn prediction<'a>(&self, mut logits: &'a [f32]) -> Prediction<'a> {
        Prediction(self.features.iter().map(|(_, values)| logits.split_off(..=values.len()).unwrap_or(&[])).collect())
    }

    /// The word's features with what the prediction adds to them, or `None` if it adds nothing.
    pub fn complete(&self, word: &Word, prediction: &Prediction) -> Option<Features> {
        let given = self.encode(&word.features);
        let choose =
            |(&given, logits): (&usize, &&[f32])| if given > 0 { given } else { best_of(logits.iter().copied()) };
        let best: Vec<_> = given.iter().zip(&prediction.0).map(choose).collect();
        if best == given || self.is_complete_verb(word, &given) {
            return None;
        }
        // Each feature has its own classifier, so when in doubt they can make a finite verb with no tense.
        let keeps_given = |set: &&Set| set.iter().zip(&given).all(|(chosen, given)| *given == 0 || chosen == given);
        let within = |key: Option<u64>, log_ratio: f32| {
            let likeliest = prediction.likeliest(self.usual.get(&key?)?.iter().filter(keeps_given))?;
            (prediction.score(likeliest) > prediction.score(&best) - log_ratio).then_some(likeliest)
        };
        let usual = within(own_key(word), MAX_OWN_LOG_RATIO).or_else(|| {
            let log_ratio = if self.is_possible(word, &given, &best) { MAX_LOG_RATIO } else { f32::INFINITY };
            within(Some(class_key(word)), log_ratio)
        });
        Some(self.decode(usual.unwrap_or(&best)).chain(word.features.iter()).collect())
    }

    /// A function word's features with those that all its usual sets have, if those are more.
    pub fn with_invariable(&self, word: &Word) -> Option<Features> {
        let (sets, given) = (self.usual.get(&own_key(word)?)?, self.encode(&word.features));
        let mut fitting =
            sets.iter().filter(|set| set.iter().zip(&given).all(|(own, given)| *given == 0 || own == given));
        let mut shared = fitting.next()?.clone();
        for set in fitting {
            shared.iter_mut().zip(set).filter(|(shared, own)| shared != own).for_each(|(shared, _)| *shared = 0);
        }
        (shared != given).then(|| self.decode(&shared).chain(word.features.iter()).collect())
    }

    /// A finite verb with a person and a mood lacks nothing, if the treebank has such verbs. Some leave out the tense.
    fn is_complete_verb(&self, word: &Word, given: &Set) -> bool {
        ["VerbForm", "Person", "Number", "Mood"].into_iter().all(|name| word.features.get(name).is_some())
            && self.usual.get(&class_key(word)).is_some_and(|sets| sets.contains(given))
    }

    /// Whether the treebank has the predicted verb form with the given tense. Czech has no finite past, for one.
    fn is_possible(&self, word: &Word, given: &[usize], predicted: &[usize]) -> bool {
        let [tense, form] =
            ["Tense", "VerbForm"].map(|wanted| self.features.iter().position(|(name, _)| name == wanted));
        let (Some(tense), Some(form)) = (tense.filter(|&tense| given[tense] > 0), form) else { return true };
        let has_both = |set: &Set| (set.get(tense), set.get(form)) == (given.get(tense), predicted.get(form));
        self.usual.get(&class_key(word)).is_none_or(|sets| sets.iter().any(has_both))
    }

    /// The completed word's features with the `required` values, or `None` if it has them or cannot.
    ///
    /// A usual set is preferred, since a treebank may write `Gender=Fem,Neut` where `Fem` is required.
    pub fn revise(
        &self,
        word: &Word,
        given: &Features,
        required: &Features,
        prediction: &Prediction,
    ) -> Option<Features> {
        let has = |name: &str, value: &str| word.features.get(name).is_some_and(|own| overlap(own, value));
        if required.iter().all(|(name, value)| has(name, value)) {
            return None;
        }
        let (current, fixed) = (self.encode(&word.features), self.encode(given));
        let suits = |set: &&Set| {
            let is_free = |feature: usize| fixed[feature] == 0 && may_agree(&self.features[feature].0);
            let keeps_the_rest =
                set.iter().zip(&current).enumerate().all(|(feature, (a, b))| a == b || is_free(feature));
            let offers = |(name, value)| self.decode(set).any(|own| own.0 == name && overlap(own.1, value));
            keeps_the_rest && required.iter().all(offers)
        };
        // Only the word's own sets can show that it has a feature that was not predicted.
        let was_predicted = required.iter().all(|(name, _)| word.features.get(name).is_some());
        let keys = own_key(word).into_iter().chain(was_predicted.then(|| class_key(word)));
        match keys
            .filter_map(|key| self.usual.get(&key))
            .find_map(|sets| prediction.likeliest(sets.iter().filter(suits)))
        {
            Some(set) => Some(self.decode(set).chain(given.iter()).collect()),
            None => was_predicted.then(|| word.features.iter().chain(required.iter()).collect()),
        }
    }
}
