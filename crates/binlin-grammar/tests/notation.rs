//! What the notation means, and what it refuses.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use binlin_core::Tree;
use binlin_core::stage::{Form, Source, Style};
use binlin_grammar::engine::{Relative, Sentence};
use binlin_grammar::{Error, Grammar, Phase};

fn open(files: &[(&str, &str)]) -> Result<Grammar, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lists")).unwrap();
    for (name, text) in [("language.toml", "code = \"ru\"")].iter().chain(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    Grammar::open(folder.path())
}

fn tree(brackets: &str) -> Tree {
    match open(&[("examples.rules", &format!("example \"\" {brackets}"))]).unwrap().examples().unwrap().remove(0).input
    {
        binlin_grammar::Input::Tree(tree) => tree,
        other => panic!("{other:?}"),
    }
}

/// The features of each word, after some rules of government.
fn governed(rules: &str, brackets: &str) -> Vec<String> {
    let grammar = open(&[("government.rules", rules), ("lists/verbs.txt", "# Comment\nHelp\n")]).unwrap();
    let mut sentence = Sentence::new(&grammar, Cow::Owned(tree(brackets)), Style::Edited);
    sentence.apply(Phase::Government);
    sentence.tree().words().iter().map(|word| word.features.to_string()).collect()
}

#[test]
fn every_built_in_folder_compiles_from_disk_and_has_short_lines() {
    fn check_lines(path: &Path) {
        match fs::read_dir(path) {
            Ok(entries) => entries.for_each(|entry| check_lines(&entry.unwrap().path())),
            Err(_) => {
                let text = fs::read_to_string(path).unwrap();
                assert!(text.lines().all(|line| line.chars().count() <= 200), "{}", path.display());
            }
        }
    }
    let languages = Path::new(env!("CARGO_MANIFEST_DIR")).join("languages");
    check_lines(&languages);
    assert!(Grammar::languages().count() >= 11);
    for code in Grammar::languages() {
        let (built_in, opened) = (Grammar::built_in(code), Grammar::open(languages.join(code)).unwrap());
        assert_eq!((opened.language(), opened.rules().len()), (code, built_in.rules().len()));
    }
    assert!(Grammar::built_in("tlh").rules().iter().all(|rule| rule.is_common()));
}

#[test]
fn a_default_yields_to_a_given_value_and_to_an_earlier_rule() {
    let rules = "rule a { pattern { V [lemma=@verbs]; V -[obj]-> N } commands { N.Case ?= Dat } }
                 rule b { pattern { N [deprel=obj] } commands { N.Case ?= Acc; N.Number = Sing } }";
    let object = |verb, features| governed(rules, &format!("({verb}/VERB (obj x/NOUN {features}))")).remove(1);
    assert_eq!(object("help", ""), "Case=Dat|Number=Sing");
    assert_eq!(object("see", ""), "Case=Acc|Number=Sing");
    assert_eq!(object("see", "Case=Gen|Number=Plur"), "Case=Gen|Number=Sing");
}

#[test]
fn self_is_the_head_and_without_excepts() {
    let rules = "rule a { pattern { C -[nsubj]-> S; C -[self|aux]-> V } without { V -[aux]-> A }
                          commands { agree V with S in Number|Person__psor } }";
    assert_eq!(governed(rules, "(go/VERB (nsubj:pass x/NOUN Number=Plur))")[0], "Number=Plur");
    let features = governed(rules, "(go/VERB (aux be/AUX) (nsubj x/NOUN Person[psor]=1))");
    assert_eq!(features[..2], ["_", "Person[psor]=1"]);
}

#[test]
fn a_number_is_tested_by_its_plural_class_and_a_note_passes_it_on() {
    let rules = "rule a { pattern { Q [plural=few]; N -> Q } commands { N.counted = few } }
                 rule b { pattern { N [counted=few, lemma=*ка|re\"<C>+\"] } commands { N.Case = Gen } }";
    let case = |number| governed(rules, &format!("(кошка/NOUN (nummod {number}/NUM))")).remove(0);
    assert_eq!([22, 12, 3].map(case), ["Case=Gen", "_", "Case=Gen"]);
}

#[test]
fn spelling_keeps_capitals_and_spares_the_callers_forms() {
    let rules = "rule a { pattern { W [form=le]; W < N; N [sound=vowel] } commands { W.form = map(W.form, le -> l') } }
                 rule b { pattern { W [upos=NOUN] } commands { W.form = replace(W.form, re\"(i)$\", \"${1}e\") + s } }";
    let grammar = open(&[("spelling.rules", rules)]).unwrap();
    let spelled = |source| {
        let sentence = Sentence::new(&grammar, Cow::Owned(tree("(le/DET (dep ami/NOUN))")), Style::Edited);
        let mut sentence = sentence.with_forms(vec![Form::new("Le", Source::Attested), Form::new("Ami", source)], None);
        sentence.apply(Phase::Spelling);
        sentence.forms.into_iter().map(|form| form.text).collect::<String>()
    };
    assert_eq!([Source::Guessed, Source::User].map(spelled), ["L'Amies", "L'Ami"]);
}

#[test]
fn order_between_families_is_order_between_their_phrases_unless_one_is_attached() {
    let rules = "rule a { pattern { V ->> W; V [deprel=root]; W [lemma=what] } commands { attach W to V; W << V } }";
    let (grammar, tree) =
        (open(&[("order.rules", rules)]).unwrap(), tree("(want/VERB (xcomp see/VERB (obj what/PRON)))"));
    for (may_cross, phrase) in [(true, 2), (false, 1)] {
        let (_, constraints, _) = grammar.constrain(&tree, Style::Edited, may_cross);
        let found: Vec<_> = constraints.all().iter().map(|own| (own.word, own.relative, own.other)).collect();
        assert_eq!(found, [(phrase, Relative::Before, 0)]);
    }
    assert!(grammar.constrain(&tree, Style::Corpus, true).1.all().is_empty());
}

#[test]
fn a_damaged_line_is_refused_with_its_file_and_line() {
    let rule =
        |pattern, commands| format!("% Comment\nrule a {{\n  pattern {{ {pattern} }}\n  commands {{ {commands} }}\n}}");
    for (file, text, line, cause) in [
        ("order.rules", rule("N [upos=NUON]", "N << N"), 3, "did you mean `NOUN`"),
        ("order.rules", rule("N [lema=x]", "N << N"), 3, "did you mean `lemma`"),
        ("order.rules", rule("N -[subj]-> M", "N << M"), 3, "did you mean `nsubj`"),
        ("order.rules", rule("N [lemma=@absent]", "N << N"), 3, "lists/absent.txt"),
        ("order.rules", rule("N [lemma=re\"(\"]", "N << N"), 3, "regular expression"),
        ("order.rules", rule("N [lemma=\"x]", "N << N"), 3, "not closed"),
        ("order.rules", rule("N []", "N << M"), 4, "`M`"),
        ("order.rules", rule("N []", "N.Case = nom"), 4, "capital"),
        ("agreement.rules", rule("N -> M", "N << M"), 4, "belongs in order.rules"),
        ("agreement.rules", rule("N [form=x]", "N.Case = Nom"), 3, "spelling.rules"),
        ("examples.rules", "\nexample \"A\" (a/X\n (dep b))".into(), 3, "lemma/UPOS"),
        ("examples.rules", "\nexample \"A\" (a/X".into(), 2, "not closed"),
        ("forms.tsv", "@table\tNOUN\r\n@cell\tNumber=Plur\r\n\r\n\r\nox oxen\r\n".into(), 5, "a lemma and 1 form"),
        ("forms.tsv", "# Comment\nox\toxen".into(), 2, "`@table`"),
        ("endings.tsv", "@table\tNOUN\n@cell\tnumber=Plur".into(), 2, "neither a feature"),
        ("words.tsv", "ox\tNOUN\tGender=Masc\n\nox\tNOUN\tGender=Fem".into(), 3, "twice"),
        ("sounds.tsv", "prefix\th\tvowl".into(), 1, "vowel"),
        ("language.toml", "code = \"xx\"\n\nvowel = \"a\"".into(), 3, "vowel"),
    ] {
        let message = open(&[(file, &text)]).unwrap_err().to_string();
        assert!(message.contains(&format!("{file}:{line}: ")) && message.contains(cause), "{message}");
    }
    assert!(matches!(open(&[("ordre.rules", "")]), Err(Error::UnknownFile { .. })));
}

#[test]
fn a_table_is_read_as_a_spreadsheet_saves_it() {
    let grammar = open(&[("words.tsv", "\u{feff}Cafe\u{301} \tNOUN\tgender=masc\t\t\r\n\t\t\r\n")]).unwrap();
    assert_eq!(grammar.lexical_features().get("café", &"NOUN".into()).unwrap().as_str(), "Gender=Masc");
}

#[test]
fn no_cut_of_a_file_of_rules_panics() {
    let text = include_str!("../languages/und/spelling.rules").to_owned() + "example \"é\" (\"é (\"/X (dep é/X first))";
    let refused = text.char_indices().filter(|&(end, _)| open(&[("spelling.rules", &text[..end])]).is_err()).count();
    assert!(refused > text.len() / 3);
}
