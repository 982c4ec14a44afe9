//! What the reader targets share.

use std::io::{self, Cursor, Read};

use binlin_conllu::{Error, Input, TreeReader};
use binlin_core::Tree;

const NAME: &str = "fuzz";

/// `None` if the bytes begin as gzip but are not.
pub fn input(bytes: &[u8]) -> Option<Input> {
    Input::new(NAME, Cursor::new(bytes.to_vec())).ok()
}

/// Every error names its file and line, and holds nothing that a terminal would obey.
pub fn check_error(error: &Error) {
    assert!(error.file() == Some(NAME) && error.line().is_some(), "no place: {error}");
    assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\t' && c != '\n'), "{error:?}");
}

/// The good trees. The outcome must not depend on how a pipe cuts the bytes.
pub fn trees(bytes: &[u8]) -> Vec<Tree> {
    let read = |input: Option<Input>| -> Vec<_> {
        input.and_then(|input| TreeReader::new(input).ok()).into_iter().flatten().collect()
    };
    let whole = read(input(bytes));
    // Damaged gzip fails sooner or later, by the size of the reads.
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        assert_eq!(whole, read(Input::new(NAME, Trickle(Cursor::new(bytes.to_vec()))).ok()));
    }
    whole.into_iter().filter_map(|tree| tree.inspect_err(check_error).ok()).collect()
}

struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.0.position() as usize % 7);
        self.0.read(&mut buffer[..most])
    }
}
