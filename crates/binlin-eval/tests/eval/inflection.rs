use binlin_eval::{InflectionErrorKind as Kind, Report};

use crate::fixtures::{counts, edited, inflected, sentence};

#[test]
fn accuracy_is_split_by_case_lemma_and_part_of_speech() {
    let gold = sentence("Mice|mouse|NOUN|_|3|nsubj are|be|AUX|_|3|cop Us|we|PRON|_|0|root ”|\"|PUNCT|_|3|punct");
    let trial = edited(inflected(&gold, "Mouses are us ”"), |trial| trial.known = vec![false, true, true, true]);
    let report = Report::new(&[trial]).unwrap();
    let accuracy = &report.accuracy;
    assert_eq!(report.forms, 75.0);
    assert_eq!([accuracy.uncased, accuracy.cased].map(counts), [(3, 4), (2, 4)]);
    assert_eq!([accuracy.seen, accuracy.unseen].map(counts), [(3, 3), (0, 1)]);
    assert_eq!([accuracy.by_upos["NOUN"], accuracy.by_upos["AUX"]].map(counts), [(0, 1), (1, 1)]);
    assert_eq!(counts(accuracy.unrecoverable), (1, 4), "only `Us`: the quotation mark has no letters");
}

#[test]
fn each_error_has_one_kind() {
    let gold = sentence(
        "sang|sing|VERB|Tense=Past|0|root sung|sing|VERB|VerbForm=Part|1|conj not|not|PART|_|1|advmod
         n't|not|PART|_|2|advmod Alps|Alp|PROPN|Number=Plur|1|obl 1990s|1990|NOUN|Number=Plur|1|obl",
    );
    let cases = [
        ("sang sung not n't Alps 199s", Kind::WrongDigits),
        ("sang sung not not Alps 1990s", Kind::AlternativeForm),
        ("sang sang not n't Alps 1990s", Kind::WrongForm),
        ("sang sung not n't Alp 1990s", Kind::WrongForm),
        ("sang sung not n't Alpes 1990s", Kind::ProperNoun),
        ("not sung not n't Alps 1990s", Kind::WrongLemma),
        ("singed sung not n't Alps 1990s", Kind::Unattested),
    ];
    for (forms, kind) in cases {
        let errors = Report::new(&[inflected(&gold, forms)]).unwrap().analysis.inflection;
        let found: Vec<_> = errors.iter().filter(|row| row.share.count > 0).map(|row| row.kind).collect();
        assert_eq!(found, [kind], "{forms}");
    }
}

#[test]
fn the_commonest_example_comes_first() {
    let gold = sentence("went|go|VERB|_|0|root");
    let trials = ["goed", "wented", "Wented", "WENT"].map(|form| inflected(&gold, form));
    let analysis = Report::new(&trials).unwrap().analysis;
    assert!(analysis.to_string().contains("3  100.00  wented for went (2), goed for went (1)"), "{analysis}");
}
