use std::io::{Cursor, Write};

use binlin_conllu::{Error, Input, Reader, Sentence, TreeReader, WarningKind};
use binlin_core::{GoldSentence, Tree};
use flate2::Compression;
use flate2::write::GzEncoder;

/// Turns spaces into tabs, except in comments, and `~` into a space.
pub fn conllu(lines: &[&str]) -> String {
    let tabbed = |line: &&str| if line.starts_with('#') { line.to_string() } else { line.replace(' ', "\t") };
    lines.iter().map(|line| tabbed(line).replace('~', " ") + "\n").collect::<String>() + "\n"
}

pub fn owls() -> String {
    conllu(&["1 Owls owl NOUN NNS Number=Plur 2 nsubj _ _", "2 hoot hoot VERB _ _ 0 root _ _"])
}

pub fn input(bytes: impl AsRef<[u8]>) -> Input {
    Input::new("test", Cursor::new(bytes.as_ref().to_vec())).unwrap()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn sentence(text: &str) -> Sentence {
    Reader::new(input(text)).next().unwrap().unwrap()
}

pub fn tree(text: &str) -> Tree {
    sentence(text).to_tree().unwrap()
}

pub fn gold(text: &str) -> GoldSentence {
    sentence(text).to_gold().unwrap()
}

pub fn trees(bytes: impl AsRef<[u8]>) -> Vec<Result<Tree, Error>> {
    TreeReader::new(input(bytes)).unwrap().collect()
}

/// The lemma of each root, or the line of each error.
pub fn outcomes(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |outcome: Result<Tree, Error>| match outcome {
        Ok(tree) => tree.word(tree.root()).lemma.clone(),
        Err(error) => format!("line {}", error.line().unwrap()),
    };
    trees(bytes).into_iter().map(describe).collect()
}

/// The text as it is written back, and the warnings with their lines.
pub fn rewritten(bytes: impl AsRef<[u8]>) -> (String, Vec<(WarningKind, usize)>) {
    let mut reader = Reader::new(input(bytes));
    let text = reader.by_ref().map(|sentence| sentence.unwrap().to_string()).collect();
    (text, reader.take_warnings().iter().map(|warning| (warning.kind(), warning.line())).collect())
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, line: usize, cause: &str) {
    let errors: Vec<_> = trees(bytes).into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
    assert_eq!(errors.len(), 1, "{errors:?}");
    assert!(errors[0].starts_with(&format!("test:{line}: ")) && errors[0].contains(cause), "{}", errors[0]);
}

pub fn lemmas(tree: &Tree) -> Vec<&str> {
    tree.words().iter().map(|word| word.lemma.as_str()).collect()
}
