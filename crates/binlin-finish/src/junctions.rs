//! Rules for how a host changes before its clitics, such as the accent in *dándole* or the hyphen in *abriu-se*.

use std::collections::BTreeMap;

use binlin_core::{StableHash, Upos, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

const MAX_ENDING: usize = 4;
const MIN_HOSTS: usize = 3;

/// An ending to take off, and what to put in its place.
type Junction = (String, String);

#[derive(Debug, Clone)]
pub(crate) struct Junctions {
    rules: FxHashMap<u64, Junction>,
}

stored_fields!(Junctions { rules });

/// The words of one token, in lower case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fusion {
    /// A verb's rules are no use to a preposition.
    host_is_verb: bool,
    pub words: Vec<String>,
}

impl Fusion {
    /// There is at least one word.
    pub fn new(host: &Upos, words: &[String]) -> Self {
        let words = words.iter().map(|word| casing::fold(word).into_owned()).collect();
        Self { host_is_verb: matches!(host, Upos::Verb | Upos::Aux), words }
    }

    /// The keys of the rules that may apply, from the most specific.
    fn keys(&self) -> impl Iterator<Item = u64> {
        (0..=MAX_ENDING).rev().flat_map(|letters| {
            let ending = StableHash::of(casing::suffix(&self.words[0], letters));
            let ending = ending.number(self.words.len() as u64).number(self.host_is_verb.into());
            [self.words.get(1).map_or(ending, |clitic| ending.text(clitic)).value(), ending.value()]
        })
    }

    /// `None` if the clitics change too.
    fn junction(&self, surface: &str) -> Option<Junction> {
        let (host, written) = (&self.words[0], surface.strip_suffix(&self.words[1..].concat())?);
        let shared =
            host.chars().zip(written.chars()).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum();
        Some((host[shared..].to_owned(), written[shared..].to_owned()))
    }
}

impl Junctions {
    pub fn train(surfaces: &BTreeMap<Fusion, String>) -> Self {
        let mut votes = BTreeMap::<u64, BTreeMap<Junction, usize>>::new();
        for (fusion, junction) in
            surfaces.iter().filter_map(|(fusion, surface)| Some((fusion, fusion.junction(surface)?)))
        {
            fusion.keys().for_each(|key| *votes.entry(key).or_default().entry(junction.clone()).or_default() += 1);
        }
        let clear_winner = |(key, votes): (u64, BTreeMap<Junction, usize>)| {
            let total: usize = votes.values().sum();
            let (junction, _) = votes.into_iter().find(|&(_, count)| count >= MIN_HOSTS && 2 * count > total)?;
            Some((key, junction))
        };
        Self { rules: votes.into_iter().filter_map(clear_winner).collect() }
    }

    pub fn surface(&self, fusion: &Fusion) -> String {
        let host = fusion.words[0].as_str();
        let mut rules = fusion.keys().filter_map(|key| self.rules.get(&key));
        let (stem, joint) =
            rules.find_map(|(strip, joint)| Some((host.strip_suffix(strip)?, joint.as_str()))).unwrap_or((host, ""));
        [stem, joint, &fusion.words[1..].concat()].concat()
    }
}
