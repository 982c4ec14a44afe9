use binlin_core::conventions::COMPOUND_MARKS;
use binlin_core::{Features, StableHash, Tree, Upos, Word, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

/// The gender and animacy of the treebank's nouns, most of which are too rare for an embedding.
#[derive(Debug, Clone, Default)]
pub(crate) struct Genders {
    by_noun: FxHashMap<u64, String>,
    /// Some treebanks give a gender only to singular nouns.
    marks_plurals: bool,
}

stored_fields!(Genders { by_noun, marks_plurals });

fn is_plural(features: &Features) -> bool {
    features.get("Number") == Some("Plur")
}

fn key(lemma: &str, upos: &Upos) -> Option<u64> {
    matches!(upos, Upos::Noun | Upos::Propn)
        .then(|| StableHash::of(&casing::lookup_form(lemma)).text(upos.as_str()).value())
}

impl Genders {
    #[cfg(feature = "train")]
    pub fn train(treebank: &[binlin_core::GoldSentence]) -> Self {
        let mut counts = std::collections::BTreeMap::<(u64, Features), usize>::new();
        let mut plural_balance = 0i64;
        for (word, form) in treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms())) {
            let Some(key) = key(&word.lemma, &word.upos) else { continue };
            let lexical = binlin_core::conventions::lexical(&word.features);
            if is_plural(&word.features) {
                plural_balance += if lexical.is_empty() { -1 } else { 1 };
            }
            // A derived form, such as a feminine or a diminutive, may have another gender than its lemma.
            let is_base_form = casing::lookup_form(form) == casing::lookup_form(&word.lemma);
            let is_derived =
                !is_base_form && word.features.get("Number") == Some("Sing") && word.features.get("Case").is_none();
            if !(is_derived || (lexical.is_empty() && is_plural(&word.features))) {
                *counts.entry((key, lexical)).or_default() += 1;
            }
        }
        let mut ascending: Vec<_> = counts.into_iter().collect();
        ascending.sort_by_key(|&(_, count)| count);
        let mut by_noun: FxHashMap<_, _> =
            ascending.into_iter().map(|((key, features), _)| (key, features.as_str().to_owned())).collect();
        by_noun.retain(|_, features| !features.is_empty());
        Self { by_noun, marks_plurals: plural_balance >= 0 }
    }

    /// Whether the treebank would give this word a gender at all.
    pub fn marks(&self, word: &Word) -> bool {
        self.marks_plurals || !is_plural(&word.features)
    }

    /// Fills in one word. A compound that is not known goes by its last part.
    pub fn fill(&self, tree: &mut Tree, index: usize) {
        let word = tree.word(index);
        if self.by_noun.is_empty() || !self.marks(word) {
            return;
        }
        let known = |lemma: &str| self.by_noun.get(&key(lemma, &word.upos)?);
        if let Some(lexical) = known(&word.lemma).or_else(|| known(word.lemma.rsplit_once(COMPOUND_MARKS)?.1)) {
            *tree.features_mut(index) = Features::from_column(lexical).iter().chain(word.features.iter()).collect();
        }
    }
}
