use binlin_eval::Statistics;

use crate::fixtures::{apples, counts, sentence};

fn example() -> Statistics {
    let crossing = sentence("Apples|Apple|NOUN|Number=Plur|2|nsubj eat|eat|VERB|Tense=Pres|0|root é|é|X|_|1|acl");
    let dev = sentence("EATS|EAT|VERB|_|0|root figs|fig|NOUN|_|1|obj figs|fig|NOUN|_|1|obj apples|apple|NOUN|_|1|obj");
    Statistics::new(&[apples(), crossing], Some(&[dev]))
}

#[test]
fn distinct_items_are_counted_in_lower_case() {
    let statistics = example();
    assert_eq!((statistics.sentences, statistics.words), (2, 9));
    assert_eq!((statistics.unique_features, statistics.unique_lemmas, statistics.unique_forms), (5, 7, 8));
    assert_eq!(counts(statistics.non_projective), (1, 2));
    let dev = statistics.dev.unwrap();
    assert_eq!([dev.unknown_lemmas, dev.unknown_forms, dev.unknown_characters].map(counts), [(1, 3), (2, 3), (1, 9)]);
}

#[test]
fn distributions_count_every_value() {
    let Statistics { forms_per_lemma, branching_factor, lemma_length, form_length, sentence_length, .. } = example();
    assert_eq!(forms_per_lemma.counts, [(1, 6), (2, 1)].into());
    assert_eq!(branching_factor.counts, [(0, 5), (1, 2), (2, 1), (3, 1)].into());
    assert_eq!(lemma_length.counts, [(1, 3), (3, 2), (5, 4)].into());
    assert_eq!((form_length.median, form_length.p99), (3, 6));
    assert_eq!((sentence_length.mean, sentence_length.median, sentence_length.max), (4.5, 3, 6));
}

#[test]
fn statistics_print_and_serialise() {
    let statistics = example();
    assert!(statistics.to_string().contains("unknown forms           2  66.67"), "{statistics}");
    assert_eq!(serde_json::to_value(&statistics).unwrap()["branching_factor"]["counts"]["0"], 5);
}

#[test]
fn an_empty_treebank_has_zeros() {
    let statistics = Statistics::new(&[], None);
    assert_eq!((statistics.unique_features, statistics.form_length.mean, statistics.form_length.max), (0, 0.0, 0));
    assert!(!statistics.to_string().contains("Development"));
}
