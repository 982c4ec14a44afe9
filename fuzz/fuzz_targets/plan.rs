//! JSON as a plan, lowered in each language.
#![no_main]

use std::sync::LazyLock;

use binlin_grammar::Grammar;
use binlin_plan::{Lowering, Plan};

const LANGUAGES: [&str; 11] = ["ar", "cs", "de", "en", "es", "fi", "fr", "it", "nl", "pt", "ru"];
static GRAMMARS: LazyLock<[Grammar; 11]> = LazyLock::new(|| LANGUAGES.map(Grammar::built_in));

libfuzzer_sys::fuzz_target!(|json: &str| {
    let plan = match json.parse::<Plan>() {
        Ok(plan) => plan,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    assert_eq!(plan.to_string().parse().as_ref(), Ok(&plan));
    let sentences = Lowering::new(&GRAMMARS[json.len() % GRAMMARS.len()]).lower(&plan);
    for sentence in sentences.into_iter().flatten() {
        assert!(sentence.phrases.iter().flat_map(|(_, words)| words).all(|&word| word < sentence.tree.len()));
    }
});
