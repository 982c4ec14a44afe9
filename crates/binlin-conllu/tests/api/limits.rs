//! Input that is too large is refused by name, without being read to its end.

use std::io::{self, Cursor, Read};

use binlin_conllu::{Error, ErrorKind, Input, TreeReader, read_gold, read_lexicon, read_references, validate};
use binlin_core::Reference;
use binlin_core::limits::{MAX_CHILDREN, MAX_LINE_BYTES, MAX_WORDS};

use crate::fixtures::*;

/// Repeats its bytes for ever.
struct Endless(Cursor<Vec<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
        self.0.read(buffer)
    }
}

type Encoding = fn(&str) -> Vec<u8>;

const PLAIN: Encoding = |text| text.into();
const GZIP: Encoding = |text| gzip(text);
const GZIPPED_UTF16: Encoding =
    |text| gzip(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());

fn endless(start: &str, repeated: &str, encode: Encoding) -> Input {
    let block = encode(&repeated.repeat(1 + (1 << 16) / repeated.len()));
    Input::new("endless", Cursor::new(encode(start)).chain(Endless(Cursor::new(block)))).unwrap()
}

fn first_error(input: Input) -> Error {
    TreeReader::new(input).and_then(|mut reader| reader.next().unwrap()).unwrap_err()
}

#[track_caller]
fn assert_over(error: &Error, limit: &str) {
    assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
}

fn sentence_with_heads(words: usize, head: impl Fn(usize) -> usize) -> String {
    (1..=words).map(|id| format!("{id}\ta\ta\tX\t_\t_\t{}\tdep\t_\t_\n", head(id))).collect()
}

#[test]
fn every_reader_refuses_an_endless_line() {
    for (filler, encoding) in [("x", PLAIN), ("x", GZIP), ("x", GZIPPED_UTF16), (" ", GZIP)] {
        let line = || endless("", filler, encoding);
        assert_over(&first_error(line()), "1 MiB");
        assert_over(&read_gold(line()).unwrap_err(), "1 MiB");
        assert_over(&read_references(line(), Reference::Text).unwrap_err(), "1 MiB");
        assert_over(&read_lexicon(line()).unwrap_err(), "1 MiB");
        assert_over(&line().lines().unwrap_err(), "1 MiB");
        assert_over(validate(line()).last().unwrap(), "1 MiB");
    }
}

#[test]
fn an_endless_sentence_is_refused() {
    let comment = format!("#{}\n", "x".repeat(1 << 16));
    let columns = format!("# global.columns = ID{}\n", " A".repeat(100));
    for (repeated, limit) in [
        ("#\n", "30000 comments"),
        (&columns, "100 columns"),
        ("2-3\ta\t_\t_\t_\t_\t_\t_\t_\t_\n", "30000 rows"),
        (&comment, "16 MiB"),
    ] {
        assert_over(&first_error(endless("", repeated, GZIP)), limit);
        assert_over(validate(endless("", repeated, GZIP)).last().unwrap(), limit);
    }
    assert_over(&first_error(endless(owls().trim_end(), &format!("\n{}", comment.trim_end()), PLAIN)), "16 MiB");
}

#[test]
fn an_endless_json_value_is_refused() {
    for (start, repeated, limit) in [
        ("{\"lemma\": \"", "x", "1 MiB"),
        ("[", ",", "1 MiB"),
        ("", "[", "60 levels"),
        ("", "{\"children\": [\n", "60 levels"),
        ("{\"children\": [\n", " {\"lemma\": \"a\"},\n", "16 MiB"),
    ] {
        assert_over(&first_error(endless(start, repeated, GZIP)), limit);
    }
}

#[test]
fn json_has_the_limits_on_words_and_children() {
    let word = |children: &[String]| {
        format!("{{\"lemma\": \"a\", \"upos\": \"X\", \"deprel\": \"dep\", \"children\": [\n{}]}}", children.join(", "))
    };
    let fan = |children| word(&vec![word(&[]); children]);
    assert_eq!(outcomes(word(&vec![fan(100); 99])), ["a"]);
    assert_refused(word(&vec![fan(99); 100]), 1, "10001 words");
    assert_refused(word(&[fan(MAX_CHILDREN + 1)]), 2, "1001 children");
}

#[test]
fn very_many_features_are_read_or_refused() {
    let column = (0..50_000).map(|name| format!("F{name}=a")).collect::<Vec<_>>().join("|");
    let json = |feats: &str| format!(r#"{{"lemma": "a", "upos": "X", "feats": {feats}}}"#);
    assert_eq!(outcomes(json(&format!("{column:?}"))), ["a"]);
    assert_refused(json(&format!("{{{}\"A\": 1}}", "\"A\": 1,\n".repeat(1_000))), 1_001, "1000 features");
}

#[test]
fn limits_are_exact_and_named() {
    let with_comment = |bytes: usize| "#".repeat(bytes) + "\n" + &owls() + &owls();
    assert_eq!(outcomes(with_comment(MAX_LINE_BYTES)), ["hoot", "hoot"]);
    assert_refused(with_comment(MAX_LINE_BYTES + 1), 1, "1 MiB");
    assert_eq!(outcomes(with_comment(3 * MAX_LINE_BYTES) + "?"), ["line 1", "hoot", "line 8"]);
    assert_eq!(tree(&sentence_with_heads(MAX_WORDS, |id| id - 1)).len(), MAX_WORDS);
    assert_refused(sentence_with_heads(2 * MAX_WORDS, |id| id - 1), MAX_WORDS + 1, "10000 words");
    assert_over(&validate(input(sentence_with_heads(4 * MAX_WORDS, |id| id - 1)))[0], "10000 words");
    assert_refused(sentence_with_heads(MAX_CHILDREN + 2, |id| usize::from(id > 1)), 1, "1001 children");
}
