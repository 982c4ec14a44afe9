//! Tells a name from a program, such as `snake_case`, or an address from a compound with markup.

use std::collections::BTreeSet;

use binlin_core::{StableHash, Upos, Word, casing};
use binlin_store::stored_fields;

#[derive(Debug, Clone, Default)]
pub(super) struct Names {
    /// Hashes of the language's words and parts of words, sorted.
    native: Vec<u32>,
    /// The same for the words that such names are made of.
    technical: Vec<u32>,
}

stored_fields!(Names { native, technical });

fn hash(part: &str) -> u32 {
    StableHash::of(&casing::fold(part)).value() as u32
}

fn hashes<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<u32> {
    parts.map(hash).collect::<BTreeSet<_>>().into_iter().collect()
}

impl Names {
    pub fn train<'a>(words: impl Iterator<Item = &'a Word>) -> Self {
        let native = words.filter(|word| !matches!(word.upos, Upos::Propn | Upos::X | Upos::Sym | Upos::Num));
        Self {
            native: hashes(native.flat_map(|word| word.lemma.split('_'))),
            technical: hashes(crate::tables::rows("und", "name").flat_map(|[.., parts]| parts.split(' '))),
        }
    }

    /// A word with a treebank's own tag has that treebank's markup too.
    pub fn includes(&self, word: &Word) -> bool {
        if !word.lemma.contains(['_', '#', '|', '+']) {
            return false;
        }
        let is_address = word.lemma.contains(['@', '/', '.']);
        if matches!(word.upos, Upos::X | Upos::Sym) || (word.xpos.is_none() && is_address) {
            return true;
        }
        let is_in = |list: &[u32], part| list.binary_search(&hash(part)).is_ok();
        let mut parts = word.lemma.split('_');
        let is_foreign = parts.clone().all(|part| is_in(&self.technical, part) || !is_in(&self.native, part));
        let is_technical = is_foreign && parts.any(|part| part.is_empty() || is_in(&self.technical, part));
        let is_plain_name = word.upos == Upos::Propn && casing::shape(&word.lemma) != "Xx";
        word.lemma.contains('_') && word.xpos.is_none() && (is_technical || is_plain_name)
    }
}
