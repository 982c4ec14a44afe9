//! Pipes, compression and damage.

use std::io::{self, Read};

use binlin_conllu::{Error, ErrorKind, Input, TreeReader, read_gold, validate};

use crate::fixtures::*;

/// Gives one byte at a time, and fails where a real pipe would wait.
struct Pipe(std::vec::IntoIter<u8>);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer[0] = self.0.next().ok_or_else(|| io::Error::other("would wait"))?;
        Ok(1)
    }
}

#[test]
fn a_tree_arrives_without_waiting_for_more_and_a_failure_ends_the_input() {
    let utf16 = format!("\u{feff}{}", owls().replace("Owls", "🦉")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json = "\u{feff}[{\"lemma\": \"hoot\", \"upos\": \"VERB\"}".into();
    for bytes in [owls().into_bytes(), gzip(owls()), utf16, json] {
        let read: Vec<_> = TreeReader::new(Input::new("pipe", Pipe(bytes.into_iter())).unwrap()).unwrap().collect();
        assert!(matches!(&read[..], [Ok(_), Err(error)] if error.kind() == ErrorKind::Io), "{read:?}");
    }
}

#[test]
fn gzip_may_have_several_members_but_not_be_cut_short() {
    let compressed = gzip(owls());
    assert_eq!(rewritten(compressed.repeat(2)).0, owls().repeat(2));
    let error = read_gold(input(&compressed[..compressed.len() - 4])).unwrap_err();
    assert!(error.message().contains("cut short"), "{error}");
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
