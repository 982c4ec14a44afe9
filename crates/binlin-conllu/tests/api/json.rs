use binlin_conllu::{ErrorKind, TreeReader, read_lexicon};
use binlin_core::limits::MAX_JSON_DEPTH;
use binlin_core::{Sound, Word};

use crate::fixtures::*;

const OWL: &str = r#"{"lemma": "owl", "upos": "NOUN"}"#;

fn nested(levels: usize) -> String {
    let opening = r#"{"lemma": "a", "upos": "X", "deprel": "dep", "feats": {"A": "B"}, "children": ["#;
    opening.repeat(levels) + &"]}".repeat(levels)
}

#[test]
fn lists_lines_and_pretty_trees_are_read_alike() {
    let pretty = "{\n\"upos\": \"NOUN\",\n\"lemma\": \"owl\"\n}";
    let record = format!(r#"{{"note": "}}\"]", "tree": {OWL}}}"#);
    for text in [format!("[{OWL},{OWL}]"), format!("\u{feff} {OWL}\r\n\r\n{record}"), format!("{pretty}{pretty}")] {
        assert_eq!(outcomes(&text), ["owl", "owl"], "{text}");
    }
    assert!(trees("[ ]\n").is_empty());

    let mut reader = TreeReader::new(input(format!("\n[\n{pretty},\n{pretty}]"))).unwrap();
    assert_eq!(std::iter::from_fn(|| reader.next().map(|_| reader.line())).collect::<Vec<_>>(), [3, 7]);
}

#[test]
fn errors_give_the_line_in_the_file() {
    assert_refused(format!("{OWL}\n{{\n\"lemma\": \"a\",\n\"pos\": \"X\"\n}}"), 4, "unknown field `pos`");
    assert_refused(format!("{OWL}\n{{\"tree\": {{\"lemma\": \"a\"}}}}"), 2, "missing field `upos`");
    assert_refused(b"{\n\"lemma\": \"caf\xe9\"}", 2, "not valid UTF-8");
    assert_refused(format!("[{OWL},\n"), 1, "end it with `]`");
}

#[test]
fn reading_goes_on_after_a_bad_line() {
    for bad in ["{}", "{,}", "null", "}", r#"{"lemma": "a"#, r#"{"lemma": "a","#, r#"{"children": ["#, r#"{"lemma":"#] {
        assert_eq!(outcomes(format!("{OWL}\n{bad}\n{OWL}\n{OWL}\n")), ["owl", "line 2", "owl", "owl"], "{bad}");
    }
    assert_eq!(outcomes(format!("[7, {{}},\n{OWL}]")), ["line 1", "line 1", "owl"]);
    assert_eq!(outcomes(format!("{{\n  \"lemma\": \"a,\n  \"upos\": \"X\"\n}}\n{OWL}")), ["line 2", "owl"]);
}

#[test]
fn nesting_over_the_limit_is_refused_by_name() {
    assert_eq!(outcomes(format!(r#"{{"tree": {}}}"#, nested(MAX_JSON_DEPTH))), ["a"]);
    for levels in [MAX_JSON_DEPTH + 1, 20_000] {
        let read = trees(format!("[{}, {OWL}]", nested(levels)));
        let error = read[0].as_ref().unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains("60 levels"), "{error}");
        assert!(matches!(read[1..], [Ok(_)]));
    }
}

#[test]
fn the_line_limit_applies_to_each_tree() {
    let long = |bytes: usize| OWL.replace("owl", &"o".repeat(bytes));
    assert!(matches!(trees(format!("[{0},{0}]", long(600_000)))[..], [Ok(_), Ok(_)]));
    assert_refused(format!("{OWL}\n{}\n{OWL}", long(1 << 20)), 2, "1 MiB");
}

#[test]
fn a_lexicon_is_a_list_or_one_entry_a_line() {
    let entry = r#"{"lemma": "hour", "sound": "vowel"}"#;
    let lexicon = read_lexicon(input(format!("[{entry}]"))).unwrap();
    assert_eq!(lexicon.sound(&Word::new("hour", "NOUN")), Some(Sound::Vowel));
    assert_eq!(read_lexicon(input(entry)).unwrap(), lexicon);
    assert_eq!(read_lexicon(input(format!("{entry}\n{{}}"))).unwrap_err().line(), Some(2));
}
