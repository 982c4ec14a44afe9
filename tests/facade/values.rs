//! Numbers pass through the edited style, and only their plural class bears on the sentence.

use binlin::{Tree, Upos};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::arbitrary::seeded;
use crate::{ALL, cases};

/// The numbers of each set are in one plural class in all eleven languages, and begin with the same digit,
/// since a word may go by the sound of the next.
const CLASSES: [&[&str]; 6] = [
    &["47", "45", "439", "4028"],
    &["721", "731", "7951"],
    &["922", "934", "9053"],
    &["605", "609", "6307"],
    &["5.25", "53.75", "5904.1"],
    &["70", "790", "7060"],
];

/// The product sentences of a language that count something, each with the index of a number.
fn counting(language: &str) -> Vec<(Tree, usize)> {
    let trees = cases::read(language).into_iter().map(|case| case.input);
    let with_number = |tree: Tree| {
        let is_number =
            |word: &binlin::Word| word.upos == Upos::Num && word.lemma.bytes().all(|byte| byte.is_ascii_digit());
        tree.words().iter().position(is_number).map(|index| (tree, index))
    };
    trees.filter_map(with_number).collect()
}

/// In each language, a sentence with each of the values in it, and where that is.
fn sentences(choice: Index, values: &[&str]) -> Vec<Vec<(String, std::ops::Range<usize>)>> {
    static COUNTING: std::sync::LazyLock<Vec<Vec<(Tree, usize)>>> =
        std::sync::LazyLock::new(|| binlin::Model::languages().map(counting).collect());
    let in_language = |(realizer, counting): (&binlin::Realizer, &Vec<(Tree, usize)>)| {
        let (tree, index) = choice.get(counting);
        let with = |value: &&str| {
            let mut words = tree.words().to_vec();
            words[*index].lemma = (*value).to_owned();
            let sentence = realizer.realize(&Tree::new(words).unwrap()).unwrap();
            (sentence.text().to_owned(), sentence.words()[*index].span.clone())
        };
        values.iter().map(with).collect()
    };
    ALL.iter().zip(COUNTING.iter()).map(in_language).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn digits_survive(choice: Index, value in "[-+]?[0-9]{1,7}([.,:/ -][0-9]{1,3}){0,2}") {
        for (text, span) in sentences(choice, &[&value]).into_iter().flatten() {
            prop_assert!(text[span].contains(&value), "{text}");
        }
    }

    #[test]
    fn two_values_of_one_class_give_the_same_sentence(choice: Index, class in select(&CLASSES[..])) {
        for sentences in sentences(choice, class) {
            let frames: Vec<_> = sentences.iter().zip(class).map(|((text, _), value)| text.replacen(value, "#", 1)).collect();
            prop_assert!(frames.iter().all(|frame| *frame == frames[0]), "{frames:?}");
        }
    }
}
