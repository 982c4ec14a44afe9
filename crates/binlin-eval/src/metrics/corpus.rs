//! Lines as sequences of token numbers.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// An output and its reference, as numbers that are equal where the tokens are.
pub(crate) struct Pair {
    pub output: Vec<u32>,
    pub reference: Vec<u32>,
}

impl Pair {
    /// Output tokens for each reference token, over all pairs.
    pub fn length_ratio(pairs: &[Self]) -> f64 {
        let outputs: usize = pairs.iter().map(|pair| pair.output.len()).sum();
        let references: usize = pairs.iter().map(|pair| pair.reference.len()).sum();
        outputs as f64 / references.max(1) as f64
    }
}

pub(crate) struct Corpus {
    pub pairs: Vec<Pair>,
    spellings: Vec<String>,
}

impl Corpus {
    pub fn new<A: AsRef<str>, B: AsRef<str>>(outputs: &[A], references: &[B], cased: bool) -> Self {
        let mut numbers = FxHashMap::<String, u32>::default();
        let mut spellings = Vec::new();
        let mut number = |token: &str| {
            numbers.get(token).copied().unwrap_or_else(|| {
                let next = spellings.len() as u32;
                spellings.push(token.to_owned());
                numbers.insert(token.to_owned(), next);
                next
            })
        };
        let mut encode = |line: &str| tokens(&normalise(line, cased)).map(&mut number).collect();
        let pairs = (outputs.iter().zip(references))
            .map(|(output, reference)| Pair { output: encode(output.as_ref()), reference: encode(reference.as_ref()) })
            .collect();
        Self { pairs, spellings }
    }

    /// The same pairs as code points, with one space between tokens.
    pub fn character_pairs(&self) -> Vec<Pair> {
        let spell = |tokens: &[u32]| {
            let spaced = tokens.iter().flat_map(|&token| " ".chars().chain(self.spellings[token as usize].chars()));
            spaced.skip(1).map(u32::from).collect()
        };
        self.pairs.iter().map(|pair| Pair { output: spell(&pair.output), reference: spell(&pair.reference) }).collect()
    }
}

/// The text as all comparisons see it.
pub(crate) fn normalise(text: &str, cased: bool) -> String {
    let composed = if text.is_ascii() { text.to_owned() } else { text.nfc().collect() };
    if cased { composed } else { composed.to_lowercase() }
}

/// Splits as Python does, which also takes the four ASCII separators for white space.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let is_space = |letter: char| letter.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&letter);
    line.split(is_space).filter(|token| !token.is_empty())
}
