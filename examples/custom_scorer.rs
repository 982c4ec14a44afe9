//! Word order from a scorer of one's own, with no model and no Burn: here, verb last.

use binlin_core::TreeError;
use binlin_core::build::{adjective, noun, pronoun, verb};
use binlin_linearize::{Scorer, Search, linearize};

/// Each relation has a slot, and every head follows its dependents.
struct HeadFinal<'a>(&'a binlin_core::Tree);

impl Scorer for HeadFinal<'_> {
    fn precedes(&self, head: usize, a: usize, b: usize) -> f32 {
        let slot = |word: usize| match self.0.word(word).relation.as_str() {
            _ if word == head => 3.0,
            "nsubj" | "det" => 0.0,
            "obj" => 2.0,
            _ => 1.0,
        };
        slot(b) - slot(a)
    }
}

fn main() -> Result<(), TreeError> {
    let object = noun("apple").adjective(adjective("fresh")).determiner("the");
    let tree = verb("like").object(object).subject(pronoun("I")).build()?;
    let order = linearize(&tree, &HeadFinal(&tree), Search::Best);
    let lemmas: Vec<_> = order.iter().map(|&word| tree.word(word).lemma.as_str()).collect();
    println!("{}", lemmas.join(" "));
    Ok(())
}
