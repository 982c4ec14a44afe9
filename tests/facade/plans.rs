//! Plans through the facade: errors, options, paragraphs and markup.

use binlin::plan::{ErrorKind, all_of, name, noun, paragraph, text, tree, verb, who, you};
use binlin::{Error, Grammar, Model, Plan, Realizer, Style};

use crate::ENGLISH;

fn say(json: &str) -> String {
    ENGLISH.realize_plan(&json.parse().unwrap()).unwrap().into_text()
}

#[test]
fn a_bad_plan_names_its_key_and_the_remedy() {
    let deep = format!("{}{{\"noun\": \"a\"}}{}", r#"{"noun": "a", "possessor": "#.repeat(100), "}".repeat(100));
    let cases = [
        (r#"{"verb": "go", "tens": "past"}"#, ErrorKind::UnknownKey, "tens", "did you mean `tense`?"),
        (r#"{"verb": "go", "tense": "passt"}"#, ErrorKind::BadValue, "tense", "did you mean `past`?"),
        (
            r#"{"verb": "go", "modifiers": ["now", {"date": "2026-02-30"}]}"#,
            ErrorKind::BadValue,
            "modifiers[1].date",
            "exists",
        ),
        (r#"{"verb": "go", "subject": {"money": 3}}"#, ErrorKind::Conflict, "subject.money", "`currency`"),
        (r#"{"verb": "go", "noun": "cat"}"#, ErrorKind::Conflict, "noun", "keep one"),
        (r#"{"noun": "cat", "tense": "past"}"#, ErrorKind::Conflict, "tense", "only with `verb`"),
        (r#"{"noun": "cat", "count": "1,5"}"#, ErrorKind::BadValue, "count", "with a point"),
        (r#"{"noun": "cat", "a\tb": 1}"#, ErrorKind::UnknownKey, "a b", "unknown"),
        (r#"{"noun": " "}"#, ErrorKind::BadValue, "noun", "not blank"),
        (r#"{"verb": "go", "verb": "run"}"#, ErrorKind::Json, "", "repeated"),
        (r#"{"verb": "go", "mood": "imperative", "tense": "past"}"#, ErrorKind::Conflict, "tense", "imperative"),
        (
            r#"{"noun": "cat", "possessor": {"name": "Ann", "front": true}}"#,
            ErrorKind::Conflict,
            "possessor.front",
            "move",
        ),
        (r#"{"or": [{"noun": "cat"}, {"noun": "dog", "front": true}]}"#, ErrorKind::Conflict, "or[1].front", "move"),
    ];
    for (json, kind, path, remedy) in cases {
        let error = json.parse::<Plan>().unwrap_err();
        assert_eq!((error.kind(), error.path()), (kind, path), "{error}");
        assert!(error.to_string().contains(remedy), "{error}");
    }
    assert_eq!(deep.parse::<Plan>().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_plan_as_people_type_it_gives_the_clean_one() {
    let typed = "\u{feff}{\"Verb\": \" leave \", \"tense\": \"Past\", \"negated\": \"false\", \"object\": null,
        \"subject\": {\"person\": \"1\"}, \"modifiers\": \"early\"}";
    assert_eq!(say(typed), "I left early.");
}

#[test]
fn a_value_that_ends_in_a_point_absorbs_the_full_stop_in_every_language() {
    let plan = r#"{"be": {"measure": 2, "unit": "h"}, "subject": {"text": "X"}}"#.parse().unwrap();
    for realizer in crate::ALL.iter() {
        let text = realizer.realize_plan(&plan).unwrap().into_text();
        assert!(text.ends_with('.') && !text.ends_with(".."), "{text}");
    }
}

#[test]
fn a_later_mention_is_a_pronoun_only_where_that_says_the_same() {
    let (ann, file) = (r#"{"name": "Ann", "gender": "feminine", "ref": 1}"#, r#""noun": "file", "ref": 2"#);
    assert_eq!(
        say(&format!(r#"{{"verb": "see", "passive": true, "subject": {ann}, "object": {ann}}}"#)),
        "Ann is seen by herself."
    );
    let keep = |count| format!(r#"{{"verb": "keep", "mood": "imperative", "object": {{{file}, "count": {count}}}}}"#);
    let twice = |second| say(&format!(r#"{{"sentences": [{}, {}]}}"#, keep(3), keep(second)));
    assert_eq!([twice(3), twice(2)], ["Keep 3 files. Keep them.", "Keep 3 files. Keep 2 files."]);
}

#[test]
fn a_thing_keeps_its_noun_in_a_list_and_in_front() {
    let file = r#""noun": "file", "article": "definite", "ref": 1"#;
    let keep = |object: String| format!(r#"{{"verb": "keep", "subject": {{"person": 1}}, "object": {object}}}"#);
    let then = |object| say(&format!(r#"{{"sentences": [{}, {}]}}"#, keep(format!("{{{file}}}")), keep(object)));
    assert_eq!(then(format!(r#"{{{file}, "front": true}}"#)), "I keep the file. The file I keep.");
    assert_eq!(then(format!(r#"{{"and": [{{{file}}}, {{"text": "X"}}]}}"#)), "I keep the file. I keep the file and X.");
}

#[test]
fn a_clause_in_front_has_the_first_mention() {
    let file = r#"{"noun": "file", "article": "definite", "ref": 1}"#;
    let says = |front: bool| {
        let condition = format!(r#"{{"be": "empty", "subject": {file}, "conjunction": "if", "front": {front}}}"#);
        say(&format!(r#"{{"verb": "delete", "mood": "imperative", "object": {file}, "modifiers": [{condition}]}}"#))
    };
    assert_eq!([says(true), says(false)], ["If the file is empty, delete it.", "Delete the file if it is empty."]);
}

#[test]
fn a_list_that_cannot_be_fronted_is_refused_at_its_own_key() {
    let plan = r#"{"be": {"or": [{"adjective": "red"}, {"adjective": "green"}], "front": true},
        "subject": {"text": "X"}, "question": true}"#;
    let error = ENGLISH.realize_plan(&plan.parse().unwrap()).unwrap_err();
    assert!(matches!(&error, Error::Plan(error) if error.path() == "be.front"), "{error}");
}

#[test]
fn a_grammar_without_rules_for_plans_says_so() {
    let model = Model::pretrained("en").unwrap().with_grammar(Grammar::built_in("sv"));
    let error = Realizer::new(&model).unwrap().realize_plan(&noun("cat").build().unwrap()).unwrap_err();
    assert!(matches!(&error, Error::Plan(error) if error.kind() == ErrorKind::Unsayable), "{error}");
}

#[test]
fn the_lowered_tree_gives_the_same_text_in_json_too() {
    let plan =
        verb("send").perfect().passive().question().object(noun("file").count(2)).recipient(you()).build().unwrap();
    let json = serde_json::to_string(&ENGLISH.lower(&plan).unwrap()[0]).unwrap();
    assert_eq!(
        ENGLISH.realize(&serde_json::from_str(&json).unwrap()).unwrap().text(),
        "Have 2 files been sent to you?"
    );
    let corpus = ENGLISH.clone().with_style(Style::Corpus).without_completer();
    assert_eq!(corpus.realize_plan(&plan).unwrap().text(), "Have 2 files been sent to you?");
}

#[test]
fn a_tree_may_stand_for_a_phrase() {
    let cats = binlin::build::noun("cat").plural().determiner("both").id("cats").build().unwrap();
    let sentence = ENGLISH.realize_plan(&verb("sleep").negated().subject(tree(&cats)).build().unwrap()).unwrap();
    let clause = r#"{"lemma": "go", "upos": "VERB", "children": [{"deprel": "nsubj", "lemma": "he", "upos": "PRON"}]}"#;
    assert_eq!(
        say(&format!(r#"{{"verb": "know", "subject": {{"person": 1}}, "complement": {clause}}}"#)),
        "I know that he goes."
    );
    assert_eq!((sentence.text(), sentence.span("cats")), ("Both cats do not sleep.", Some(0..9)));
}

#[test]
fn the_options_change_only_what_they_name() {
    let plan =
        verb("invite").future().negated().subject(you()).object(all_of(["A", "B", "C"].map(text))).build().unwrap();
    let say = |realizer: Realizer| realizer.realize_plan(&plan).unwrap().into_text();
    assert_eq!(say(ENGLISH.clone()), "You will not invite A, B and C.");
    assert_eq!(say(ENGLISH.clone().with_contractions(true)), "You won't invite A, B and C.");
    assert_eq!(say(ENGLISH.clone().with_oxford_comma(true)), "You will not invite A, B, and C.");
}

#[test]
fn a_paragraph_has_the_spans_and_words_of_all_its_sentences() {
    let ann = || name("Ann").feminine().referent(1).id("ann");
    let plan =
        paragraph([verb("win").past().subject(ann()), verb("leave").past().subject(ann()).adverb("then")]).unwrap();
    let text = ENGLISH.realize_plan(&plan).unwrap();
    let phrases: Vec<_> = text.phrases().iter().map(|phrase| &text.text()[phrase.span.clone()]).collect();
    assert_eq!(phrases.join(" ").to_lowercase(), "ann she");
    assert!(text.words().iter().all(|word| text.text()[word.span.clone()] == word.form));
    assert!(text.order().iter().map(|&word| text.words()[word].position).eq(0..7));
    let list = ENGLISH.n_best_for_plan(&plan, 3).unwrap();
    assert!(list[0] == text && list.is_sorted_by(|one, next| one.score() >= next.score() && one.text() != next.text()));
}

#[test]
fn a_phrase_that_is_split_is_linked_in_its_pieces() {
    let plan = verb("play").past().subject(you()).with_preposition("against", who().id("x")).build().unwrap();
    let markdown = ENGLISH.realize_plan(&plan).unwrap().to_markdown(&[("x", "/a b)")]);
    assert_eq!(markdown, "[Who](/a%20b%29) did you play [against](/a%20b%29)?");
}

#[test]
fn links_do_not_nest() {
    let plan = noun("room").definite().id("room").modifier(name("Rome").preposition("in").id("city")).build().unwrap();
    let html = ENGLISH.realize_plan(&plan).unwrap().to_html(&[("room", "/r?a=1&b=\"2\""), ("city", "/c")]);
    assert_eq!(html, r#"<a href="/r?a=1&amp;b=&quot;2&quot;">the room </a><a href="/c">in Rome</a>"#);
}

#[test]
fn the_callers_text_stays_text_in_markdown() {
    let cases = [
        ("# *a* [b](c) <i> `d` &amp;", r"\# \*a\* \[b\](c) \<i\> \`d\` \&amp;"),
        ("1. one", r"1\. one"),
        ("- www.a.org http://b 1.5", r"\- www\.a.org http\://b 1.5"),
        ("Hi!", "Hi!"),
    ];
    for (own, escaped) in cases {
        assert_eq!(ENGLISH.realize_plan(&text(own).build().unwrap()).unwrap().to_markdown(&[]), escaped);
    }
}

#[test]
fn the_published_schema_is_that_of_the_types() {
    let published = include_str!("../../docs/plan.schema.json");
    assert!(published == Plan::schema(), "run `binlin schema > docs/plan.schema.json`");
}
