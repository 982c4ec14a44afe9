//! The model-written product sentences of `tests/data/fresh`.

use std::fs;
use std::path::Path;

use binlin::{Model, Tree};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::ALL;

pub struct Case<T> {
    pub input: T,
    /// The texts that are right.
    pub accepted: Vec<String>,
}

/// A language's cases, of every set in turn.
pub fn read(language: &str) -> Vec<Case<Tree>> {
    read_in("tests/data/fresh", "tree", language)
}

fn read_in<T: DeserializeOwned>(folder: &str, key: &str, language: &str) -> Vec<Case<T>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut sets: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    sets.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    sets.sort();
    let lines: String = sets.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let cases = lines.lines().map(|line| line.parse::<Value>().unwrap()).filter(|case| case["lang"] == language);
    let case = |case: Value| {
        let texts = std::iter::once(&case["expected"]).chain(case["also"].as_array().unwrap());
        let accepted = texts.map(|text| text.as_str().unwrap().to_owned()).collect();
        Case { input: serde_json::from_value(case[key].clone()).unwrap(), accepted }
    };
    cases.map(case).collect()
}

/// Those that come out wrong are a snapshot, so that none is lost or gained unseen.
#[test]
fn the_product_sentences_are_right_but_for_the_known_misses() {
    let mut misses = String::new();
    for (language, realizer) in Model::languages().zip(ALL.iter()) {
        let trees = read(language).into_iter().map(|case| (realizer.realize(&case.input), case.accepted));
        let plans = read_in("tests/data/fresh/plans", "plan", language).into_iter();
        for (sentence, accepted) in trees.chain(plans.map(|case| (realizer.realize_plan(&case.input), case.accepted))) {
            let text = sentence.unwrap().into_text().replace(['\u{a0}', '\u{202f}'], " ");
            if !accepted.contains(&text) {
                misses += &format!("{language}\t{}\t{text}\n", accepted[0]);
            }
        }
    }
    crate::released::assert_snapshot("misses.tsv", &misses);
}
