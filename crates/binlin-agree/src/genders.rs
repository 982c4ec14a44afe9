use binlin_core::{Features, StableHash, Tree, Upos, Word, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

/// The gender and animacy of the treebank's nouns, most of which are too rare for an embedding.
#[derive(Debug, Clone, Default)]
pub(crate) struct Genders {
    by_noun: FxHashMap<u64, String>,
}

stored_fields!(Genders { by_noun });

fn key(word: &Word) -> Option<u64> {
    matches!(word.upos, Upos::Noun | Upos::Propn)
        .then(|| StableHash::of(&casing::fold(&word.lemma)).text(word.upos.as_str()).value())
}

impl Genders {
    #[cfg(feature = "train")]
    pub fn train<'a>(words: impl Iterator<Item = &'a Word>) -> Self {
        let mut counts = std::collections::BTreeMap::<(u64, Features), usize>::new();
        for (key, word) in words.filter_map(|word| Some((key(word)?, word))) {
            let lexical = word.features.iter().filter(|(name, _)| matches!(*name, "Gender" | "Animacy"));
            *counts.entry((key, lexical.collect())).or_default() += 1;
        }
        let mut ascending: Vec<_> = counts.into_iter().collect();
        ascending.sort_by_key(|&(_, count)| count);
        let mut by_noun: FxHashMap<_, _> =
            ascending.into_iter().map(|((key, features), _)| (key, features.as_str().to_owned())).collect();
        by_noun.retain(|_, features| !features.is_empty());
        Self { by_noun }
    }

    /// Fills in one word.
    pub fn fill(&self, tree: &mut Tree, index: usize) {
        if self.by_noun.is_empty() {
            return;
        }
        let word = tree.word(index);
        if let Some(lexical) = key(word).and_then(|key| self.by_noun.get(&key)) {
            *tree.features_mut(index) = Features::from_column(lexical).iter().chain(word.features.iter()).collect();
        }
    }
}
