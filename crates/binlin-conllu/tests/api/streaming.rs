//! Pipes, compression and the limits.

use std::io::{self, Read, Write};

use binlin_conllu::{Error, ErrorKind, Input, Reader, TreeReader, read_gold, validate};
use binlin_core::limits::{MAX_CHILDREN, MAX_LINE_BYTES, MAX_WORDS};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::fixtures::*;

/// Gives one byte at a time, and fails where a real pipe would wait.
struct Pipe(std::vec::IntoIter<u8>);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer[0] = self.0.next().ok_or_else(|| io::Error::other("would wait"))?;
        Ok(1)
    }
}

/// Repeats a text for ever.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn sentence_with_heads(words: usize, head: impl Fn(usize) -> usize) -> String {
    (1..=words).map(|id| format!("{id}\ta\ta\tX\t_\t_\t{}\tdep\t_\t_\n", head(id))).collect()
}

#[test]
fn a_tree_arrives_without_waiting_for_more_and_a_failure_ends_the_input() {
    let utf16 = owls().replace("Owls", "🦉").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json = "\u{feff}[{\"lemma\": \"hoot\", \"upos\": \"VERB\"}".into();
    for bytes in [owls().into_bytes(), gzip(&owls()), utf16, json] {
        let read: Vec<_> = TreeReader::new(Input::new("pipe", Pipe(bytes.into_iter())).unwrap()).unwrap().collect();
        assert!(matches!(&read[..], [Ok(_), Err(error)] if error.kind() == ErrorKind::Io), "{read:?}");
    }
}

#[test]
fn gzip_may_have_several_members_but_not_be_cut_short() {
    let compressed = gzip(&owls());
    assert_eq!(rewritten(compressed.repeat(2)).0, owls().repeat(2));
    let error = read_gold(input(&compressed[..compressed.len() - 4])).unwrap_err();
    assert!(error.message().contains("cut short"), "{error}");
}

#[test]
fn endless_input_is_refused_at_once() {
    for text in ["x", "2-3\ta\t_\t_\t_\t_\t_\t_\t_\t_\n", &format!("#{}\n", "x".repeat(1 << 19))] {
        let endless = Endless(text.as_bytes().to_vec().into_iter().cycle());
        let first = Reader::new(Input::new("endless", endless).unwrap()).next().unwrap();
        assert_eq!(first.unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn limits_are_exact_and_named() {
    let with_comment = |bytes: usize| "#".repeat(bytes) + "\n" + &owls() + &owls();
    assert_eq!(outcomes(with_comment(MAX_LINE_BYTES)), ["hoot", "hoot"]);
    assert_refused(with_comment(MAX_LINE_BYTES + 1), 1, "1 MiB");
    assert_eq!(outcomes(with_comment(3 * MAX_LINE_BYTES) + "?"), ["line 1", "hoot", "line 8"]);
    assert_eq!(tree(&sentence_with_heads(MAX_WORDS, |id| id - 1)).len(), MAX_WORDS);
    assert_refused(sentence_with_heads(2 * MAX_WORDS, |id| id - 1), MAX_WORDS + 1, "10000 words");
    assert_refused(sentence_with_heads(MAX_CHILDREN + 2, |id| usize::from(id > 1)), 1, "1001 children");
}

#[test]
fn damage_to_any_byte_gives_results_or_located_errors() {
    let plus = conllu(&["# global.columns = ID FORM LEMMA UPOS FEATS HEAD DEPREL", "1 é é X lin=+1 0 root"]);
    let treebank = conllu(&["# text = é", "1-2 é _ _ _ _ _ _ _ _"]).trim_end().to_owned() + "\n" + &owls();
    let json = "[{\"lemma\": \"é\", \"upos\": \"X\",\n\"children\": []}]\n{\"tree\": {}}".to_owned();
    for text in [plus, treebank, json] {
        for (index, &byte) in
            (0..text.len()).flat_map(|index| b"\t\n\r 019-.#_\"\\{}[],\xff".iter().map(move |byte| (index, byte)))
        {
            let mut damaged = text.clone().into_bytes();
            damaged[index] = byte;
            let mut errors = validate(input(&damaged));
            errors.extend(trees(&damaged).into_iter().filter_map(Result::err));
            errors.extend(read_gold(input(&damaged)).err());
            assert!(errors.iter().all(|error| error.file() == Some("test") && error.line().is_some()), "{errors:?}");
        }
    }
}

#[test]
fn readers_and_errors_can_cross_threads() {
    let mut reader = TreeReader::new(Input::from_text("test", "?")).unwrap();
    let error: Error = std::thread::spawn(move || reader.next().unwrap().unwrap_err()).join().unwrap();
    let shared: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(shared.to_string().ends_with("\n    ?"));
}
