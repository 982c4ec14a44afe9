use binlin_conllu::{Aligner, scramble};
use binlin_core::{Condition, Detail, GoldSentence};

use crate::fixtures::*;

fn list() -> String {
    conllu(&[
        "1 owls owl NOUN _ Number=Plur 0 root _ _",
        "2 , , PUNCT _ _ 3 punct _ _",
        "3 larks lark NOUN _ Number=Plur 1 conj _ _",
        "4 , , PUNCT _ _ 5 punct _ _",
        "5 lark lark NOUN _ Number=Sing 1 conj _ _",
        "6 ! ! PUNCT _ _ 1 punct _ _",
        "7 ! ! PUNCT _ _ 1 punct _ _",
    ])
}

fn aligned(treebank: &[GoldSentence], text: &str) -> Option<(usize, Vec<usize>)> {
    Aligner::new(treebank).align(&tree(text)).map(|alignment| (alignment.sentence, alignment.order))
}

#[test]
fn a_scramble_depends_on_the_seed_and_the_sentence() {
    let (first, second) = (gold(&list()), gold(&list().replace("owls", "Owls")));
    let condition = Condition::new(Detail::Sparse, true);
    let scrambled = scramble(&first, condition, 1);
    assert_eq!(scrambled.fingerprint(), condition.apply(first.tree()).fingerprint());
    assert_eq!(scrambled, scramble(&first, condition, 1));
    assert_ne!(scrambled, scramble(&first, condition, 2));
    assert_ne!(scrambled, scramble(&second, condition, 1));
}

#[test]
fn features_and_ranks_tell_like_subtrees_apart() {
    let treebank = [gold(&owls()), gold(&list())];
    let aligner = Aligner::new(&treebank);
    for (seed, hints) in (0..20).zip([true, false].into_iter().cycle()) {
        let condition = Condition::new(Detail::Plain, hints);
        let input = scramble(&treebank[1], condition, seed);
        let alignment = aligner.align(&input).unwrap();
        assert_eq!(alignment.sentence, 1);
        assert_eq!(input.reordered(&alignment.order).unwrap(), condition.apply(treebank[1].tree()));
    }
}

#[test]
fn ranks_choose_between_sentences_with_the_same_tree() {
    let after = conllu(&["1 oh oh INTJ _ _ 0 root _ _", "2 - - PUNCT _ _ 1 punct _ _"]);
    let before = conllu(&["1 - - PUNCT _ _ 2 punct _ _", "2 oh oh INTJ _ _ 0 root _ _"]);
    let input = after.replace("_\t1\tpunct", "lin=-4\t1\tpunct");
    assert_eq!(aligned(&[gold(&after), gold(&before)], &input), Some((1, vec![1, 0])));
}

#[test]
fn looser_matches_are_found_but_strangers_are_not() {
    let (treebank, in_order) = ([gold(&list())], Some((0, (0..7).collect())));
    assert_eq!(aligned(&treebank, &list().replace("owl\t", "owlet\t")), in_order);
    assert_eq!(aligned(&treebank, &list().replace("3\tpunct", "1\tpunct")), in_order);
    assert_eq!(aligned(&[gold(&owls())], &owls().replace("hoot", "fly")), None);
    assert_eq!(aligned(&treebank, &owls()), None);
}
