use binlin_eval::{Error, Report, Trial, bleu};

use crate::fixtures::{apples, chain, edited, inflected, perfect, reordered, reversed};

#[test]
fn perfect_trials_print_a_perfect_summary() {
    let report = Report::new(&[perfect(&apples()), perfect(&chain(4))]).unwrap();
    assert_eq!(report.to_string(), include_str!("perfect_summary.txt").trim_end());
    assert!(report.analysis.worst.is_empty());
}

#[test]
fn each_score_reads_its_own_field() {
    let gold = apples();
    let spoilers: [fn(&mut Trial); 7] = [
        |trial| trial.text.clear(),
        |trial| trial.tokens.clear(),
        |trial| trial.words.clear(),
        |trial| trial.lemmas.clear(),
        |trial| trial.order.reverse(),
        |trial| trial.forms.reverse(),
        |trial| trial.finished.clear(),
    ];
    for (spoilt, spoil) in spoilers.iter().enumerate() {
        let mut trial = perfect(&gold);
        spoil(&mut trial);
        let Report { text, tokens, words, lemmas, order, forms, finish, .. } = Report::new(&[trial]).unwrap();
        let scores = [text.bleu, tokens.bleu, words.bleu, lemmas.bleu, order, forms, finish];
        assert_eq!((0..scores.len()).filter(|&index| scores[index] < 100.0).collect::<Vec<_>>(), [spoilt]);
    }
}

#[test]
fn order_is_bleu_on_lemmas() {
    let report = Report::new(&[reordered(&apples(), &[0, 2, 3, 4, 1, 5])]).unwrap();
    assert_eq!(report.order, bleu(&["I fresh juicy apple eat ."], &["I eat fresh juicy apple ."]));
}

#[test]
fn the_worst_sentences_come_first_and_stop_at_twenty() {
    let (short, long) = (chain(2), apples());
    let mut trials = vec![reversed(&short); 25];
    trials.extend([perfect(&long), reversed(&long)]);
    let worst = Report::new(&trials).unwrap().analysis.worst;
    assert_eq!((worst.len(), worst[0].index, worst[0].edits, worst[1].index), (20, 26, 6, 0));
    assert_eq!([&worst[0].reference, &worst[0].output], ["I ate fresh juicy apples .", ". apples juicy fresh ate I"]);
}

#[test]
fn malformed_trials_are_refused() {
    let gold = chain(3);
    let error = |trial| Report::new(&[perfect(&gold), trial]).unwrap_err();
    let wrong_length = |field, found| Error::WrongLength { sentence: 2, field, found, words: 3 };
    assert_eq!(Report::new(&[]), Err(Error::Empty));
    assert_eq!(error(reordered(&gold, &[0, 1])), wrong_length("order", 2));
    assert_eq!(error(inflected(&gold, "a b c d")), wrong_length("forms", 4));
    assert_eq!(error(edited(perfect(&gold), |trial| trial.known = vec![])), wrong_length("known", 0));
    for order in [vec![0, 1, 1], vec![0, 1, usize::MAX]] {
        assert_eq!(error(edited(perfect(&gold), |trial| trial.order = order)), Error::NotAPermutation { sentence: 2 });
    }
}

#[test]
fn odd_words_do_not_disturb_the_terminal() {
    let gold = chain(1);
    let word = format!("\u{1b}[m{}", "x".repeat(70_000));
    let trial = edited(inflected(&gold, &word), |trial| trial.tokens = word.clone());
    let printed = Report::new(&[trial]).unwrap().analysis.to_string();
    assert!(printed.contains("\u{fffd}[mxxx") && !printed.contains('\u{1b}'));
}

#[test]
fn json_names_its_figures() {
    let json = serde_json::to_value(Report::new(&[reversed(&apples())]).unwrap()).unwrap();
    assert_eq!(json["word_count"], 6);
    assert_eq!(json["text"]["bleu"], 100.0);
    assert_eq!(json["accuracy"]["cased"], serde_json::json!({"count": 6, "total": 6, "percent": 100.0}));
    assert_eq!(json["analysis"]["inflection"][0]["kind"], "wrong_digits");
    assert_eq!(json["analysis"]["ordering"]["by_relation"][0]["relation"], "amod");
}
