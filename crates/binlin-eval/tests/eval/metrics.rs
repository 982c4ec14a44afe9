//! Expected values come from NLTK 3.10 and pycocoevalcap 1.2.

use binlin_eval::{Error, Scores, bleu, score};

const REFERENCES: [&str; 5] = [
    "The cat sat on the mat .",
    "I like fresh juicy apples .",
    "Yes",
    "the dog saw the cat on the mat",
    "Η ΟΔΟΣ είναι στενή .",
];

const CLOSE: [&str; 5] = [
    "the cat sat on the mat .",
    "I like juicy fresh apples .",
    "Yes",
    "the the the dog saw cat on mat",
    "η οδος στενή είναι .",
];

fn figures(scores: Scores) -> [f64; 6] {
    [scores.bleu, scores.nist, scores.dist, scores.exact, scores.char_dist, scores.cider]
}

#[track_caller]
fn assert_scores(outputs: [&str; 5], cased: bool, expected: [f64; 6]) {
    let found = figures(score(&outputs, &REFERENCES, cased).unwrap());
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{found:?}");
}

#[test]
fn close_outputs_agree_with_the_other_implementations() {
    assert_scores(CLOSE, false, [49.335842, 4.471192, 70.37037, 40.0, 65.384615, 4.637692]);
    assert_scores(CLOSE, true, [41.809266, 3.931653, 59.259259, 20.0, 59.615385, 3.761058]);
}

#[test]
fn short_and_empty_outputs_are_penalised() {
    let outputs = ["The cat sat on", "", "No", "the dog", "Η"];
    assert_scores(outputs, false, [4.774853, 0.009748, 25.925926, 0.0, 21.153846, 1.799194]);
}

#[test]
fn repeats_are_clipped_and_white_space_is_pythons() {
    let outputs = [
        "The cat sat on the mat . The cat sat on the mat .",
        "I\u{1f}like\u{a0}fresh \t juicy apples . ",
        "Yes yes yes",
        "the dog saw the cat on the mat",
        "Η ΟΔΟΣ\u{200b}είναι στενή .",
    ];
    assert_scores(outputs, false, [63.981128, 3.281016, 69.444444, 40.0, 74.452555, 5.075876]);
}

#[test]
fn a_corpus_without_four_grams_has_scores() {
    let scores = score(&["cat sat", "apples", "Yes", "the dog saw", ""], &REFERENCES, false).unwrap();
    assert!((scores.bleu - 2.344677).abs() < 1e-6 && (scores.cider - 1.716274).abs() < 1e-6, "{scores}");
    assert!(scores.nist > 0.0 && scores.nist.is_finite());
}

#[test]
fn empty_lines_give_numbers() {
    let of = |output: &str, reference: &str| figures(score(&[output], &[reference], false).unwrap());
    assert_eq!(of("", "a b"), [0.0; 6]);
    assert_eq!(of("a b", ""), [0.0; 6]);
    assert_eq!(of("", " "), [0.0, 0.0, 100.0, 100.0, 100.0, 0.0]);
}

#[test]
fn composed_and_decomposed_letters_are_equal() {
    assert_eq!(score(&["cafe\u{301}"], &["caf\u{e9}"], true).unwrap().exact, 100.0);
}

#[test]
fn bleu_alone_is_the_same_bleu() {
    assert_eq!(bleu(&CLOSE, &REFERENCES), score(&CLOSE, &REFERENCES, false).unwrap().bleu);
    assert_eq!(bleu(&CLOSE[..2], &REFERENCES), bleu(&CLOSE[..2], &REFERENCES[..2]));
    assert_eq!(bleu(&CLOSE[..0], &REFERENCES), 0.0);
}

#[test]
fn surplus_blank_lines_are_ignored_only_at_the_end() {
    assert_eq!(score(&["a", "", " ", ""], &["a", "b"], false).unwrap().exact, 50.0);
    assert_eq!(score(&["a", "", "b"], &["a", "b"], false), Err(Error::CountMismatch { outputs: 3, references: 2 }));
}

#[test]
fn lines_must_pair_up() {
    assert_eq!(score(&CLOSE[..2], &REFERENCES, false), Err(Error::CountMismatch { outputs: 2, references: 5 }));
    assert_eq!(score(&CLOSE[..0], &REFERENCES[..0], false), Err(Error::Empty));
}

#[test]
fn scores_print_on_one_line() {
    let line = score(&CLOSE, &REFERENCES, false).unwrap().to_string();
    assert_eq!(line, "BLEU 49.34  NIST 4.47  DIST 70.37  char DIST 65.38  CIDEr 4.64  exact 40.00  sentences 5");
}
