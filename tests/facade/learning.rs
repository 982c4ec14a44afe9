//! Each model learns a made-up language, and does the same after saving and loading.

use binlin::build::{adjective, noun};
use binlin::eval::Report;
use binlin::train::{Settings, Size, Trainer};
use binlin::values::Gender;
use binlin::{Condition, Detail, Entry, InflectorKind, Lexicon, Model, OrdererKind, Realizer, Source};

use crate::toy;

fn settings(orderer: OrdererKind, inflector: InflectorKind, epochs: usize) -> Settings {
    let mut settings = Settings::default();
    (settings.orderer, settings.inflector, settings.epochs) = (orderer, inflector, Some(epochs));
    settings
}

fn train(settings: Settings) -> Model {
    Trainer::new(settings).train(&toy::treebank("train", 300), &toy::treebank("dev", 20)).unwrap()
}

fn report_after_reload(model: &Model, condition: Condition) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("toy.binlin");
    model.save(&path).unwrap();
    let test = toy::treebank("test", 60);
    let [before, after] = [Realizer::new(model), Realizer::open(&path)]
        .map(|realizer| realizer.unwrap().evaluate(&test, condition).unwrap());
    assert_eq!(serde_json::to_value(&before).unwrap(), serde_json::to_value(&after).unwrap());
    after
}

fn sentences_in_order(orderer: OrdererKind) -> f64 {
    report_after_reload(&train(settings(orderer, InflectorKind::Lemma, 10)), Condition::default()).lemmas.exact
}

fn word_accuracy(inflector: InflectorKind) -> f64 {
    report_after_reload(&train(settings(OrdererKind::Random, inflector, 40)), Condition::default()).forms
}

macro_rules! scores {
    ($($name:ident: $score:expr => $range:expr,)+) => {$(
        #[test]
        fn $name() {
            let score = $score;
            assert!(($range).contains(&score), "{score}");
        }
    )+};
}

scores! {
    the_tree_orderer_learns: sentences_in_order(OrdererKind::Tree) => 98.0..,
    synmlp_learns: sentences_in_order(OrdererKind::SynMlp) => 98.0..,
    ax_system_2_learns: sentences_in_order(OrdererKind::AxPairwise) => 98.0..,
    ax_system_1_learns: sentences_in_order(OrdererKind::AxSeq2Seq) => 95.0..,
    the_random_orderer_does_not: sentences_in_order(OrdererKind::Random) => ..25.0,
    the_hybrid_inflector_learns: word_accuracy(InflectorKind::Hybrid) => 99.0..,
    the_rules_are_learned: word_accuracy(InflectorKind::Rules) => 99.0..,
    the_perceptron_learns: word_accuracy(InflectorKind::Mlp) => 90.0..,
    soft_attention_learns: word_accuracy(InflectorKind::Soft) => 95.0..,
    hard_attention_learns: word_accuracy(InflectorKind::Hard) => 98.0..,
    the_majority_form_is_right_about_half_the_time: word_accuracy(InflectorKind::Major) => 40.0..65.0,
    so_is_the_lemma: word_accuracy(InflectorKind::Lemma) => 40.0..60.0,
}

#[test]
fn completion_learns_agreement() {
    let model = train(settings(OrdererKind::Random, InflectorKind::Hybrid, 12));
    assert!(report_after_reload(&model, Condition::new(Detail::Sparse, false)).forms > 98.0);
}

#[test]
fn gender_comes_from_the_treebank_or_the_ending_or_the_lexicon() {
    let phrase = |(stem, (ending, gender)): (&str, (&str, &str))| {
        format!(
            "1 {stem}{ending} {stem}{ending} NOUN _ Gender={gender} 0 root _ _\n2 bel{ending} bel ADJ _ Gender={gender} 1 amod _ _\n\n"
        )
    };
    let nouns = ["mar", "tor", "lir", "cur", "ver", "sar"]
        .into_iter()
        .flat_map(|stem| [(stem, ("a", "Fem")), (stem, ("o", "Masc"))]);
    let treebank = toy::parse(&nouns.map(phrase).collect::<String>().repeat(10));
    let model = Trainer::new(settings(OrdererKind::SynMlp, InflectorKind::Hybrid, 30))
        .train(&treebank, &treebank[..12])
        .unwrap();
    let realizer =
        Realizer::new(&model).unwrap().with_lexicon(Lexicon::from_iter([Entry::new("pira").gender(Gender::Masc)]));
    for (lemma, expected) in
        [("mara", "mara bela"), ("zura", "zura bela"), ("zuro", "zuro belo"), ("pira", "pira belo")]
    {
        assert_eq!(
            realizer.realize(&noun(lemma).adjective(adjective("bel")).build().unwrap()).unwrap().text(),
            expected
        );
    }
}

#[test]
fn the_papers_sizes_train_and_load() {
    for inflector in [InflectorKind::Mlp, InflectorKind::Soft, InflectorKind::Hard] {
        let small = settings(OrdererKind::SynMlp, inflector, 1);
        let mut paper = small.clone();
        paper.size = Size::Paper;
        let data = toy::treebank("train", 40);
        let [small, paper] = [small, paper].map(|settings| Trainer::new(settings).train(&data, &data[..5]).unwrap());
        assert!(paper.as_bytes().len() > small.as_bytes().len());
        assert_eq!(report_after_reload(&paper, Condition::default()).sentences, 60);
    }
}

#[test]
fn hard_attention_copies_unknown_letters_and_overlong_lemmas() {
    let realizer = Realizer::new(&train(settings(OrdererKind::Random, InflectorKind::Hard, 40))).unwrap();
    assert!(realizer.inflect("maЖni", "NOUN", "Number=Sing").unwrap().text.starts_with("maЖ"));
    assert_eq!(realizer.inflect(&"ma".repeat(16), "NOUN", "Number=Plur").unwrap().text, "ma".repeat(16));
}

#[test]
fn a_letter_that_only_outliers_made_common_is_left_out() {
    let word = |lemma: &str, form: &str| format!("1 {form} {lemma} NOUN _ _ 0 root _ _\n\n");
    let treebank = toy::parse(
        &[word("ma", "maq"), word(&"q".repeat(40), "ma"), word("ma", "ma").repeat(5), word("am", "amq")].concat(),
    );
    let model =
        Trainer::new(settings(OrdererKind::Random, InflectorKind::Hard, 20)).train(&treebank, &treebank).unwrap();
    assert_eq!(Realizer::new(&model).unwrap().inflect("ma", "NOUN", "").unwrap().text, "ma");
}

#[test]
fn rules_can_be_read_and_apply_to_new_lemmas() {
    let model = train(settings(OrdererKind::Random, InflectorKind::Rules, 1));
    assert!(model.inflection_rules().unwrap().unwrap().contains("-> *ko"));
    let form = Realizer::new(&model).unwrap().inflect("zazu", "NOUN", "Number=Plur").unwrap();
    assert_eq!((form.text.as_str(), form.source), ("zazuko", Source::Guessed));
}

#[test]
fn system_1_refuses_a_sentence_past_400_words() {
    let realizer = Realizer::new(&train(settings(OrdererKind::AxSeq2Seq, InflectorKind::Lemma, 1))).unwrap();
    let tree = |words| (1..words).fold(noun("mama"), |head, _| head.adjective(adjective("nipi"))).build().unwrap();
    assert_eq!(realizer.realize(&tree(400)).unwrap().words().len(), 400);
    assert!(realizer.realize(&tree(401)).unwrap_err().to_string().contains("at most 400"));
}
