//! Random plans in every language. The words are model-written.

use binlin::plan::ErrorKind;
use binlin::{Error, Plan, Realization, Realizer};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::ALL;
use crate::arbitrary::seeded;

/// For each language in the order of its code: three verbs, four nouns, an adjective, an adverb, a preposition and a
/// conjunction. The Arabic adjective has no elative, which would be a lemma of its own.
const WORDS: [&str; 11] = [
    "أرسل فتح طلب رسالة ملف لاعب بطاقة رقمي غدا في إذا",
    "poslat otevřít žádat zpráva soubor hráč město nový dnes bez protože",
    "senden öffnen bitten Nachricht Ordner Spieler Paket neu heute mit weil",
    "send open ask message file player child new today with because",
    "enviar abrir pedir mensaje carta jugador agua nuevo hoy con porque",
    "lähettää avata pyytää viesti tiedosto pelaaja käsi uusi tänään ilman koska",
    "envoyer ouvrir demander message carte joueur hôtel rapide demain avec quand",
    "inviare aprire chiedere messaggio carta giocatore uovo nuovo oggi con perché",
    "sturen openen vragen bericht kaart speler kind nieuw vandaag met omdat",
    "enviar abrir pedir mensagem ficheiro jogador carta novo hoje com porque",
    "отправить открыть просить сообщение файл игрок карта новый сегодня без если",
];
const ARTICLES: &[&str] = &["definite", "indefinite", "this", "that", "which", "all", "every", "some", "another"];

/// Each of these keys, or not.
fn with(
    base: impl Strategy<Value = Value> + 'static,
    keys: Vec<(&'static str, BoxedStrategy<Value>)>,
) -> BoxedStrategy<Value> {
    keys.into_iter().fold(base.boxed(), |phrase, (key, value)| {
        let add = move |(mut phrase, value): (Value, Option<Value>)| {
            value.into_iter().for_each(|value| phrase[key] = value);
            phrase
        };
        (phrase, prop::option::weighted(0.25, value)).prop_map(add).boxed()
    })
}

fn one_of<T: Into<Value> + Clone>(values: &[T]) -> BoxedStrategy<Value> {
    select(values.iter().cloned().map(Into::into).collect::<Vec<Value>>()).boxed()
}

fn switches(keys: &[&'static str]) -> Vec<(&'static str, BoxedStrategy<Value>)> {
    keys.iter().map(|&key| (key, one_of(&[true]))).collect()
}

/// A number stands for the word at that place in [`WORDS`].
fn nominal(depth: usize, is_negative: bool) -> BoxedStrategy<Value> {
    let adjectives = ["comparative", "superlative"].map(|degree| json!([{"adjective": "#7", "degree": degree}]));
    let mut keys = vec![
        ("article", one_of(&[ARTICLES, if is_negative { &["no"] } else { &[] }].concat())),
        ("plural", one_of(&[true])),
        ("count", one_of(&["1", "2", "5", "21", "1.5"])),
        ("ordinal", one_of(&[1, 3, 22])),
        ("adjectives", one_of(&[&adjectives[..], &[json!(["#7"])]].concat())),
    ];
    if depth > 0 {
        let relative = clause(depth - 1, is_negative).prop_filter("no gap", |clause| clause.get("exists").is_none());
        let relative = relative.prop_map(|mut clause| {
            (clause["gap"], clause["subject"]) = (json!("subject"), Value::Null);
            clause
        });
        keys.extend([("possessor", nominal(depth - 1, is_negative)), ("relative", relative.boxed())]);
    }
    let noun = with((3..7).prop_map(|word| json!({"noun": format!("#{word}")})), keys);
    let gender = ("gender", one_of(&["masculine", "feminine"]));
    let person = with((1..4).prop_map(|person| json!({"person": person})), vec![gender, ("plural", one_of(&[true]))]);
    let mut others = vec![json!({"text": "x_1 <b>"}), json!({"name": "Anna", "gender": "feminine"})];
    others.extend([
        json!({"money": 5, "currency": "EUR"}),
        json!({"pronoun": "something"}),
        json!({"person": 2, "polite": true}),
    ]);
    others.extend([json!({"pronoun": "nobody"}), json!({"ask": "who"})].into_iter().filter(|_| is_negative));
    let list = (noun.clone(), one_of(&others)).prop_map(|(one, other)| json!({"and": [one, other]}));
    prop_oneof![5 => noun, 2 => person, 2 => one_of(&others), 1 => list].boxed()
}

fn clause(depth: usize, is_negative: bool) -> BoxedStrategy<Value> {
    let nominal = nominal(depth, is_negative);
    let verb = (0..3, nominal.clone(), nominal.clone())
        .prop_map(|(verb, subject, object)| json!({"verb": format!("#{verb}"), "subject": subject, "object": object}));
    let mut verb_keys = switches(&["passive"]);
    verb_keys.push(("recipient", nominal.clone()));
    let predicate = prop_oneof![nominal.clone(), Just(json!({"adjective": "#7"}))];
    let be = (predicate, nominal.clone()).prop_map(|(predicate, subject)| json!({"be": predicate, "subject": subject}));
    let exists = (3..7, 1..7).prop_map(|(noun, count)| json!({"exists": {"noun": format!("#{noun}"), "count": count}}));
    let place = nominal.prop_map(|mut phrase| {
        phrase["preposition"] = json!("#9");
        json!([phrase, "#8"])
    });
    let mut keys = switches(&["perfect", "progressive"]);
    keys.extend(switches(if is_negative { &["negated"] } else { &[] }));
    keys.extend([
        ("tense", one_of(&["past", "future"])),
        ("mood", one_of(&["conditional", "indicative", "subjunctive"])),
        ("modal", one_of(&["can", "must", "should", "may"])),
        ("modifiers", place.boxed()),
    ]);
    if depth > 0 {
        let reason = clause(depth - 1, is_negative).prop_map(|mut clause| {
            clause["conjunction"] = json!("#10");
            json!([clause])
        });
        verb_keys
            .push(("complement", prop_oneof![Just(json!({"verb": "#1"})), clause(depth - 1, is_negative)].boxed()));
        keys.push(("modifiers", reason.boxed()));
    }
    with(prop_oneof![4 => with(verb, verb_keys), 1 => be, 1 => exists], keys)
}

/// The plan in a language's words, and how often it has each of its content words.
fn spelled(plan: &Value, language: usize) -> (Plan, Vec<(&'static str, usize)>) {
    let (mut json, mut counts) = (plan.to_string(), Vec::new());
    for (place, word) in WORDS[language].split(' ').enumerate() {
        let name = format!("\"#{place}\"");
        counts.extend((place < 9).then(|| (word, json.matches(&name).count())));
        json = json.replace(&name, &format!("\"{word}\""));
    }
    (json.parse().unwrap(), counts)
}

/// `None` if the language refuses it, which it must do by a key.
fn realized(realizer: &Realizer, plan: &Plan) -> Option<Realization> {
    match realizer.realize_plan(plan) {
        Ok(sentence) => Some(sentence),
        Err(Error::Plan(error)) if error.kind() == ErrorKind::Unsayable && error.to_string().contains("cannot say") => {
            assert!(!error.path().is_empty(), "{error}");
            None
        }
        Err(Error::Plan(error)) if error.to_string().contains("a question word cannot stand") => None,
        Err(error) => panic!("{realizer:?}: {error}: {plan}"),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_plan_is_refused_by_name_or_has_each_content_word_once(plan in clause(1, true)) {
        for (language, realizer) in ALL.iter().enumerate() {
            let (plan, counts) = spelled(&plan, language);
            let Some(sentence) = realized(realizer, &plan) else { continue };
            prop_assert!(!sentence.text().contains('□'), "{sentence}");
            prop_assert_eq!(sentence.text().matches("x_1 <b>").count(), plan.to_string().matches("x_1 <b>").count());
            for (lemma, count) in counts {
                let found = sentence.words().iter().filter(|word| word.lemma == lemma && !word.span.is_empty());
                prop_assert_eq!(found.count(), count, "{} in {} from {}", lemma, sentence, plan);
            }
        }
    }

    #[test]
    fn each_switch_changes_the_text(plan in clause(0, false), switch in select(&["negated", "question", "passive"][..])) {
        prop_assume!(switch != "passive" || plan.get("verb").is_some());
        // A question word makes a question already.
        prop_assume!(switch != "question" || !plan.to_string().contains("which"));
        for (language, realizer) in ALL.iter().enumerate() {
            let [off, on] = [false, true].map(|is_on| {
                let mut plan = plan.clone();
                plan[switch] = json!(is_on);
                realized(realizer, &spelled(&plan, language).0).map(Realization::into_text)
            });
            prop_assert!(off.is_none() || off != on, "{off:?} from {plan}");
        }
    }

    #[test]
    fn a_span_has_the_words_of_its_phrase_and_no_others(mut plan in clause(0, true), count in 1..30u32) {
        prop_assume!(plan.get("verb").is_some());
        plan["modifiers"] = json!([{"adverb": "#8", "id": "when"}, {"text": "<ID>", "preposition": "#9", "id": "how"}]);
        plan["object"] = json!({"noun": "#3", "count": count + 100, "label": "Z9", "id": "what"});
        for (language, realizer) in ALL.iter().enumerate() {
            let Some(sentence) = realized(realizer, &spelled(&plan, language).0) else { continue };
            let (text, words) = (|id| &sentence.text()[sentence.span(id).unwrap()], WORDS[language].split(' '));
            let words: Vec<_> = words.collect();
            prop_assert_eq!(text("when").to_lowercase(), words[8], "{}", sentence);
            prop_assert!(text("how").contains("<ID>") && text("how").split(' ').count() == 2, "{sentence}");
            let (what, span) = (text("what"), sentence.span("what").unwrap());
            prop_assert!(what.contains(&(count + 100).to_string()) && what.contains("Z9"), "{what} in {sentence}");
            let inside = sentence.words().iter().filter(|word| span.contains(&word.span.start));
            let content: Vec<_> = inside.map(|word| word.lemma.as_str()).filter(|lemma| words[..9].contains(lemma)).collect();
            prop_assert_eq!(content, [words[3]], "{} in {}", what, sentence);
        }
    }
}
