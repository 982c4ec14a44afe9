//! CoNLL-U as sentences, trees, training data and references, and written back.
#![no_main]

use binlin_conllu::{Input, Reader, Sentence, read_gold, read_references, validate};
use binlin_core::Reference;
use binlin_fuzz::{check_error, input, trees};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
});

fn check(bytes: &[u8]) -> Option<()> {
    let outcomes: Vec<_> = Reader::new(input(bytes)?).collect();
    let sentences: Vec<_> =
        outcomes.iter().filter_map(|outcome| outcome.as_ref().inspect_err(|e| check_error(e)).ok()).collect();
    let written: String = sentences.iter().map(ToString::to_string).collect();
    if sentences.len() == outcomes.len() {
        let again: Vec<_> = Reader::new(Input::from_text("written", &written)).collect();
        assert_eq!(again, outcomes, "what was written reads back differently");
    }

    let faults = validate(input(bytes)?);
    faults.iter().for_each(check_error);
    if faults.is_empty() && !bytes.starts_with(&[0x1f, 0x8b]) {
        assert_eq!(written.as_bytes(), bytes, "a valid file is not kept byte for byte");
    }

    for tree in trees(bytes) {
        let sentence = Sentence::from_tree(&tree);
        assert_eq!(sentence.word_count(), tree.len());
        let again = Reader::new(Input::from_text("written", &sentence.to_string())).next();
        assert_eq!(again, Some(Ok(sentence)));
    }

    match read_gold(input(bytes)?) {
        Ok((treebank, _)) => treebank.iter().for_each(|gold| assert_eq!(gold.forms().len(), gold.tree().len())),
        Err(error) => check_error(&error),
    }
    let kind = Reference::ALL[bytes.len() % Reference::ALL.len()];
    read_references(input(bytes)?, kind).inspect_err(check_error).ok().map(drop)
}
