//! CIDEr-D (Vedantam et al., 2015).

use rustc_hash::FxHashMap;

use super::corpus::Pair;
use super::ngrams::{Bag, MAX_LENGTH, Ngram};

const SIGMA: f64 = 6.0;
const SCALE: f64 = 10.0;

pub(super) fn cider(pairs: &[Pair]) -> f64 {
    let mut total = 0.0;
    for length in 1..=MAX_LENGTH {
        let references: Vec<_> = pairs.iter().map(|pair| Bag::new(&pair.reference, length)).collect();
        let mut documents = FxHashMap::<Ngram, usize>::default();
        for (ngram, _) in references.iter().flat_map(Bag::iter) {
            *documents.entry(ngram).or_default() += 1;
        }
        let rarity = |ngram| (pairs.len() as f64 / documents.get(&ngram).map_or(1.0, |&count| count as f64)).ln();
        for (pair, reference) in pairs.iter().zip(&references) {
            total += length_penalty(pair) * clipped_cosine(&Bag::new(&pair.output, length), reference, rarity);
        }
    }
    SCALE * total / (MAX_LENGTH * pairs.len()) as f64
}

fn clipped_cosine(output: &Bag, reference: &Bag, rarity: impl Fn(Ngram) -> f64) -> f64 {
    let norm = |bag: &Bag| bag.iter().map(|(ngram, count)| (count as f64 * rarity(ngram)).powi(2)).sum::<f64>().sqrt();
    let term =
        |(ngram, clipped): (Ngram, usize)| clipped as f64 * reference.count(ngram) as f64 * rarity(ngram).powi(2);
    let product: f64 = output.shared_with(reference).map(term).sum();
    if product > 0.0 { product / (norm(output) * norm(reference)) } else { 0.0 }
}

fn length_penalty(pair: &Pair) -> f64 {
    let difference = pair.output.len().abs_diff(pair.reference.len()) as f64;
    (-0.5 * (difference / SIGMA).powi(2)).exp()
}
