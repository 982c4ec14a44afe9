use binlin::build::{adverb, list, noun, verb};
use binlin::limits::{MAX_CHILDREN, MAX_WORDS};
use binlin::{Relation, Tree, TreeError, Word};

use crate::ENGLISH;

fn words(heads: impl IntoIterator<Item = Option<usize>>) -> Vec<Word> {
    heads
        .into_iter()
        .map(|head| head.into_iter().fold(Word::new("cat", "NOUN"), |word, head| word.attached(head, "nmod")))
        .collect()
}

#[test]
fn what_is_not_a_tree_is_a_typed_error() {
    assert_eq!(Tree::new(vec![]), Err(TreeError::Empty));
    assert_eq!(Tree::new(words([None, Some(2), Some(1)])), Err(TreeError::Cycle { words: vec![1, 2] }));
    assert!(matches!(Tree::new(words([None, Some(5)])), Err(TreeError::HeadOutOfRange { word: 1, .. })));
    assert!(matches!(noun("two\nlines").build(), Err(TreeError::BadLemma { .. })));
}

#[test]
fn contradictory_constraints_are_an_error() {
    let contradictions = [
        verb("go").adverb(adverb("now").first()).adverb(adverb("here").first()),
        verb("go").adverb(adverb("now").first().after_head()),
        verb("go").in_order([("advmod", adverb("now").after_head()), ("advmod", adverb("here").before_head())]),
    ];
    for phrase in contradictions {
        assert!(matches!(phrase.build(), Err(TreeError::Contradiction { .. })));
    }
    assert!(verb("go").adverb(adverb("now").last()).full_stop().build().is_ok());
}

#[test]
fn several_roots_lose_no_word() {
    let tree = Tree::new(words([None, None, Some(1)])).unwrap();
    assert_eq!((tree.root(), &tree.word(0).relation), (1, &Relation::Parataxis));
    assert_eq!(ENGLISH.realize(&tree).unwrap().order().len(), 3);
}

#[test]
fn trees_at_the_limits_are_realized_and_larger_ones_refused() {
    let chain = |length: usize| Tree::new(words((0..length).map(|word| word.checked_sub(1))));
    let fan = |children: usize| Tree::new(words((0..=children).map(|word| (word > 0).then_some(0))));
    for tree in [chain(MAX_WORDS), fan(MAX_CHILDREN), noun("a".repeat(10_000)).plural().build()].map(Result::unwrap) {
        assert_eq!(ENGLISH.realize(&tree).unwrap().order().len(), tree.len());
    }
    assert!(matches!(chain(MAX_WORDS + 1), Err(TreeError::TooManyWords { .. })));
    assert!(matches!(fan(MAX_CHILDREN + 1), Err(TreeError::TooManyChildren { .. })));
}

#[test]
fn json_keeps_everything_that_the_builder_can_say() {
    let items = list("or", ["tea", "milk", "juice"].map(noun)).unwrap();
    let tree =
        verb("want").past().object(items.last()).subject(noun("X 1").verbatim().id("who")).full_stop().build().unwrap();
    assert_eq!(serde_json::from_str::<Tree>(&serde_json::to_string(&tree).unwrap()).unwrap(), tree);
}

#[test]
fn json_mistakes_are_named() {
    let message = |json| serde_json::from_str::<Tree>(json).unwrap_err().to_string();
    assert!(message(r#"{"lemma": "go", "upos": "VERB", "features": {}}"#).contains("did you mean `feats`?"));
    assert!(
        message(r#"{"lemma": "go", "upos": "VERB", "children": [{"lemma": "I", "upos": "PRON"}]}"#).contains("deprel")
    );
    assert!(message(r#"{"lemma": "go", "upos": "VERB", "feats": "Past"}"#).contains("Name=Value"));
}
