//! The built-in models, on the kinds of fault that users of realizers report.

use binlin::build::{Phrase, adjective, noun, preposition, pronoun, verb};
use binlin::{Model, Realizer, Reference};

fn say(language: &str, phrase: Phrase) -> String {
    Realizer::pretrained(language)
        .unwrap()
        .realize(&phrase.build().unwrap())
        .unwrap()
        .into_text()
        .replace(['\u{a0}', '\u{202f}'], " ")
}

fn inflect(language: &str, lemma: &str, upos: &str, features: &str) -> String {
    Realizer::pretrained(language).unwrap().inflect(lemma, upos, features).unwrap().text
}

#[test]
fn each_model_carries_the_terms_of_its_sources() {
    assert_eq!(
        Model::languages().collect::<Vec<_>>(),
        ["ar", "cs", "de", "en", "es", "fi", "fr", "it", "nl", "pt", "ru"]
    );
    for language in Model::languages() {
        let model = Model::pretrained(&format!("{}-XX", language.to_uppercase())).unwrap();
        let metadata = model.metadata();
        assert!(metadata.language == language && metadata.sources.len() > 1);
        let folder = format!("{}/crates/models/binlin-model-{language}", env!("CARGO_MANIFEST_DIR"));
        let manifest = std::fs::read_to_string(format!("{folder}/Cargo.toml")).unwrap();
        let named = manifest.lines().find_map(|line| line.strip_prefix("license = ")).unwrap().trim_matches('"');
        assert!(named.split(" AND ").all(|name| std::fs::exists(format!("{folder}/licenses/{name}.txt")).unwrap()));
        let letters = |name: &str| name.replace([' ', '-'], "");
        for source in &metadata.sources {
            assert!(source.url.starts_with("https://") && source.licence_url.starts_with("https://"), "{source:?}");
            assert!(!source.credit.is_empty() && source.changes.starts_with("20"), "{source:?}");
            let is_named = |licence: &str| licence == "Public domain" || letters(named).contains(&letters(licence));
            assert!(source.licence.split(" and ").all(is_named) && !source.licence.contains("NC"), "{source:?}");
        }
    }
    assert!(Model::pretrained("tlh").unwrap_err().to_string().contains("built in: ar, cs, de"));
}

#[test]
fn markup_never_reaches_the_text_but_names_stay_whole() {
    assert_eq!(inflect("fi", "kissan#pentu", "NOUN", "Case=Nom|Number=Plur"), "kissanpennut");
    assert_eq!(inflect("fi", "EU#kylä", "NOUN", "Case=Ine|Number=Sing"), "EU-kylässä");
    assert_eq!(inflect("nl", "kaas_boek", "NOUN", "Number=Plur"), "kaasboeken");
    for language in Model::languages() {
        for name in ["C#", "snake_case", "max_retries", "F-16", "#1"] {
            for upos in ["PROPN", "NOUN", "X"] {
                let text = say(language, Phrase::new(name, upos));
                assert!(text.to_lowercase().contains(&name.to_lowercase()), "{language} {upos}: {text}");
            }
        }
    }
}

#[test]
fn a_separable_verb_gives_up_its_particle() {
    let call = || verb("op_bellen").subject(pronoun("hij")).object(noun("man").determiner("de"));
    assert_eq!(say("nl", call().child("compound:prt", preposition("op")).full_stop()), "Hij belt de man op.");
    assert_eq!(inflect("nl", "mee_nemen", "VERB", "VerbForm=Part"), "meegenomen");
}

#[test]
fn arabic_lemmas_need_no_vowel_marks_and_the_text_has_none() {
    for [city, new] in [["مَدِينَة", "جَدِيد"], ["مدينة", "جديد"]] {
        assert_eq!(say("ar", noun(city).feature("Definite", "Def").adjective(adjective(new))), "المدينة الجديدة");
    }
    assert_eq!(inflect("ar", "زُمُرُّد", "NOUN", "Case=Nom|Definite=Def|Gender=Masc|Number=Sing"), "الزمرد");
}

#[test]
fn elision_and_contraction_follow_the_next_word() {
    let with = |marker, article, lemma| noun(lemma).determiner(article).child("case", preposition(marker));
    let after = |marker, lemma| noun(lemma).child("case", preposition(marker));
    let condition = |gender| {
        verb("venir").subject(pronoun("lui").feature("Gender", gender)).child("mark", Phrase::new("si", "SCONJ"))
    };
    let cases = [
        ("fr", with("de", "le", "hôtel"), "De l'hôtel"),
        ("fr", with("de", "le", "hashtag"), "Du hashtag"),
        ("fr", with("à", "le", "enfant").plural(), "Aux enfants"),
        ("fr", condition("Masc"), "S'il vient"),
        ("fr", condition("Fem"), "Si elle vient"),
        ("fr", verb("habiter").subject(pronoun("moi")), "J'habite"),
        ("it", with("di", "il", "zio"), "Dello zio"),
        ("it", with("in", "il", "acqua"), "Nell'acqua"),
        ("es", with("de", "el", "agua"), "Del agua"),
        ("pt", with("de", "o", "livro").plural(), "Dos livros"),
        ("cs", after("v", "voda"), "Ve vodě"),
        ("cs", after("v", "les"), "V lese"),
        ("ru", after("в", "время").feature("Case", "Acc"), "Во время"),
    ];
    cases.into_iter().for_each(|(language, phrase, expected)| assert_eq!(say(language, phrase), expected));
}

#[test]
fn a_clitic_attaches_to_any_verb() {
    let it =
        |lemma| pronoun(lemma).feature("Gender", "Masc").feature("Number", "Sing").feature("Case", "Acc").after_head();
    let clause = |lemma, form, clitic| verb(lemma).feature("VerbForm", form).object(it(clitic));
    assert_eq!(say("es", clause("pintar", "Ger", "él")), "Pintándolo");
    assert_eq!(say("it", clause("dipingere", "Inf", "lo")), "Dipingerlo");
    assert_eq!(say("pt", clause("pintar", "Inf", "ele")), "Pintá-lo");
    assert_eq!(say("it", clause("portare", "Inf", "lo").indirect_object(pronoun("mi").after_head())), "Portarmelo");
    let order = verb("lever").imperative().feature("Person", "2").feature("Number", "Sing");
    assert_eq!(say("fr", order.object(pronoun("toi").after_head())), "Lève-toi");
}

#[test]
fn each_language_has_its_own_spacing() {
    let question = |subject, predicate| verb(predicate).subject(pronoun(subject).before_head()).question_mark();
    assert_eq!(say("fr", question("qui", "parler")), "Qui parle ?");
    assert_eq!(say("en", question("who", "speak")), "Who speaks?");
    let opened = question("quién", "hablar").child("punct", Phrase::new("¿", "PUNCT").first());
    assert_eq!(say("es", opened), "¿Quién habla?");
}

#[test]
fn arcs_cross_unless_that_is_turned_off() {
    let clause = verb("proberen").past().subject(pronoun("hij")).child("mark", Phrase::new("omdat", "SCONJ"));
    let about = pronoun("waar").child("case", preposition("over"));
    let trees = [
        verb("praten").subject(pronoun("wij")).child("obl:arg", about).full_stop(),
        clause.child("xcomp", verb("lezen").feature("VerbForm", "Inf").object(noun("boek").determiner("een"))),
    ];
    let trees = trees.map(|phrase| phrase.build().unwrap());
    let crossing = |projective| {
        let dutch = Realizer::pretrained("nl").unwrap().with_projective(projective);
        let sentences = trees.iter().zip(dutch.realize_batch(&trees).unwrap());
        let crossing = sentences.filter(|(tree, sentence)| !tree.reordered(sentence.order()).unwrap().is_projective());
        crossing.map(|(_, sentence)| sentence.line(Reference::Text)).collect::<Vec<_>>()
    };
    assert!(!crossing(false).is_empty());
    assert_eq!(crossing(true), [""; 0]);
}

#[test]
fn spaces_and_symbols_in_a_lemma_are_not_markup() {
    for language in Model::languages() {
        for (lemma, upos) in [
            ("Den Haag", "PROPN"),
            ("Ctrl+C", "X"),
            ("a|b", "X"),
            ("index.html#top", "SYM"),
            ("mijn_bestand.txt", "NOUN"),
        ] {
            let text = say(language, Phrase::new(lemma, upos));
            assert!(text.to_lowercase().contains(&lemma.to_lowercase()), "{language}: {text}");
        }
    }
    assert_eq!(inflect("cs", "snake_case", "NOUN", "Case=Loc|Number=Sing"), "snake_case");
}

#[test]
fn a_noun_inflects_by_its_own_gender() {
    assert_eq!(inflect("ru", "книга", "NOUN", "Case=Gen|Number=Sing"), "книги");
    assert_eq!(inflect("cs", "schválit", "VERB", "Gender=Fem|Number=Sing|Tense=Past"), "schválila");
    let paradigm = Realizer::pretrained("ru").unwrap().paradigm("стол", "NOUN").unwrap();
    assert!(paradigm.len() >= 10 && paradigm.iter().all(|(cell, _)| cell.get("Gender") != Some("Fem")));
}

#[test]
fn paired_marks_hug_what_they_enclose() {
    let marked = |phrase: Phrase, marks: [&str; 2]| {
        marks.into_iter().fold(phrase, |phrase, mark| phrase.child("punct", Phrase::new(mark, "PUNCT")))
    };
    let titled = |file, title, marks| noun(file).child("appos", marked(noun(title).after_head(), marks));
    assert_eq!(say("ru", titled("файл", "отчет", ["«", "»"])), "Файл «отчет»");
    assert_eq!(say("pt", titled("ficheiro", "relatório", ["“", "”"])), "Ficheiro “relatório”");
    assert_eq!(say("cs", titled("soubor", "plán", ["„", "“"])), "Soubor „plán“");
    assert_eq!(say("fr", titled("fichier", "rapport", ["«", "»"])), "Fichier « rapport »");
    assert_eq!(say("es", marked(Phrase::new("hola", "INTJ"), ["¡", "!"])), "¡Hola!");
}

#[test]
fn digits_count_as_numerals_do() {
    let counted = |language, have, subject, thing, count| {
        say(language, verb(have).subject(pronoun(subject)).object(noun(thing).count(count)))
    };
    assert_eq!(
        [1, 3].map(|count| counted("nl", "hebben", "hij", "boek", count)),
        ["Hij heeft 1 boek", "Hij heeft 3 boeken"]
    );
    let russian = [2, 5, 21].map(|count| counted("ru", "читать", "он", "книга", count));
    assert_eq!(russian, ["Он читает 2 книги", "Он читает 5 книг", "Он читает 21 книгу"]);
}
