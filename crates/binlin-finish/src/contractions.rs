use std::collections::BTreeMap;

use binlin_core::{GoldSentence, StableHash, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::gaps::{Gap, gold_gaps};

const MAX_ENDING: usize = 4;
const MIN_HOSTS: usize = 3;

/// How a host changes before its clitics: an ending to take off, and what to put in its place.
type Junction = (String, String);

/// The multiword tokens that are not simply their words run together.
#[derive(Debug, Clone)]
pub(crate) struct Contractions {
    /// Those of the treebank, such as *du* for *de le*.
    surfaces: BTreeMap<String, String>,
    /// Rules for any other, such as the accent in *dándole* or the hyphen in *abriu-se*.
    junctions: FxHashMap<u64, Junction>,
    /// The pairs that the treebank fuses at times, but mostly writes as two words.
    apart: Vec<String>,
}

stored_fields!(Contractions { surfaces, junctions, apart });

fn key(words: &[String]) -> String {
    casing::fold(&words.join("\t")).into_owned()
}

/// The keys of the rules that may apply, from the most specific.
fn junction_keys(host: &str, clitics: &[&str]) -> impl Iterator<Item = u64> {
    let (count, first) = (clitics.len() as u64, clitics.first().copied().unwrap_or(""));
    (0..=MAX_ENDING).rev().flat_map(move |letters| {
        let ending = StableHash::of(casing::suffix(host, letters)).number(count);
        [ending.text(first).value(), ending.value()]
    })
}

/// `None` if the clitics change too.
fn junction(host: &str, clitics: &[&str], surface: &str) -> Option<Junction> {
    let written = surface.strip_suffix(&clitics.concat())?;
    let shared =
        host.chars().zip(written.chars()).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum();
    Some((host[shared..].to_owned(), written[shared..].to_owned()))
}

fn commonest<T>(counts: BTreeMap<T, usize>) -> Option<(T, usize)> {
    counts.into_iter().max_by_key(|&(_, count)| count)
}

/// Sorted.
fn mostly_apart(treebank: &[GoldSentence]) -> Vec<String> {
    let mut balances = BTreeMap::<String, (bool, i64)>::new();
    for gold in treebank {
        for (pair, gap) in gold.forms().windows(2).zip(&gold_gaps(gold)[1..]).filter(|(_, gap)| **gap != Gap::Nothing) {
            let (was_fused, balance) = balances.entry(key(pair)).or_default();
            *was_fused |= *gap == Gap::Fused;
            *balance += if *gap == Gap::Fused { 1 } else { -1 };
        }
    }
    balances.into_iter().filter(|&(_, (was_fused, balance))| was_fused && balance < 0).map(|(pair, _)| pair).collect()
}

impl Contractions {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let mut counts = BTreeMap::<String, BTreeMap<String, usize>>::new();
        for gold in treebank {
            for token in gold.tokens().iter().filter(|token| token.words.len() > 1) {
                let surfaces = counts.entry(key(&gold.forms()[token.words.clone()])).or_default();
                *surfaces.entry(casing::fold(&token.form).into_owned()).or_default() += 1;
            }
        }
        let mut surfaces: BTreeMap<_, _> =
            counts.into_iter().filter_map(|(words, surfaces)| Some((words, commonest(surfaces)?.0))).collect();

        let mut votes = BTreeMap::<u64, BTreeMap<Junction, usize>>::new();
        for (words, surface) in &surfaces {
            let words: Vec<_> = words.split('\t').collect();
            let Some(junction) = junction(words[0], &words[1..], surface) else { continue };
            for key in junction_keys(words[0], &words[1..]) {
                *votes.entry(key).or_default().entry(junction.clone()).or_default() += 1;
            }
        }
        let clear_winner = |(key, votes): (u64, BTreeMap<Junction, usize>)| {
            let total: usize = votes.values().sum();
            commonest(votes)
                .filter(|&(_, count)| count >= MIN_HOSTS && 2 * count > total)
                .map(|(junction, _)| (key, junction))
        };
        let rules = Self {
            surfaces: BTreeMap::new(),
            apart: mostly_apart(treebank),
            junctions: votes.into_iter().filter_map(clear_winner).collect(),
        };
        surfaces.retain(|words, surface| *surface != rules.by_rule(words));
        Self { surfaces, ..rules }
    }

    /// `words` is a [`key`].
    fn by_rule(&self, words: &str) -> String {
        let (host, clitics) = words.split_once('\t').unwrap_or((words, ""));
        let clitics: Vec<_> = clitics.split('\t').collect();
        let mut rules = junction_keys(host, &clitics).filter_map(|key| self.junctions.get(&key));
        let (stem, joint) =
            rules.find_map(|(strip, joint)| Some((host.strip_suffix(strip)?, joint.as_str()))).unwrap_or((host, ""));
        [stem, joint, &clitics.concat()].concat()
    }

    pub fn are_kept_apart(&self, pair: &[String]) -> bool {
        self.apart.binary_search(&key(pair)).is_ok()
    }

    /// `None` if the words simply run together.
    pub fn get(&self, words: &[String]) -> Option<String> {
        let [_, _, ..] = words else { return None };
        let key = key(words);
        let surface = self.surfaces.get(&key).cloned().unwrap_or_else(|| self.by_rule(&key));
        (surface != key.replace('\t', "")).then(|| casing::restore(&words.concat(), &surface))
    }
}
