use std::sync::{Arc, Mutex};

use binlin::conllu::Input;
use binlin::stage::{Order, OrderRequest, Orderer, StageError};
use binlin::{Culprit, Error, Request, RequestReader, Search, Side, Tree};
use binlin_core::StableHash;
use binlin_linearize::{Scorer, linearize};
use proptest::prelude::*;

use crate::ENGLISH;
use crate::arbitrary::{seeded, tree};

#[test]
fn a_request_that_fails_has_its_place_and_spares_the_others() {
    let lines = [
        r#"{"noun": "ox", "count": 2}"#,
        r#"{"noun": "ox", "relative": {"verb": "see", "gap": "subject", "object": {"ask": "who"}}}"#,
        r#"{"lemma": "ox", "upos": "NOUN", "feats": "Number=Plural"}"#,
    ];
    let reader = RequestReader::new(Input::from_text("oxen", &lines.join("\n"))).unwrap();
    let requests: Vec<_> = reader.map(Result::unwrap).collect();
    let [Ok(first), Err(error), Ok(last)] = &ENGLISH.realize_requests(&requests)[..] else { panic!() };
    assert_eq!(first.text(), "2 oxen");
    assert!(error.to_string().starts_with("oxen:2: ") && error.culprit() == Culprit::Input, "{error}");
    assert!(ENGLISH.doubts(&requests[2], last)[0].to_string().starts_with("oxen:3: at `ox`"));
}

#[test]
fn a_request_is_one_object() {
    for json in ["", "3", r#"[{"noun": "ox"}]"#, r#"{"noun": "ox"} {"noun": "ox"}"#] {
        assert!(matches!(json.parse::<Request>(), Err(Error::NotOneRequest)), "{json}");
    }
    assert!("\u{feff} {\"noun\": \"ox\"}\n".parse::<Request>().is_ok());
}

#[test]
fn heads_count_through_a_paragraph() {
    let sentence = r#"{"verb": "sleep", "subject": {"name": "Ann"}}"#;
    let text = ENGLISH.realize_plan(&format!(r#"{{"sentences": [{sentence}, {sentence}]}}"#).parse().unwrap()).unwrap();
    let arcs = text.words().iter().filter(|word| word.lemma == "Ann");
    let arcs: Vec<_> = arcs.map(|word| (word.position, text.words()[word.head.unwrap()].position)).collect();
    assert_eq!(arcs, [(0, 1), (3, 4)]);
}

#[test]
fn no_message_passes_a_control_character_on_to_the_terminal() {
    let error = r#"{"verb": "go", "subject": {"lemma": "a", "upos": "X", "side": "\u001b[2J"}}"#.parse::<Request>();
    let request: Request = r#"{"lemma": "a", "upos": "\u001b[2J"}"#.parse().unwrap();
    let doubts = ENGLISH.doubts(&request, &ENGLISH.realize_request(&request).unwrap());
    for message in [error.unwrap_err().to_string(), doubts[0].to_string()] {
        assert!(message.contains(r"`\u{1b}[2J`"), "{message:?}");
    }
}

/// Answers at random, and keeps each comparison.
#[derive(Clone, Default)]
struct Witness(Arc<Mutex<Vec<(usize, usize, Side)>>>);

impl Scorer for Witness {
    fn precedes(&self, _head: usize, node: usize, word: usize) -> f32 {
        let is_after = StableHash::of("").number(node as u64).number(word as u64).value() % 7 < 3;
        self.0.lock().unwrap().push((word, node, if is_after { Side::After } else { Side::Before }));
        if is_after { 1.0 } else { -1.0 }
    }
}

impl Orderer for Witness {
    fn order(&self, trees: &[Tree], _: OrderRequest) -> Result<Vec<Vec<Order>>, StageError> {
        Ok(trees.iter().map(|tree| vec![Order::new(linearize(tree, self, Search::Insertion), 0.0)]).collect())
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn a_trace_has_the_comparisons_that_insertion_made(tree in tree(30, 6)) {
        let witness = Witness::default();
        let realizer = ENGLISH.clone().without_completer().with_orderer(witness.clone());
        let (insertions, inputs) = (realizer.trace_insertion(&tree).unwrap().1, tree.canonical().1);
        let made = witness.0.lock().unwrap();
        for insertion in &insertions {
            let own = made.iter().filter(|(word, ..)| inputs[*word] == insertion.word);
            prop_assert_eq!(&own.map(|&(_, node, side)| (inputs[node], side)).collect::<Vec<_>>(), &insertion.path);
        }
        prop_assert_eq!(insertions.len(), tree.len() - 1);
    }
}
