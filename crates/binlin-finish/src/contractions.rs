use std::collections::BTreeMap;

use binlin_core::stage::Style;
use binlin_core::{GoldSentence, Tree, Upos, casing, primary_language};
use binlin_store::stored_fields;

use crate::gaps::{Gap, gold_gaps};
use crate::junctions::{Fusion, Junctions};

const TABLE: &str = include_str!("../data/contractions.tsv");

/// The multiword tokens that are not simply their words run together.
#[derive(Debug, Clone)]
pub(crate) struct Contractions {
    /// Those that no rule spells, such as *du* for *de le*.
    surfaces: BTreeMap<String, String>,
    junctions: Junctions,
    /// The pairs that the treebank fuses at times, but mostly writes as two words, sorted.
    apart: Vec<String>,
    /// The pairs of the language's table, sorted.
    obligatory: Vec<String>,
}

stored_fields!(Contractions { surfaces, junctions, apart, obligatory });

fn key(words: &[String]) -> String {
    casing::fold(&words.join("\t")).into_owned()
}

fn table(language: &str) -> BTreeMap<String, String> {
    let rows = TABLE.lines().filter_map(|line| line.split_once('\t'));
    let items = rows
        .filter(|(code, _)| code.eq_ignore_ascii_case(primary_language(language)))
        .flat_map(|(_, items)| items.split(' '));
    items
        .filter_map(|item| item.split_once('='))
        .map(|(words, surface)| (words.replace('+', "\t"), surface.to_owned()))
        .collect()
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
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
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
        let table = table(language);
        let obligatory = table.keys().cloned().collect();
        let surfaces = irregular.map(|(fusion, surface)| (key(&fusion.words), surface)).chain(table).collect();
        Self { surfaces, junctions, apart: mostly_apart(treebank), obligatory }
    }

    /// Overrules the gaps of the pairs that are known to fuse, or not to.
    pub fn settle(&self, tree: &Tree, forms: &[String], gaps: &mut [Gap], style: Style) {
        let has_table = style == Style::Edited && !self.obligatory.is_empty();
        for ((gap, pair), words) in gaps.iter_mut().skip(1).zip(forms.windows(2)).zip(tree.words().windows(2)) {
            let is_listed = |pairs: &[String]| pairs.binary_search(&key(pair)).is_ok();
            let is_one_phrase = words[0].head == words[1].head || words[0].upos == Upos::Adp;
            if has_table && is_one_phrase && words[0].upos.is_closed_class() && is_listed(&self.obligatory) {
                *gap = Gap::Fused;
            } else if *gap == Gap::Fused && is_listed(&self.apart) {
                *gap = Gap::Space;
            }
        }
    }

    /// `None` if the words simply run together.
    pub fn get(&self, host: &Upos, words: &[String]) -> Option<String> {
        let [_, _, ..] = words else { return None };
        let fusion = Fusion::new(host, words);
        let surface = self.surfaces.get(&key(words)).cloned().unwrap_or_else(|| self.junctions.surface(&fusion));
        (surface != fusion.words.concat()).then(|| casing::restore(&words.concat(), &surface))
    }
}
