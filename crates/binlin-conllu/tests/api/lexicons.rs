use binlin_conllu::read_lexicon;
use binlin_core::{Entry, Lexicon, Sound};

use crate::fixtures::*;

const HOUR: &str = r#"{"lemma": "hour", "upos": "NOUN", "sound": "vowel", "forms": {"Number=Plur": "hrs"}}"#;

#[test]
fn a_lexicon_is_read_however_it_was_saved() {
    let entry = Entry::new("hour").upos("NOUN").sound(Sound::Vowel).form("Number=Plur", "hrs").unwrap();
    let untidy = r#"{"Lemma": "hour ", "UPOS": "noun", "sound": "Vowel", "gender": null,
        "forms": {"NUMBER=PLUR": "hrs", "Number=Plur": "hrs", "Number=Sing": null}}"#;
    let utf16 = format!("\u{feff}[\r\n{HOUR}\r\n]\r\n\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [HOUR.into(), format!("[{HOUR}]").into_bytes(), untidy.into(), utf16] {
        assert_eq!(read_lexicon(input(bytes)).unwrap(), Lexicon::from_iter([entry.clone()]));
    }
    let sparse = read_lexicon(input(r#"{"lemma": 8, "upos": "", "forms": null}"#));
    assert_eq!(sparse.unwrap(), Lexicon::from_iter([Entry::new("8")]));
}

#[test]
fn an_entry_that_could_never_apply_or_is_ambiguous_is_refused_on_its_line() {
    let faults = [
        ("NOUN", "NOUN.", 3, "such as `NOUN`"),
        (r#""hour""#, r#""""#, 2, "non-empty"),
        (r#""hrs""#, r#""hrs", "number=plur": "hours""#, 6, "two forms"),
        ("Number=Plur", "Plur", 5, "Name=Value"),
        ("forms", "form", 5, "did you mean `forms`?"),
        ("vowel", "vocal", 4, "vowel, consonant"),
        (r#""lemma": "hour","#, "", 5, "no `lemma`"),
    ];
    for (right, wrong, line, cause) in faults {
        let entry = HOUR.replace(", ", ",\n").replace(right, &wrong.replace(", ", ",\n"));
        let error = read_lexicon(input(format!("{HOUR}\n{entry}"))).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{error}");
    }
}
