use binlin_core::StableHash;
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};
use rustc_hash::FxHashMap;

/// Numbers the symbols that a network has an embedding for. Id 0 is for any other symbol.
///
/// A symbol is the hash of its kind and its text, so looking one up allocates nothing.
#[derive(Debug, Clone, Default)]
pub struct Vocabulary {
    ids: FxHashMap<u64, u32>,
}

impl Vocabulary {
    /// The symbols that occur `min_count` times or more, up to the `limit` commonest.
    pub fn count(symbols: impl IntoIterator<Item = StableHash>, min_count: usize, limit: usize) -> Self {
        let mut counts = FxHashMap::<u64, usize>::default();
        symbols.into_iter().for_each(|symbol| *counts.entry(symbol.value()).or_default() += 1);
        let mut kept: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= min_count).collect();
        kept.sort_unstable_by_key(|&(symbol, count)| (std::cmp::Reverse(count), symbol));
        Self { ids: kept.into_iter().take(limit).map(|(symbol, _)| symbol).zip(1..).collect() }
    }

    /// Every symbol that occurs.
    pub fn of(symbols: impl IntoIterator<Item = StableHash>) -> Self {
        Self::count(symbols, 1, usize::MAX)
    }

    /// The number of ids, with 0.
    pub fn size(&self) -> usize {
        self.ids.len() + 1
    }

    /// The id of a symbol, or 0.
    #[inline]
    pub fn id(&self, symbol: StableHash) -> u32 {
        self.ids.get(&symbol.value()).copied().unwrap_or(0)
    }
}

impl Encode for Vocabulary {
    fn encode(&self, encoder: &mut Encoder) {
        let mut symbols = vec![[0; 8]; self.ids.len()];
        self.ids.iter().for_each(|(symbol, &id)| symbols[id as usize - 1] = symbol.to_le_bytes());
        encoder.put_bytes(symbols.as_flattened());
    }
}

impl Decode for Vocabulary {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let symbols = decoder.get_bytes()?.as_chunks().0;
        let ids: FxHashMap<_, _> = symbols.iter().map(|&bytes| u64::from_le_bytes(bytes)).zip(1..).collect();
        if ids.len() == symbols.len() { Ok(Self { ids }) } else { Err(decoder.malformed("a symbol is listed twice")) }
    }
}
