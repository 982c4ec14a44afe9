use std::collections::BTreeMap;

use binlin_core::{GoldSentence, Upos, casing};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

use crate::gaps::{Gap, gold_gaps};
use crate::junctions::{Fusion, Junctions};

/// The multiword tokens that are not simply their words run together.
#[derive(Debug, Clone)]
pub(crate) struct Contractions {
    /// Those that no rule spells, such as *du* for *de le*.
    surfaces: BTreeMap<String, String>,
    junctions: Junctions,
    /// The pairs that the treebank fuses at times, but mostly writes as two words, sorted.
    apart: Vec<String>,
}

impl Encode for Contractions {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.surfaces).put(&self.junctions).put(&self.apart);
    }
}

impl Decode for Contractions {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let contractions = Self { surfaces: decoder.get()?, junctions: decoder.get()?, apart: decoder.get()? };
        // The obligatory contractions, which the grammar now has.
        decoder.get_in_format_1::<Vec<String>>()?;
        Ok(contractions)
    }
}

fn key(words: &[String]) -> String {
    casing::fold(&words.join("\t")).into_owned()
}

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
        let mut counts = BTreeMap::<Fusion, BTreeMap<String, usize>>::new();
        for gold in treebank {
            for token in gold.tokens().iter().filter(|token| token.words.len() > 1) {
                let fusion = Fusion::new(&gold.tree().word(token.words.start).upos, &gold.forms()[token.words.clone()]);
                *counts.entry(fusion).or_default().entry(casing::fold(&token.form).into_owned()).or_default() += 1;
            }
        }
        let commonest = |(fusion, surfaces): (_, BTreeMap<String, usize>)| {
            Some((fusion, surfaces.into_iter().max_by_key(|&(_, count)| count)?.0))
        };
        let attested = counts.into_iter().filter_map(commonest).collect();
        let junctions = Junctions::train(&attested);
        let irregular = attested.into_iter().filter(|(fusion, surface)| *surface != junctions.surface(fusion));
        let surfaces = irregular.map(|(fusion, surface)| (key(&fusion.words), surface)).collect();
        Self { surfaces, junctions, apart: mostly_apart(treebank) }
    }

    /// Whether the treebank fuses this pair at times, but mostly does not.
    pub fn are_mostly_apart(&self, pair: &[String]) -> bool {
        self.apart.binary_search(&key(pair)).is_ok()
    }

    /// The treebank's own spelling of some fused words, in lower case, if no rule gives it.
    pub fn irregular(&self, words: &[String]) -> Option<&str> {
        self.surfaces.get(&key(words)).map(String::as_str)
    }

    /// Their spelling by what the treebank does with other hosts, in lower case.
    pub fn by_rule(&self, host: &Upos, words: &[String]) -> String {
        self.junctions.surface(&Fusion::new(host, words))
    }
}
