//! Contraction, elision and casing, learned from a few made-up sentences.

use binlin::build::{Phrase, noun, preposition};
use binlin::train::{Settings, Trainer};
use binlin::{InflectorKind, OrdererKind, Realizer, Relation};

use crate::toy;

fn realizer(conllu: &str) -> Realizer {
    let treebank = toy::parse(&conllu.repeat(12));
    let mut settings = Settings::default();
    (settings.orderer, settings.inflector, settings.completion) =
        (OrdererKind::SynMlp, InflectorKind::Hybrid, Some(false));
    settings.epochs = Some(15);
    Realizer::new(&Trainer::new(settings).train(&treebank, &treebank[..1]).unwrap()).unwrap()
}

#[test]
fn contractions_share_a_span_and_spare_verbatim_words() {
    let phrase = |article: &str, noun: &str| {
        format!(
            "1 De de ADP _ _ 3 case _ _\n2 {article} le DET _ _ 3 det _ SpaceAfter=No\n3 {noun} {noun} NOUN _ _ 0 root _ _\n\n"
        )
    };
    let fused = |noun: &str| format!("1-2 Du _ _ _ _ _ _ _ _\n{}", phrase("le", noun).replace("SpaceAfter=No", "_"));
    let realizer = realizer(&[fused("pain"), phrase("l'", "or"), fused("thé"), phrase("l'", "air")].concat());
    let of_the = |noun: Phrase, de: Phrase| {
        realizer.realize(&noun.determiner("le").child(Relation::Case, de).build().unwrap()).unwrap()
    };

    let sentence = of_the(noun("vin"), preposition("de"));
    assert_eq!(sentence.text(), "Du vin");
    assert_eq!([&sentence.words()[1].span, &sentence.words()[2].span], [&(0..2), &(0..2)]);
    assert_eq!(of_the(noun("Ether 9").verbatim(), preposition("de")).text(), "De l'Ether 9");
    assert_eq!(of_the(noun("vin"), preposition("de").verbatim()).text(), "de le vin");
}

#[test]
fn a_language_keeps_its_own_capitals() {
    let realizer = realizer("1 İnek inek NOUN _ _ 0 root _ _\n\n1 Kedi kedi NOUN _ _ 0 root _ _\n\n");
    let text = |lemma| realizer.realize(&noun(lemma).build().unwrap()).unwrap().into_text();
    assert_eq!([text("ilaç"), text("su"), text("iPhone")], ["İlaç", "Su", "iPhone"]);
}
