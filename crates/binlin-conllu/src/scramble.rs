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
    shuffled(input, seed, stream.value())
}

/// Shuffles a tree that has no treebank sentence. The shuffle depends on `seed` and on the tree's content.
pub fn shuffle_tree(tree: &Tree, seed: u64) -> Tree {
    shuffled(tree, seed, tree.fingerprint())
}

fn shuffled(tree: &Tree, seed: u64, stream: u64) -> Tree {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(stream);
    let mut order: Vec<_> = (0..tree.len()).collect();
    order.shuffle(&mut random);
    tree.reordered(&order).expect("a shuffle is a permutation")
}
