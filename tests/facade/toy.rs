//! A made-up language: the verb comes last, adjectives follow their noun and agree with it, the
//! plural is *-ko* and the past is *-ta*.

use binlin::conllu::{Input, read_gold};
use binlin::{GoldSentence, GoldToken, Tree, Word};
use binlin_core::StableHash;

pub fn treebank(name: &str, sentences: u64) -> Vec<GoldSentence> {
    (0..sentences).map(|number| sentence(StableHash::of(name).number(number))).collect()
}

pub fn parse(conllu: &str) -> Vec<GoldSentence> {
    read_gold(Input::from_text("fixture", &conllu.replace(' ', "\t"))).unwrap().0
}

fn sentence(mut seed: StableHash) -> GoldSentence {
    let mut draw = |choices: usize| {
        seed = seed.number(1);
        seed.value() as usize % choices
    };
    let syllables = ["ma", "ni", "lu", "se", "ro"];
    let (mut words, mut forms) = (Vec::new(), Vec::new());
    let mut add = |lemma: String, upos, (name, value, suffix), head: Option<usize>, relation| {
        forms.push(format!("{lemma}{suffix}"));
        let mut word = Word::new(lemma, upos);
        word.features.set(name, value);
        words.push(head.into_iter().fold(word, |word, head| word.attached(head, relation)));
    };
    let has_adjective = [draw(2), draw(2)];
    let (mut next, verb) = (0, 2 + has_adjective[0] + has_adjective[1]);
    for (relation, adjectives) in ["nsubj", "obj"].into_iter().zip(has_adjective) {
        let number = [("Number", "Sing", ""), ("Number", "Plur", "ko")][draw(2)];
        add([syllables[draw(5)], syllables[draw(5)]].concat(), "NOUN", number, Some(verb), relation);
        if adjectives == 1 {
            add([syllables[draw(5)], "pi"].concat(), "ADJ", number, Some(next), "amod");
        }
        next += 1 + adjectives;
    }
    add(
        [syllables[draw(5)], "vu"].concat(),
        "VERB",
        [("Tense", "Pres", ""), ("Tense", "Past", "ta")][draw(2)],
        None,
        "root",
    );
    let tokens = forms.iter().enumerate().map(|(index, form)| GoldToken::new(form, index..index + 1, true)).collect();
    GoldSentence::new(Tree::new(words).unwrap(), forms, tokens, None).unwrap()
}

/// A sentence whose object stands before the verb that governs its own.
pub const CLIMBING: &str = "\
1 we we PRON _ _ 3 nsubj _ _
2 it it PRON _ _ 4 obj _ _
3 must must VERB _ _ 0 root _ _
4 do do VERB _ _ 3 xcomp _ _

";
