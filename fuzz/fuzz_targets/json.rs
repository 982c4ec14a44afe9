//! JSON as trees and as a lexicon, and written back.
#![no_main]

use binlin_conllu::read_lexicon;
use binlin_core::{Entry, Tree};
use binlin_fuzz::{check_error, input, trees};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = trees(bytes);
    // CoNLL-U allows features and depths that JSON does not.
    if matches!(bytes.first(), Some(b'{' | b'[')) && bytes.get(1) != Some(&0) {
        for tree in &read {
            let written = serde_json::to_vec(tree).expect("a tree that was read can be written");
            let again = trees(&written);
            assert_eq!(again.iter().map(Tree::fingerprint).collect::<Vec<_>>(), [tree.fingerprint()]);
        }
    }

    if let Some(Err(error)) = input(bytes).map(read_lexicon) {
        check_error(&error);
    }
    if let Ok(entry) = serde_json::from_slice::<Entry>(bytes) {
        let written = serde_json::to_vec(&entry).expect("an entry can be written");
        assert_eq!(serde_json::from_slice::<Entry>(&written).ok(), Some(entry));
    }
});
