use binlin_core::{Features, StableHash, Tree, Upos, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

/// The gender and animacy of the treebank's nouns, most of which are too rare for an embedding,
/// and of those in the language's table.
#[derive(Debug, Clone, Default)]
pub(crate) struct Genders {
    by_noun: FxHashMap<u64, String>,
}

stored_fields!(Genders { by_noun });

fn key(lemma: &str, upos: &Upos) -> Option<u64> {
    matches!(upos, Upos::Noun | Upos::Propn)
        .then(|| StableHash::of(&casing::lookup_form(lemma)).text(upos.as_str()).value())
}

impl Genders {
    #[cfg(feature = "train")]
    pub fn train<'a>(words: impl Iterator<Item = &'a binlin_core::Word>, language: &str) -> Self {
        let mut counts = std::collections::BTreeMap::<(u64, Features), usize>::new();
        for (key, word) in words.filter_map(|word| Some((key(&word.lemma, &word.upos)?, word))) {
            let lexical = word.features.iter().filter(|(name, _)| matches!(*name, "Gender" | "Animacy"));
            *counts.entry((key, lexical.collect())).or_default() += 1;
        }
        // Some treebanks mark gender only in the singular.
        counts.retain(|(_, features), _| !features.is_empty());
        // The table weighs as much as a few occurrences, so it outvotes a slip.
        const TABLE_WEIGHT: usize = 2;
        for [features, lemmas] in crate::tables::rows(language, "gender") {
            for key in lemmas.split(' ').filter_map(|lemma| key(lemma, &Upos::Noun)) {
                *counts.entry((key, Features::from_column(features))).or_default() += TABLE_WEIGHT;
            }
        }
        let mut ascending: Vec<_> = counts.into_iter().collect();
        ascending.sort_by_key(|&(_, count)| count);
        Self {
            by_noun: ascending.into_iter().map(|((key, features), _)| (key, features.as_str().to_owned())).collect(),
        }
    }

    /// Fills in one word. A compound that is not known goes by its last part.
    pub fn fill(&self, tree: &mut Tree, index: usize) {
        if self.by_noun.is_empty() {
            return;
        }
        let word = tree.word(index);
        let known = |lemma: &str| self.by_noun.get(&key(lemma, &word.upos)?);
        if let Some(lexical) = known(&word.lemma).or_else(|| known(word.lemma.rsplit_once(['_', '#'])?.1)) {
            *tree.features_mut(index) = Features::from_column(lexical).iter().chain(word.features.iter()).collect();
        }
    }
}
