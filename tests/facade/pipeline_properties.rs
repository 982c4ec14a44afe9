use binlin::{Search, Source, Style};
use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary::{constrained, obeys_constraints, seeded, shuffled, tree};
use crate::{ALL, ENGLISH};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_word_appears_once_and_its_span_slices_it(tree in tree(25, 25), style in select(Style::ALL)) {
        let sentence = ENGLISH.clone().with_style(style).realize(&tree).unwrap();
        prop_assert!(tree.reordered(sentence.order()).is_ok());
        let mut end = 0;
        for token in sentence.tokens() {
            prop_assert!(matches!(&sentence.text()[end..token.span.start], "" | " "));
            end = token.span.end;
            let words = || sentence.order()[token.words.clone()].iter().map(|&word| &sentence.words()[word]);
            prop_assert!(words().all(|word| word.span == token.span));
            // In print, a mark that the next one makes needless is not written.
            let (text, forms) = (&sentence.text()[token.span.clone()], words().map(|word| word.form.as_str()).collect::<String>());
            let unwritten = forms.strip_prefix(text);
            prop_assert!(unwritten.is_some_and(|rest| rest.chars().all(|mark| style == Style::Edited && ",.".contains(mark))));
        }
        prop_assert_eq!(end, sentence.text().len());
        prop_assert!(tree.words().iter().map(|word| &word.lemma).eq(sentence.words().iter().map(|word| &word.lemma)));
    }

    #[test]
    fn verbatim_words_survive_byte_for_byte(tree in tree(15, 15), style in select(Style::ALL)) {
        let sentence = ENGLISH.clone().with_style(style).realize(&tree).unwrap();
        for (word, realized) in tree.words().iter().zip(sentence.words()).filter(|(word, _)| word.verbatim) {
            prop_assert_eq!(&sentence.text()[realized.span.clone()], &word.lemma);
            prop_assert_eq!(realized.source, Source::User);
        }
    }

    #[test]
    fn shuffling_the_input_changes_nothing((tree, order) in shuffled(prop_oneof![tree(25, 6), constrained(tree(25, 6))])) {
        let text = |tree| ENGLISH.realize(tree).unwrap().into_text();
        let shuffled = tree.reordered(&order).unwrap();
        prop_assert_eq!(text(&tree), text(&shuffled));
    }

    #[test]
    fn a_batch_changes_nothing(trees in prop::collection::vec(tree(20, 8), 0..5)) {
        for (tree, in_batch) in trees.iter().zip(ENGLISH.realize_batch(&trees).unwrap()) {
            prop_assert_eq!(ENGLISH.realize(tree).unwrap().into_text(), in_batch.text());
        }
    }

    #[test]
    fn constraints_are_obeyed(tree in constrained(tree(25, 5)), search in select(Search::ALL)) {
        for sentence in ENGLISH.clone().with_search(search).n_best(&tree, 3).unwrap() {
            prop_assert!(obeys_constraints(&tree, sentence.order()));
        }
    }

    #[test]
    fn every_language_keeps_words_and_constraints((tree, order) in shuffled(constrained(tree(20, 8))), language in 0..ALL.len()) {
        let sentence = ALL[language].realize(&tree).unwrap();
        prop_assert!(tree.reordered(sentence.order()).is_ok() && obeys_constraints(&tree, sentence.order()));
        for (word, realized) in tree.words().iter().zip(sentence.words()) {
            prop_assert!(!word.verbatim || sentence.text()[realized.span.clone()] == word.lemma);
        }
        prop_assert_eq!(ALL[language].realize(&tree.reordered(&order).unwrap()).unwrap().into_text(), sentence.text());
    }

    #[test]
    fn the_first_of_the_n_best_is_the_ordinary_result(tree in tree(15, 4)) {
        let sentences = ENGLISH.n_best(&tree, 4).unwrap();
        prop_assert_eq!(&sentences[0], &ENGLISH.realize(&tree).unwrap());
        prop_assert!(sentences.windows(2).all(|pair| pair[0].score() >= pair[1].score() && pair[0].text() != pair[1].text()));
    }

    #[test]
    fn a_given_feature_is_never_overridden(mut tree in tree(12, 12), number in select(&["Sing", "Plur", "Dual"][..])) {
        (0..tree.len()).step_by(2).for_each(|word| tree.features_mut(word).set("Number", number));
        for (word, realized) in tree.words().iter().zip(ENGLISH.realize(&tree).unwrap().words()) {
            prop_assert!(realized.features.includes(&word.features));
        }
    }
}
