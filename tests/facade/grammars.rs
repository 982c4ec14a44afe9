//! Grammars: the built-in ones, a corrected copy, and one for a language that binlin has never heard of.

use std::fs;
use std::path::Path;

use binlin::build::{Phrase, adjective, adverb, noun, pronoun, verb};
use binlin::train::{Settings, Trainer};
use binlin::{Grammar, Model, Realizer, Search, Source, Style};

use crate::toy;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

fn prepend(path: &Path, text: &str) {
    fs::write(path, text.to_owned() + &fs::read_to_string(path).unwrap_or_default()).unwrap();
}

fn say(realizer: &Realizer, phrase: Phrase) -> String {
    realizer.realize(&phrase.build().unwrap()).unwrap().into_text()
}

/// The English model under nothing but these order rules.
fn ordered_by(rules: &str) -> Realizer {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("language.toml"), "code = \"en\"").unwrap();
    fs::write(folder.path().join("order.rules"), rules).unwrap();
    Realizer::new(&Model::pretrained("en").unwrap().with_grammar(Grammar::open(folder).unwrap())).unwrap()
}

#[test]
fn every_built_in_rule_has_a_comment_and_an_example_that_holds() {
    let failures = |language| Realizer::pretrained(language).unwrap().check_examples().unwrap();
    let failures: Vec<_> = Model::languages().flat_map(failures).map(|failure| failure.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(Model::languages().all(|language| Grammar::built_in(language).examples().unwrap().len() > 50));
}

#[test]
fn a_corrected_form_and_rule_take_effect_without_training() {
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/binlin-grammar/languages/en"), folder.path());
    let model = Model::pretrained("en").unwrap();
    let realizer = || Realizer::new(&model.clone().with_grammar(Grammar::open(&folder).unwrap())).unwrap();
    let boxes = || noun("box").plural().adjective(adjective("red"));
    assert_eq!(say(&realizer(), boxes()), "Red boxes");

    prepend(&folder.path().join("forms.tsv"), "@table\tNOUN\n@cell\tNumber=Plur\nbox\tboxen\n");
    prepend(&folder.path().join("order.rules"), "rule postposed { pattern { N -[amod]-> A } commands { N << A } }\n");
    let corrected = realizer();
    let sentence = corrected.realize(&boxes().build().unwrap()).unwrap();
    assert_eq!(sentence.text(), "Boxen red");
    let word = corrected.explain(&sentence).words.remove(0);
    assert_eq!((word.origin.as_str(), word.source), ("forms.tsv:3", Source::Attested));
    assert!(word.rules.iter().any(|(name, place)| name == "postposed" && place.ends_with("order.rules:1")));
    assert_eq!(say(&corrected.clone().with_style(Style::Corpus), boxes()), "Red boxes");
    assert!(corrected.model().as_bytes() == model.as_bytes());

    prepend(&folder.path().join("forms.tsv"), "\n\nbox boxen\n");
    assert!(Grammar::open(&folder).unwrap_err().to_string().contains("forms.tsv:3: "));
}

#[test]
fn a_language_is_added_from_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("language.toml"), "code = \"qaa\"").unwrap();
    let rule = "% A command begins with its verb.
        rule verb_first {
          pattern { V [Mood=Imp] }
          commands { V << V(*) }
          example \"mavu! niluko\" (mavu/VERB Mood=Imp (obj nilu/NOUN))
        }
        % An object precedes the subject.
        rule wrong { pattern { V -[obj]-> O } commands { O << V(nsubj) } }";
    fs::write(folder.path().join("order.rules"), rule).unwrap();
    fs::write(folder.path().join("endings.tsv"), "@table\tVERB\talways\n@cell\tMood=Imp\n0\t0\t!\n").unwrap();

    let mut settings = Settings::default();
    settings.epochs = Some(4);
    let (treebank, trainer) = (toy::treebank("train", 60), Trainer::new(settings));
    let model = trainer.with_grammar(Grammar::open(&folder).unwrap()).train(&treebank, &treebank[..10]).unwrap();
    let realizer = Realizer::new(&model).unwrap();
    assert_eq!(say(&realizer, verb("sevu").imperative().object(noun("roma"))), "sevu! romako");

    let failures = realizer.check_examples().unwrap();
    assert!(matches!(&failures[..], [only] if only.problem.contains("`wrong` has no example")), "{failures:?}");
    let agreements = realizer.check_rules(&treebank).unwrap();
    assert_eq!([0, 1].map(|rule| (agreements[rule].fired, agreements[rule].exceptions.len())), [(0, 0), (60, 60)]);
}

#[test]
fn order_rules_are_hard_but_yield_to_the_caller_and_to_earlier_rules() {
    let english = ordered_by(
        "rule object_first { pattern { V -[obj]-> O } commands { O << V(*) } }
         rule object_last { pattern { V -[obj]-> O } commands { V(*) << O } }
         rule verb_first { pattern { V -[nsubj]-> S } commands { V << S } }",
    );
    for &search in Search::ALL {
        let say = |object| say(&english.clone().with_search(search), verb("see").subject(pronoun("we")).object(object));
        assert_eq!([say(noun("Rome")), say(noun("Rome").last())], ["Rome see we", "See we Rome"]);
    }
}

#[test]
fn phrases_can_be_made_to_touch_or_to_come_second() {
    let clause = || verb("see").subject(pronoun("we")).object(noun("Rome")).adverb(adverb("today").first());
    let second = ordered_by("rule second { pattern { V [upos=VERB] } commands { second V in V } }");
    assert!(say(&second, clause()).starts_with("Today see "));
    let touching = ordered_by("rule touch { pattern { V -[advmod]-> A; V -[obj]-> O } commands { A < O } }");
    assert!(say(&touching, clause()).starts_with("Today Rome "));
}
