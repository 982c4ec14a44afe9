//! Who decides a gap: the treebank, or in the edited style the grammar.

use binlin_core::stage::{Finisher, Form, Source, Style};
use binlin_core::{GoldSentence, GoldToken, Tree, Word};
use binlin_finish::TreebankFinisher;
use binlin_store::{Decoder, Encoder};

/// Words that all hang on the first. A word of one sign is a mark, and one of two letters a preposition.
fn tree(forms: &[&str]) -> Tree {
    let word = |(index, form): (usize, &&str)| {
        let (upos, relation) = match form.chars().count() {
            1 => ("PUNCT", "punct"),
            2 => ("ADP", "case"),
            _ => ("NOUN", "dep"),
        };
        if index == 0 { Word::new(*form, upos) } else { Word::new(*form, upos).attached(0, relation) }
    };
    Tree::new(forms.iter().enumerate().map(word).collect()).unwrap()
}

fn finisher(language: &str) -> TreebankFinisher {
    let forms = ["cats", ",", "dogs", "."];
    let tokens = [("Cats", false), (",", true), ("dogs", false), (".", true)].into_iter().enumerate();
    let tokens = tokens.map(|(index, (form, space))| GoldToken::new(form, index..index + 1, space)).collect();
    let gold = GoldSentence::new(tree(&forms), forms.map(String::from).into(), tokens, None).unwrap();
    let mut section = Encoder::new();
    section.put(&TreebankFinisher::train(&vec![gold; 40], language));
    Decoder::new("finisher", section.as_bytes()).get().unwrap()
}

fn finish(language: &str, style: Style, text: &str) -> String {
    let forms: Vec<_> = text.split(' ').collect();
    let given = forms.iter().map(|&form| Form::new(form, Source::Attested)).collect();
    finisher(language).finish(&[tree(&forms)], &[given], style).unwrap().remove(0).text
}

#[test]
fn spacing_and_the_first_capital_are_learned() {
    assert_eq!(finish("und", Style::Corpus, "owls , bats , rats ."), "Owls, bats, rats.");
}

#[test]
fn the_first_letter_takes_its_title_case() {
    assert_eq!(finish("und", Style::Edited, "ﬁsh ."), "Fish.");
    assert_eq!(finish("nl", Style::Edited, "ijs ."), "IJs.");
    assert_eq!(finish("und", Style::Edited, "iPhone ."), "iPhone.");
}

#[test]
fn only_the_edited_style_drops_a_needless_mark() {
    assert_eq!(finish("und", Style::Edited, "owls , ."), "Owls.");
    assert_eq!(finish("und", Style::Edited, "owls etc. ."), "Owls etc.");
    assert!(finish("und", Style::Corpus, "owls , .").contains(','));
}

#[test]
fn only_the_edited_style_makes_the_grammars_contractions() {
    assert_eq!(finish("pt", Style::Edited, "gosto de isto"), "Gosto disto");
    assert_eq!(finish("pt", Style::Corpus, "gosto de isto"), "Gosto de isto");
}

#[test]
fn paired_marks_open_and_close_in_turn() {
    assert_eq!(finish("und", Style::Edited, "owls \" bats \" rats"), "Owls \"bats\" rats");
}
