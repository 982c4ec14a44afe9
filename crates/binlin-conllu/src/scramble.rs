use binlin_core::{Condition, GoldSentence, StableHash, Tree};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// The realizer's input for a treebank sentence: what `condition` keeps, with the words shuffled.
///
/// The shuffle depends on `seed` and on the sentence's words, but not on its place in a file.
pub fn scramble(gold: &GoldSentence, condition: Condition, seed: u64) -> Tree {
    shuffle(&condition.apply(gold.tree()), gold, seed)
}

/// Shuffles any tree that was made of a treebank sentence, as [`scramble`] does.
pub fn shuffle(input: &Tree, gold: &GoldSentence, seed: u64) -> Tree {
    let stream = gold.forms().iter().fold(StableHash::of(""), |hash, form| hash.text(form));
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream.value());
    let mut order: Vec<_> = (0..input.len()).collect();
    order.shuffle(&mut random);
    input.reordered(&order).expect("a shuffle is a permutation")
}
