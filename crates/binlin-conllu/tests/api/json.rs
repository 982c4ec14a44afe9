use binlin_conllu::{ErrorKind, TreeReader};
use binlin_core::limits::MAX_JSON_DEPTH;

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
    assert_refused(
        format!("{OWL}\n{{\n\"lemma\": \"a\",\n\"pos\": \"X\"\n}}"),
        4,
        "unknown key `pos`; did you mean `upos`?",
    );
    assert_refused(format!("{OWL}\n{{\"tree\": {{\"lemma\": \"a\"}}}}"), 2, "no `upos`");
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
fn letter_case_nulls_and_numbers_are_read_as_meant() {
    let tidy = r#"{"lemma": "7", "upos": "NUM", "feats": "NumType=Card|Person=3", "children": [
        {"lemma": "owl", "upos": "NOUN", "deprel": "nmod", "side": "after"}]}"#;
    let untidy = r#"{"Lemma": 7, "UPOS": "num", "xpos": "", "id": null, "rank": null, "verbatim": null,
        "feats": {"NUMTYPE": "CARD", "person": 3, "Case": null}, "Children": [
        {"lemma": "owl", "upos": "Noun", "deprel": "NMOD", "side": "AFTER", "feats": null, "children": null}]}"#;
    assert_eq!(trees(untidy)[0].as_ref().unwrap(), trees(tidy)[0].as_ref().unwrap());
}

#[test]
fn a_fault_is_shown_on_the_line_of_its_word() {
    let tree = r#"{
      "children": [
        {"lemma": "owl", "upos": "NOUN", "deprel": "nsubj", "feats": {"Number": "Plur"}, "children": null},
        {
          "id": "second",
          "children": [{"lemma": "so", "upos": "ADV", "deprel": "advmod"}],
          "lemma": "loudly",
          "upos": "ADV", "deprel": "advcl"
        }
      ],
      "lemma": "hoot", "upos": "VERB"
    }"#;
    let faults = [
        (r#", "deprel": "advcl""#, "", 7, "word 3 (`loudly`) has no `deprel`"),
        (r#""advcl""#, r#""""#, 7, "no `deprel`"),
        (r#""advcl""#, r#""advcl", "rank": 1, "side": "before""#, 7, "contradict"),
        (r#""advcl""#, r#""advcl", "DEPREL": "obj""#, 8, "`DEPREL` is given twice"),
        (r#""lemma": "loudly","#, "", 5, "word 3 has no `lemma`"),
        (r#""so""#, r#""""#, 6, "not be blank"),
        (r#""VERB""#, "null", 11, "word 1 has no `upos`"),
        (r#""id""#, r#""chidlren""#, 5, "did you mean `children`?"),
        (r#""id""#, r#""comment""#, 5, "use one of lemma, upos"),
        (r#""Plur""#, r#""Plur", "number": "Sing""#, 3, "given twice"),
        (r#""Plur""#, "1.5", 3, "a string or a whole number"),
        ("null", OWL, 3, "a list of children"),
        (r#""second""#, "'second'", 5, "double quotes"),
    ];
    for (right, wrong, line, cause) in faults {
        let tree = tree.replace(right, wrong);
        assert_refused(format!("{OWL}\n{tree}"), line + 1, cause);
        assert_refused(format!("{{\"notes\": [{OWL}],\n\n\"tree\": {tree}}}"), line + 2, cause);
    }
}

#[test]
fn of_a_long_line_the_part_with_the_faulty_word_is_shown() {
    let good = r#"{"lemma": "a", "upos": "X", "deprel": "dep"},"#.repeat(50);
    assert_refused(OWL.replace('}', &format!(r#", "children": [{good}{{"lemma": "stray"}}]}}"#)), 1, "\"stray\"");
}

#[test]
fn what_would_be_dropped_or_guessed_is_refused() {
    assert_refused(OWL.replace('}', &format!(r#", "tree": {OWL}}}"#)), 1, "unknown key `tree`");
    assert_refused(r#"[["nsubj", "owl", "NOUN"]]"#, 1, "expected a word");
    assert_refused(format!("```json\n{OWL}\n```"), 1, "code fences");
}
