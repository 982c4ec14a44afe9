//! The deep track.

use binlin::conllu::{Input, Reader, Sentence};
use binlin::stage::{Expander, Expansion, StageError};
use binlin::train::{DeepTrack, Settings, Trainer};
use binlin::{Error, GoldSentence, Model, Realizer, Style, Tree, deep};
use proptest::prelude::*;

use crate::arbitrary::{seeded, shuffled, tree};
use crate::{ENGLISH, toy};

const GOLD: &str = "\
1 The the DET _ Definite=Def|PronType=Art 2 det _ _
2 owls owl NOUN _ Number=Plur 4 nsubj _ _
3 will will AUX _ VerbForm=Fin 4 aux _ _
4 sit sit VERB _ VerbForm=Inf 0 root _ _
5 on on ADP _ _ 7 case _ _
6 a a DET _ Definite=Ind|PronType=Art 7 det _ _
7 roof roof NOUN _ Number=Sing 4 obl _ _
8 . . PUNCT _ _ 4 punct _ _

";

/// As SR'19 training data has it, with a dummy.
const T2: &str = "\
1 roof _ NOUN _ Number=Sing|id1=7|original_id=7|Definite=Ind 2 AM _ _
2 sit _ VERB _ Tense=Fut|id1=4|original_id=4|ClauseType=Dec 0 ROOT _ _
3 owl _ NOUN _ Number=Plur|id1=2|original_id=2|Definite=Def 2 A1 _ _
4 _ _ PRON _ Number=Sing|Gender=-|Person=3|PronType=Prs 2 A1 _ _

";

fn input(rows: &str) -> Input {
    Input::from_text("fixture", &rows.replace(' ', "\t"))
}

fn official() -> Tree {
    Reader::new(input(T2)).next().unwrap().unwrap().to_deep_tree().unwrap()
}

fn treebank() -> Vec<GoldSentence> {
    toy::parse(&GOLD.repeat(12))
}

#[test]
fn a_treebank_sentence_loses_its_function_words_and_keeps_their_traces() {
    let written = Sentence::from_deep_tree(&deep::scramble(&treebank()[0], 1).canonical().0).to_string();
    let expected = "\
1 sit _ VERB _ ClauseType=Dec|Tense=Fut 0 ROOT _ _
2 owl _ NOUN _ Definite=Def|Number=Plur 1 A1 _ _
3 roof _ NOUN _ Definite=Ind|Number=Sing 1 AM _ _

";
    assert_eq!(written.replace('\t', " "), expected);
}

#[test]
fn added_words_are_marked_and_the_dummy_goes() {
    let sentence = ENGLISH.realize_deep(&[official()]).unwrap().remove(0);
    // A deep tree does not say which preposition it had.
    let texts = ["on", "in", "at"].map(|preposition| format!("The owls will sit {preposition} a roof."));
    assert!(texts.iter().any(|text| text == sentence.text()), "{sentence}");
    let mut own: Vec<_> = sentence.words().iter().filter(|word| !word.added).map(|word| word.lemma.as_str()).collect();
    own.sort_unstable();
    assert_eq!(own, ["owl", "roof", "sit"]);
}

#[test]
fn a_model_without_the_stage_says_how_to_train_one() {
    let error = Realizer::pretrained("fi").unwrap().realize_deep(&[official()]).unwrap_err();
    assert!(matches!(error, Error::NoExpander) && error.to_string().contains("train --deep"));
}

#[test]
fn the_stage_is_learned_from_a_conversion_or_an_official_file_and_joins_a_model_of_either_format() {
    let mut settings = Settings::default();
    (settings.deep, settings.epochs) = (true, Some(30));
    let say = |model: &Model| {
        let realizer = Realizer::new(model).unwrap().with_style(Style::Corpus);
        realizer.realize_deep(&[official()]).unwrap().remove(0)
    };
    let model = Trainer::new(settings.clone()).train(&treebank(), &treebank()).unwrap();
    assert_eq!(say(&model).text(), "The owls will sit on a roof .");

    let mut deep_track = DeepTrack::default();
    deep_track.read(input(&T2.repeat(12))).unwrap();
    let trainer = Trainer::new(settings).with_deep_track(deep_track);
    let old = Model::from_bytes(&include_bytes!("../data/format-1.binlin")[..]).unwrap();
    let saved = trainer.add_expander(&old, &treebank(), &treebank()).unwrap().as_bytes().to_vec();
    assert_eq!(say(&Model::from_bytes(saved).unwrap()).words().len(), 8);

    let error = trainer.add_expander(&old, &treebank()[..5], &treebank()).unwrap_err();
    assert!(matches!(error, Error::NotParallel { sentence: 6 }), "{error}");
}

#[test]
fn an_expander_of_the_callers_may_not_lose_a_word() {
    struct RootOnly;

    impl Expander for RootOnly {
        fn expand(&self, trees: &[Tree]) -> Result<Vec<Expansion>, StageError> {
            let root = |tree: &Tree| {
                Ok(Expansion::new(Tree::new(vec![tree.word(tree.root()).clone()])?, vec![Some(tree.root())]))
            };
            trees.iter().map(root).collect()
        }
    }

    let realizer = ENGLISH.clone().with_expander(RootOnly);
    assert!(matches!(realizer.realize_deep(&[official()]), Err(Error::Stage { stage: "expander", .. })));
    assert_eq!(realizer.realize_deep(&[binlin::build::noun("owl").build().unwrap()]).unwrap()[0].text(), "Owl");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_word_of_any_tree_appears_once_whatever_their_order((tree, order) in shuffled(tree(20, 6))) {
        let sentences = ENGLISH.realize_deep(&[tree.clone(), tree.reordered(&order).unwrap()]).unwrap();
        prop_assert_eq!(sentences[0].text(), sentences[1].text());
        let mut ours: Vec<_> = sentences[0].words().iter().filter(|word| !word.added).map(|word| &word.lemma).collect();
        let mut given: Vec<_> = tree.words().iter().map(|word| &word.lemma).collect();
        ours.sort();
        given.sort();
        prop_assert_eq!(ours, given);
    }
}
