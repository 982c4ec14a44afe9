//! Plans and deep trees, beside ordinary trees.

use crate::{Folder, TREE};

const PLAN: &str = r#"{"verb": "pay", "tense": "future", "negated": true, "subject": {"person": 1, "id": "me"}}"#;

#[test]
fn plans_and_trees_mix_and_a_bad_plan_costs_one_line() {
    let folder = Folder::new();
    folder.write("in", &format!("{PLAN}\n{{\"verbb\": \"go\"}}\n{TREE}\n{{\"note\": 1, \"plan\": {PLAN}}}\n"));
    let (code, out, err) = folder.run("realize in --lang en --keep-going --contractions");
    assert_eq!((code, out.as_str()), (1, "I won't pay.\n\nTwo cats\nI won't pay.\n"));
    assert!(err.contains("in:2: at `verbb` in the plan, the key is unknown; did you mean `verb`?"), "{err}");
}

#[test]
fn a_plan_has_its_phrases_in_json_and_its_tree_can_be_realized() {
    let folder = Folder::new();
    folder.write("in", PLAN);
    assert_eq!(folder.json("realize in --lang en --format json")["phrases"][0]["span"]["end"], 1);
    folder.write("tree", &folder.ok("realize in --lang en --format tree"));
    assert_eq!(folder.ok("realize tree --lang en --strict"), "I will not pay.\n");
}

#[test]
fn a_paragraph_is_valid_conllu() {
    let folder = Folder::new();
    folder.write("in", &format!("{{\"sentences\": [{PLAN}, {PLAN}]}}"));
    folder.write("out", &folder.ok("realize in --lang en --format conllu --contractions"));
    assert!(folder.read("out").contains("# sent_id = 1-2\n# text = I won't pay.\n"));
    folder.ok("validate out");
}

#[test]
fn each_years_submission_has_its_own_format() {
    let folder = Folder::new();
    folder.write("in", PLAN);
    let write = |format| folder.ok(&format!("realize in --lang en --contractions --format {format}"));
    assert_eq!([write("sr"), write("sr18")], ["# sent_id = 1\n# text = I won't pay.\n\n"; 2]);
    assert_eq!(write("sr19"), "#sent_id = 1\n#text = I wo n't pay .\n\n");
}

#[test]
fn deep_input_is_made_recognised_and_scored() {
    let folder = Folder::new();
    folder.ok("scramble gold --deep -o deep");
    assert!(folder.read("deep").contains("\tA1\t") && !folder.read("deep").contains("PUNCT"));
    let (code, out, err) = folder.run("realize deep --lang en");
    assert_eq!((code, out, err.as_str()), (0, "She reads books.\n".repeat(8), ""));

    folder.ok("train gold --dev gold --epochs 2 --out shallow");
    let (code, _, err) = folder.run("realize deep --model shallow");
    assert!(code == 1 && err.contains("deep:1") && err.contains("binlin train --deep"), "{err}");
    folder.ok("train gold --dev gold --epochs 20 --deep --from shallow --out both");
    assert!(folder.json("evaluate gold --deep --model both --json")["tokens"]["bleu"].as_f64() > Some(0.0));
}
