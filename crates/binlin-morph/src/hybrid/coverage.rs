//! The features for which the dictionary's forms are not the treebank's.

use std::collections::BTreeMap;

use binlin_core::stage::Style;
use binlin_core::{Features, Upos};
use binlin_dictionary::Dictionary;
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use super::feature_key;
use crate::paradigms::Paradigms;

/// Below this agreement, features do not settle the treebank's form, as with the Arabic article.
const RELIABLE: f32 = 0.85;
/// Below this, a feature that the dictionary lacks has an affix of its own, as Finnish *-kin* has.
const HARMLESS: f32 = 0.5;
const MIN_ENTRIES: f32 = 3.0;

/// For each such feature of a part of speech, whether the edited style must avoid the dictionary too.
#[derive(Debug, Default)]
pub(crate) struct Coverage {
    gaps: FxHashMap<u64, bool>,
}

stored_fields!(Coverage { gaps });

impl Coverage {
    pub fn train(dictionary: &Dictionary, paradigms: &Paradigms) -> Self {
        let mut tallies = BTreeMap::<(&str, &str, &str), [f32; 2]>::new();
        for (lemma, upos, features, form) in paradigms.entries() {
            let forms = dictionary.forms(lemma, upos, features);
            for (name, value) in features.iter().filter(|_| !forms.is_empty()) {
                let [same, all] = tallies.entry((upos.as_str(), name, value)).or_default();
                (*same, *all) = (*same + f32::from(forms[0] == form), *all + 1.0);
            }
        }
        let gap = |((upos, name, value), [same, all]): ((&str, &str, &str), [f32; 2])| {
            let is_foreign = same < HARMLESS * all && !dictionary.has_feature(&upos.into(), name);
            (all >= MIN_ENTRIES && same < RELIABLE * all).then(|| (feature_key(upos, name, value), is_foreign))
        };
        Self { gaps: tallies.into_iter().filter_map(gap).collect() }
    }

    pub fn includes(&self, upos: &Upos, features: &Features, style: Style) -> bool {
        let gap = |(name, value)| self.gaps.get(&feature_key(upos.as_str(), name, value));
        !features.iter().filter_map(gap).any(|&is_foreign| is_foreign || style == Style::Corpus)
    }
}
