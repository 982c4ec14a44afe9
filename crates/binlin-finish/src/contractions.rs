use std::collections::BTreeMap;

use binlin_core::{GoldSentence, casing};
use binlin_store::stored_fields;

/// The multiword tokens that are not simply their words run together, such as *du* for *de le*.
#[derive(Debug, Clone)]
pub(crate) struct Contractions {
    surfaces: BTreeMap<String, String>,
}

stored_fields!(Contractions { surfaces });

fn key(words: &[String]) -> String {
    casing::fold(&words.join("\t")).into_owned()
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
        let commonest = counts.into_iter().filter_map(|(words, surfaces)| {
            let (surface, _) = surfaces.into_iter().max_by_key(|&(_, count)| count)?;
            (surface != words.replace('\t', "")).then_some((words, surface))
        });
        Self { surfaces: commonest.collect() }
    }

    pub fn get(&self, words: &[String]) -> Option<String> {
        let [first, _, ..] = words else { return None };
        self.surfaces.get(&key(words)).map(|surface| casing::restore(first, surface))
    }
}
