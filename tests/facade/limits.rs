//! Input just inside the limits.

use binlin::limits::{MAX_CHILDREN, MAX_WORDS};
use binlin::{Model, Realizer, Tree, Word};

fn assert_complete(language: &str, words: Vec<Word>) {
    let tree = Tree::new(words).unwrap();
    let sentence = Realizer::pretrained(language).unwrap().realize(&tree).unwrap();
    assert!(tree.reordered(sentence.order()).is_ok());
    assert!(sentence.words().iter().all(|word| !word.span.is_empty()));
}

fn nouns(count: usize, head_of: fn(usize) -> usize) -> Vec<Word> {
    let dependents = (1..count).map(|index| Word::new("kat", "NOUN").attached(head_of(index), "nmod"));
    std::iter::once(Word::new("kat", "NOUN")).chain(dependents).collect()
}

#[test]
fn the_deepest_chain_is_realized() {
    assert_complete("nl", nouns(MAX_WORDS, |index| index - 1));
}

#[test]
fn the_largest_family_is_realized() {
    assert_complete("nl", nouns(MAX_CHILDREN + 1, |_| 0));
}

#[test]
fn a_lemma_of_ten_thousand_letters_is_realized() {
    for language in Model::languages() {
        for lemma in ["a".repeat(10_000), "kat#kat_".repeat(1_250)] {
            let mut word = Word::new(lemma, "NOUN");
            word.features.set("Number", "Plur");
            assert_complete(language, vec![word]);
        }
    }
}
