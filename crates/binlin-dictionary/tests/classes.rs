//! What a dictionary keeps, and what it makes of it.

use binlin_core::{Features, Upos};
use binlin_dictionary::{Dictionary, Paradigms};
use binlin_store::{Decoder, Encoder};

/// A made-up language. Each row is a lemma, its gender, its singular and its plurals.
const NOUNS: [&[&str]; 8] = [
    &["lama", "Fem", "lama", "lame"],
    &["tura", "Fem", "tura", "ture"],
    &["pika", "Fem", "pika", "pike"],
    &["sola", "Masc", "sola", "solai", "soli"],
    &["ben", "Masc", "ben", "beni"],
    &["rus", "Masc", "rus", "rusi"],
    &["kot_rus", "Masc", "kotsrus", "kotsrusi"],
    &["hose", "Fem", "", "hose"],
];

fn features(text: &str) -> Features {
    text.parse().unwrap()
}

fn dictionary() -> (Dictionary, Vec<u8>) {
    let mut paradigms = Paradigms::new();
    for row in NOUNS {
        for (column, form) in row[2..].iter().enumerate().filter(|(_, form)| !form.is_empty()) {
            let number = if column == 0 { "Sing" } else { "Plur" };
            paradigms.insert(row[0], Upos::Noun, features(&format!("Gender={}|Number={number}", row[1])), form);
        }
    }
    paradigms.insert("lama", Upos::Noun, features("Gender=Fem|Number=Sing|Person[psor]=1"), "lamani");
    let mut section = Encoder::new();
    section.put(&Dictionary::train(&paradigms).unwrap());
    (Decoder::new("dictionary", section.as_bytes()).get().unwrap(), section.as_bytes().to_vec())
}

#[test]
fn a_known_lemma_has_its_forms_but_is_not_stored() {
    let ((dictionary, bytes), plural) = (dictionary(), features("Number=Plur"));
    assert_eq!(dictionary.forms("Sola", &Upos::Noun, &plural), ["solai", "soli"]);
    assert_eq!(dictionary.forms("kotsrus", &Upos::Noun, &plural), ["kotsrusi"]);
    assert_eq!(dictionary.forms("mura", &Upos::Noun, &plural), [""; 0]);
    assert!(!bytes.windows(3).any(|run| run == b"tur" || run == b"rut"));
}

#[test]
fn a_lemma_has_its_gender_and_may_be_always_plural() {
    let lexical = |lemma| dictionary().0.lexical_features(lemma, &Upos::Noun).map(|features| features.to_string());
    assert_eq!(lexical("sola").unwrap(), "Gender=Masc");
    assert_eq!(lexical("hose").unwrap(), "Gender=Fem|Number=Plur");
    assert_eq!(lexical("mura"), None);
    assert_eq!(dictionary().0.guess_gender("mura"), Some(features("Gender=Fem")));
}

#[test]
fn a_missing_cell_is_guessed_and_never_taken_from_a_plainer_one() {
    let (dictionary, possessed) = (dictionary().0, features("Gender=Fem|Number=Sing|Person[psor]=1"));
    assert!(dictionary.forms("tura", &Upos::Noun, &possessed).is_empty());
    assert_eq!(dictionary.guess("tura", &Upos::Noun, &possessed).unwrap().0, "turani");
    assert_eq!(dictionary.guess("mura", &Upos::Propn, &features("Number=Plur")).unwrap().0, "mure");
    assert_eq!(dictionary.guess("mura", &Upos::Noun, &features("Number=Dual")), None);
}

#[test]
fn too_many_values_are_refused() {
    let mut paradigms = Paradigms::new();
    (0..129).for_each(|class| paradigms.insert("a", Upos::Noun, features(&format!("Class={class}")), "a"));
    assert!(Dictionary::train(&paradigms).unwrap_err().to_string().contains("NOUN"));
}

#[test]
fn an_unknown_compound_is_split_before_its_longest_known_noun() {
    let mut paradigms = Paradigms::new();
    for lemma in ["streik", "reik", "eis", "hauptstreik"] {
        paradigms.insert(lemma, Upos::Noun, "Number=Sing".parse().unwrap(), lemma);
    }
    let dictionary = Dictionary::train(&paradigms).unwrap();
    assert_eq!(dictionary.split_compound("Warnstreik"), Some(("Warn", "streik")));
    assert_eq!(["Hauptstreik", "Ausweis", "Ei"].map(|lemma| dictionary.split_compound(lemma)), [None; 3]);
}
