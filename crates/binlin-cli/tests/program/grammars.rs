//! The commands for those who write a grammar, and what tells a caller that a feature was lost.

use crate::{Folder, TREE};

const RULE: &str = "% The subject follows its verb.
rule inverted {
  pattern { V -[nsubj]-> S }
  commands { V << S }
  example \"Sleeps she\" (sleep/VERB (nsubj she/PRON))
}";

fn with_grammar(rules: &str) -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("mine")).unwrap();
    folder.write("mine/language.toml", "code = \"en\"");
    folder.write("mine/order.rules", rules);
    folder
}

#[test]
fn a_check_runs_the_examples_and_counts_the_treebanks_agreement() {
    let report = with_grammar(RULE).ok("grammar check mine gold --exceptions inverted");
    assert!(report.contains("8    0.0% ! order        inverted") && report.contains("  She reads books."), "{report}");
    assert!(report.ends_with("all 1 examples hold\n"));

    let (code, report, _) = with_grammar(&RULE.replace("Sleeps she", "She sleeps")).run("grammar check mine");
    assert!(code == 1 && report.contains("order.rules:5: expected \"She sleeps\", but got \"Sleeps she\""), "{report}");
    let (code, _, error) = with_grammar(&RULE.replace("<<", ">>")).run("realize gold --lang en --grammar mine");
    assert!(code == 1 && error.contains("order.rules:4: "), "{error}");
}

#[test]
fn an_explanation_names_the_rules_and_the_source_of_each_form() {
    let folder = with_grammar(RULE);
    let text = folder.ok("realize gold --lang en --grammar mine --explain");
    assert!(
        text.contains("books <- book Number=Plur (attested: the dictionary)") && text.contains("inverted (mine"),
        "{text}"
    );
    folder.write("input", TREE);
    assert_eq!(
        folder.json("realize input --lang en --explain --format json")["explanation"][1]["origin"],
        "the dictionary"
    );
}

#[test]
fn an_ignored_feature_is_a_warning_or_with_strict_an_error() {
    let folder = Folder::new();
    for feature in ["Tense=Fut", "Polarity=Neg"] {
        folder.write("input", &format!(r#"{{"lemma": "walk", "upos": "VERB", "feats": "{feature}"}}"#));
        let (code, output, warning) = folder.run("realize input --lang en --format json");
        assert!(
            code == 0 && warning.starts_with("warning: input:1: at `walk`") && warning.contains(feature),
            "{warning}"
        );
        assert!(output.contains(&format!(r#""ignored":[{{"word":0,"feature":"{feature}"}}]"#)), "{output}");
        let (code, output, error) = folder.run("realize input --lang en --strict");
        assert!(code == 1 && output.is_empty() && error.contains(feature), "{error}");
    }
    folder.ok("realize gold --lang en --strict");
}

#[test]
fn a_dictionary_gives_the_forms_that_the_treebank_lacks() {
    let folder = Folder::new();
    folder.write("forms", "zum\tNOUN\tNumber=Sing\tzum\nzum\tNOUN\tNumber=Plur\tza\n");
    folder.ok("train gold --dev gold --out model --epochs 1 --dictionary forms --extra gold");
    folder.write("rows", "zum\tNOUN\tNumber=Plur\nplum\tNOUN\tNumber=Plur\nbook\tNOUN\tNumber=Plur\n");
    assert_eq!(folder.ok("inflect --model model --file rows"), "za\tattested\npla\tguessed\nbooks\tattested\n");

    folder.write("forms", "zum\tNOUN\tNumber=Sing\tzum\nzum NOUN Number=Plur za\n");
    assert!(folder.run("train gold --dev gold --out model --dictionary forms").2.contains("forms:2: "));
}
