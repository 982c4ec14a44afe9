//! Tells a name from a program, such as `snake_case`, or an address from a compound with markup.

use std::collections::BTreeSet;

use binlin_core::{StableHash, Upos, Word, casing};
use binlin_grammar::Grammar;
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

/// The grammar's list of the words that such names are made of.
const PARTS: &str = "identifier_parts";

#[derive(Debug, Clone, Default)]
pub(super) struct Names {
    /// Hashes of the language's words and parts of words, sorted.
    native: Vec<u32>,
}

impl Encode for Names {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.native);
    }
}

impl Decode for Names {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let native = decoder.get()?;
        // The parts of identifiers, which the grammar now has.
        decoder.get_in_format_1::<Vec<u32>>()?;
        Ok(Self { native })
    }
}

fn hash(part: &str) -> u32 {
    StableHash::of(&casing::fold(part)).value() as u32
}

fn hashes<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<u32> {
    parts.map(hash).collect::<BTreeSet<_>>().into_iter().collect()
}

impl Names {
    pub fn train<'a>(words: impl Iterator<Item = &'a Word>) -> Self {
        let native = words.filter(|word| !matches!(word.upos, Upos::Propn | Upos::X | Upos::Sym | Upos::Num));
        Self { native: hashes(native.flat_map(|word| word.lemma.split('_'))) }
    }

    /// A word with a treebank's own tag has that treebank's markup too.
    pub fn includes(&self, word: &Word, grammar: &Grammar) -> bool {
        if !word.lemma.contains(['_', '#', '|', '+']) {
            return false;
        }
        let is_address = word.lemma.contains(['@', '/', '.']);
        if matches!(word.upos, Upos::X | Upos::Sym) || (word.xpos.is_none() && is_address) {
            return true;
        }
        let is_native = |part| self.native.binary_search(&hash(part)).is_ok();
        let is_listed = |part| !self.native.is_empty() && grammar.lists_word(PARTS, &casing::fold(part));
        let mut parts = word.lemma.split('_');
        let is_foreign = parts.clone().all(|part| is_listed(part) || !is_native(part));
        let is_technical = is_foreign && parts.any(|part| part.is_empty() || is_listed(part));
        let is_plain_name = word.upos == Upos::Propn && casing::shape(&word.lemma) != "Xx";
        word.lemma.contains('_') && word.xpos.is_none() && (is_technical || is_plain_name)
    }
}
