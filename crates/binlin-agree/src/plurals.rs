//! What makes a noun phrase plural although its noun does not say so: a numeral, a word such as
//! *many*, or a conjunction such as *and*. Which words do that is counted in the treebank.

use binlin_core::{StableHash, Tree, Upos, Word, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::controller::dependents;

#[derive(Debug, Clone, Default)]
pub(crate) struct Plurals {
    calls_for_plural: FxHashMap<u64, bool>,
}

stored_fields!(Plurals { calls_for_plural });

fn key(word: &Word) -> u64 {
    StableHash::of(&casing::lookup_form(&word.lemma)).text(word.relation.universal()).value()
}

/// Stands for every numeral that is too rare to have been counted.
fn any_numeral() -> u64 {
    StableHash::of("numeral").value()
}

fn is_numeral(word: &Word) -> bool {
    word.relation.universal() == "nummod"
}

fn quantifiers(tree: &Tree, noun: usize) -> impl Iterator<Item = &Word> {
    dependents(tree, noun, &["nummod", "det", "amod"]).map(|child| tree.word(child))
}

fn conjunctions(tree: &Tree, noun: usize) -> impl Iterator<Item = &Word> {
    dependents(tree, noun, &["conj"]).filter_map(|conjunct| tree.child(conjunct, "cc")).map(|word| tree.word(word))
}

impl Plurals {
    #[cfg(feature = "train")]
    pub fn train(trees: &[&Tree]) -> Self {
        const MIN_COUNT: f32 = 8.0;
        const NUMERAL_SHARE: f32 = 0.2;
        // For each key: how often it goes with a plural, how often at all, and the share that it needs.
        let mut counts = FxHashMap::<u64, [f32; 3]>::default();
        for (tree, index) in trees.iter().flat_map(|&tree| (0..tree.len()).map(move |index| (tree, index))) {
            let word = tree.word(index);
            let Some(number) = word.features.get("Number") else { continue };
            let mut count = |key, needed| {
                let [plural, all, _] = counts.entry(key).or_insert([0.0, 0.0, needed]);
                (*plural, *all) = (*plural + f32::from(number == "Plur"), *all + 1.0);
            };
            // The noun of a compound, as in "two year plan", is not counted.
            for quantifier in
                quantifiers(tree, index).filter(|_| word.upos == Upos::Noun && word.relation.universal() != "compound")
            {
                count(key(quantifier), if is_numeral(quantifier) { NUMERAL_SHARE } else { 0.85 });
                if is_numeral(quantifier) {
                    count(any_numeral(), 0.5);
                }
            }
            let subject =
                crate::controller::controller(tree, index).filter(|_| word.features.get("VerbForm") == Some("Fin"));
            if let Some(subject) = subject.filter(|&subject| tree.word(subject).features.get("Number") == Some("Sing"))
            {
                conjunctions(tree, subject).for_each(|conjunction| count(key(conjunction), 0.4));
            }
        }
        // A verdict of "no" is worth keeping only for a numeral, where it is an exception.
        let verdicts = counts.into_iter().filter(|(_, [_, all, _])| *all >= MIN_COUNT).filter_map(
            |(key, [plural, all, needed])| {
                let is_plural = plural / (all + 3.0) >= needed;
                (is_plural || needed == NUMERAL_SHARE).then_some((key, is_plural))
            },
        );
        Self { calls_for_plural: verdicts.collect() }
    }

    fn applies(&self, word: &Word) -> bool {
        let own = self.calls_for_plural.get(&key(word));
        own.or_else(|| self.calls_for_plural.get(&any_numeral()).filter(|_| is_numeral(word))) == Some(&true)
    }

    /// Whether a dependent calls for the noun to be plural.
    pub fn is_quantified(&self, tree: &Tree, noun: usize) -> bool {
        quantifiers(tree, noun).any(|word| {
            self.applies(word) || (word.relation.universal() == "det" && word.features.get("Number") == Some("Plur"))
        })
    }

    /// Whether the word is a numeral that counts out several of something, as in "3 of the tests".
    pub fn is_partitive(&self, tree: &Tree, index: usize) -> bool {
        let word = tree.word(index);
        word.upos == Upos::Num
            && tree.child(index, "nmod").is_some()
            && self.applies(&word.clone().attached(0, "nummod"))
    }

    /// Whether the noun heads a list that takes a plural verb.
    pub fn is_coordinated(&self, tree: &Tree, noun: usize) -> bool {
        conjunctions(tree, noun).any(|word| self.applies(word))
    }
}
