//! The English model, as an application uses it.

use binlin::build::{Phrase, adjective, adverb, auxiliary, noun, particle, pronoun, verb, verbatim};
use binlin::stage::{Order, OrderRequest, Orderer, StageError};
use binlin::{Entry, Lexicon, Realizer, Sound, Source, Tree};

use crate::ENGLISH;

fn say(realizer: &Realizer, phrase: Phrase) -> String {
    realizer.realize(&phrase.build().unwrap()).unwrap().into_text()
}

#[test]
fn the_article_follows_the_sound_even_of_unknown_and_verbatim_words() {
    for expected in ["An hour", "A university", "An MRI", "An 18", "A 110", "A UX", "An umbel", "A eulogist", "An X-42"]
    {
        let lemma = expected.split_once(' ').unwrap().1;
        assert_eq!(say(&ENGLISH, noun(lemma).determiner("a")), expected);
        assert_eq!(say(&ENGLISH, verbatim(lemma).determiner("a")), expected);
    }
}

#[test]
fn a_lexicon_overrides_forms_and_sounds() {
    let octopus = Entry::new("octopus").form("Number=Plur", "octopodes").unwrap();
    let realizer =
        ENGLISH.clone().with_lexicon(Lexicon::from_iter([octopus, Entry::new("SQL").sound(Sound::Consonant)]));
    let sentence = realizer.realize(&noun("octopus").count(2).id("it").build().unwrap()).unwrap();
    assert_eq!((sentence.text(), sentence.word("it").unwrap().source), ("2 octopodes", Source::User));
    assert_eq!(say(&realizer, noun("octopus").determiner("a")), "An octopus");
    let query = || noun("query").determiner("a").child("compound", noun("SQL"));
    assert_eq!([say(&ENGLISH, query()), say(&realizer, query())], ["An SQL query", "A SQL query"]);
}

#[test]
fn the_edited_style_has_no_clitics() {
    for (lemma, expected) in [("do", "I do not know."), ("will", "I will not know."), ("can", "I cannot know.")] {
        let clause = verb("know").subject(pronoun("I")).auxiliary(auxiliary(lemma)).adverb(particle("not"));
        assert_eq!(say(&ENGLISH, clause.full_stop()), expected);
    }
    assert_eq!(
        say(&ENGLISH, adjective("good").subject(pronoun("it")).copula(auxiliary("be")).full_stop()),
        "It is good."
    );
}

#[test]
fn a_verbatim_name_is_spaced_as_a_name() {
    for name in ["/", "?", "n't", "$"] {
        let clause = verb("press").imperative().object(verbatim(name)).adverb(adverb("now").last());
        assert_eq!(say(&ENGLISH, clause.full_stop()), format!("Press {name} now."));
    }
}

#[test]
fn an_abbreviation_and_the_sentence_share_a_stop() {
    assert_eq!(say(&ENGLISH, verb("call").imperative().object(verbatim("Acme Inc.")).full_stop()), "Call Acme Inc.");
}

#[test]
fn an_auxiliary_shows_the_tense_or_mood_given_to_its_head() {
    let warning = verb("worry").imperative().auxiliary(auxiliary("do")).adverb(particle("not"));
    assert_eq!(say(&ENGLISH, warning.full_stop()), "Do not worry.");
    let state = adjective("late").past().copula(auxiliary("be")).subject(pronoun("we"));
    assert_eq!(say(&ENGLISH, state.full_stop()), "We were late.");
    let question = verb("call").past().auxiliary(auxiliary("do")).subject(pronoun("she"));
    assert_eq!(say(&ENGLISH, question.question_mark()), "Did she call?");
}

#[test]
fn what_is_unsaid_is_singular_and_present() {
    for lemma in ["parent", "troop", "shoe", "year"] {
        assert_eq!(
            say(&ENGLISH, verb("die").subject(noun(lemma).determiner("the")).full_stop()),
            format!("The {lemma} dies.")
        );
    }
}

#[test]
fn words_inflect_alone_and_keep_their_casing() {
    let cases = [
        ("child", "NOUN", "Number=Plur", "children"),
        ("MRI", "NOUN", "Number=Plur", "MRIs"),
        ("Property", "NOUN", "Number=Plur", "Properties"),
        ("McDonald", "PROPN", "Number=Plur", "McDonalds"),
        ("write", "VERB", "Tense=Past", "wrote"),
        ("write", "VERB", "Tense=Past|VerbForm=Part", "written"),
        ("blorf", "VERB", "Number=Sing|Person=3", "blorfs"),
        ("be", "AUX", "Number=Plur|Tense=Past", "were"),
        ("she", "PRON", "Case=Acc", "her"),
    ];
    for (lemma, upos, features, expected) in cases {
        assert_eq!(ENGLISH.inflect(lemma, upos, features).unwrap().text, expected);
    }
    assert!(ENGLISH.inflect("cat", "NOUN", "Plural").is_err());
}

#[test]
fn a_paradigm_has_every_form_and_no_typo() {
    let mut forms: Vec<_> = ENGLISH.paradigm("write", "VERB").unwrap().into_iter().map(|(_, form)| form.text).collect();
    forms.sort();
    forms.dedup();
    assert_eq!(forms, ["write", "writes", "writing", "written", "wrote"]);
}

#[test]
fn a_stage_can_be_replaced_and_is_held_to_its_contract() {
    struct Fixed(Vec<usize>);

    impl Orderer for Fixed {
        fn order(&self, trees: &[Tree], _: OrderRequest) -> Result<Vec<Vec<Order>>, StageError> {
            Ok(vec![vec![Order::new(self.0.clone(), 0.0)]; trees.len()])
        }
    }

    let phrase = || verb("go").imperative().adverb(adverb("now"));
    assert_eq!(say(&ENGLISH.clone().with_orderer(Fixed(vec![1, 0])), phrase()), "Now go");
    let error = ENGLISH.clone().with_orderer(Fixed(vec![0, 0])).realize(&phrase().build().unwrap()).unwrap_err();
    assert!(error.to_string().contains("orderer"));
}

#[test]
fn an_unknown_tag_is_reported_once_with_the_nearest_known_one() {
    let cat = || Phrase::new("cat", "NOUNS").feature("Numbr", "Plural");
    let tree = verb("see").child("subj", cat()).object(cat()).build().unwrap();
    let unknown = ENGLISH.unknown_tags(&tree);
    let pairs: Vec<_> = unknown.iter().map(|tag| (tag.name.as_str(), tag.nearest.as_deref().unwrap())).collect();
    assert_eq!(pairs, [("NOUNS", "NOUN"), ("subj", "nsubj"), ("Numbr=Plural", "Number=Plur")]);
    assert_eq!(ENGLISH.unknown_tags(&noun("cat").plural().build().unwrap()), []);
}
