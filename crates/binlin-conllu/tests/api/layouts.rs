//! The shared tasks' files, and what training and scoring take from a treebank.

use binlin_conllu::{Sentence, read_gold, read_references};
use binlin_core::Reference;

use crate::fixtures::*;

fn shallow() -> String {
    conllu(&["1 ! _ PUNCT _ lin=+1 2 punct _ _", "2 owl _ NOUN NNS lin=-3|Number=Plur 0 root _ _"])
}

#[test]
fn shallow_input_gives_ranked_trees_but_no_gold() {
    let tree = tree(&shallow());
    assert_eq!(lemmas(&tree), ["!", "owl"]);
    assert_eq!((tree.word(0).placement.rank, &tree.word(0).xpos), (Some(1), &None));
    assert_eq!([0, 1].map(|word| tree.word(word).features.as_str()), ["", "Number=Plur"]);
    assert_refused(shallow().replace("+1", "first"), 1, "expected a rank");
    for text in [shallow(), shallow().replace("lin=", "Rank=")] {
        assert!(sentence(&text).to_gold().unwrap_err().message().contains("shuffled"));
        assert!(read_gold(input(&text)).is_err() && read_references(input(&text), Reference::Words).is_err());
    }
}

#[test]
fn training_files_are_put_in_their_original_order() {
    let text = conllu(&[
        "1 hoot hooted VERB _ original_id=2 0 root _ _",
        "2 owl Owls NOUN _ original_id=1|Number=Plur 1 nsubj _ _",
    ]);
    assert_eq!(lemmas(&tree(&text)), ["hoot", "owl"]);
    let gold = gold(&text);
    assert_eq!(gold.reference(Reference::Text), "Owls hooted");
    assert_eq!((gold.tree().word(0).head, gold.tree().word(0).features.as_str()), (Some(1), "Number=Plur"));
    assert_eq!(sentence(&text.replace("id=1", "id=2")).to_gold().unwrap_err().line(), Some(2));
}

#[test]
fn deep_input_is_refused_by_name() {
    assert_refused(conllu(&["1 hoot _ VERB _ _ 0 ROOT _ _", "2 owl _ NOUN _ _ 1 A1 _ _"]), 1, "deep-track (T2)");
    assert_refused(conllu(&["1 hoot _ VERB _ _ 0 ROOT _ _"]), 1, "deep-track (T2)");
}

#[test]
fn a_tree_is_written_without_forms_and_reads_back() {
    let written = Sentence::from_tree(&tree(&shallow()));
    let expected = conllu(&["1 _ ! PUNCT _ lin=+1 2 punct _ _", "2 _ owl NOUN NNS Number=Plur|lin=-3 0 root _ _"]);
    assert_eq!(written.to_string(), expected);
    assert_eq!(written.to_tree().unwrap(), tree(&shallow()));
    assert!(written.to_gold().unwrap_err().message().contains("no forms"));
}

#[test]
fn one_sentence_may_lack_lemmas_but_not_a_whole_treebank() {
    let bare = conllu(&["# text = Oh", "1 Oh _ INTJ _ _ 0 root _ _"]);
    assert_eq!(read_gold(input(bare.clone() + &owls())).unwrap().0.len(), 2);
    assert!(read_gold(input(&bare)).unwrap_err().message().contains("no lemmas"));
}

#[test]
fn references_need_no_tree() {
    let text = conllu(&["#text = Au lit", "1-2 Au _ _ _ _ _ _ _ _", "1 À à _ _ _ _ _ _ _", "2 le _ _ _ _ _ _ _ _"]);
    let references: Vec<_> =
        Reference::ALL.iter().flat_map(|&kind| read_references(input(&text), kind).unwrap()).collect();
    assert_eq!(references, ["Au lit", "Au", "À le", "à le"]);

    let comments = "# text = One\n\n# sent_id = 2\n# text =\n";
    assert_eq!(read_references(input(comments), Reference::Text).unwrap(), ["One", ""]);
    assert!(read_references(input(comments), Reference::Tokens).unwrap_err().message().contains("only comments"));
    assert!(read_references(input(owls()), Reference::Text).unwrap_err().message().contains("# text"));
}

#[test]
fn a_treebank_may_lack_some_forms_and_lemmas_but_not_most() {
    let file = |[first, second, third]: [&str; 3]| {
        let word = |id, spelling| format!("{id} {spelling} NOUN _ _ {} dep _ _", id - 1);
        conllu(&["# c", &word(1, first), &word(2, second), &word(3, third), "4 . . punct _ _ 1 punct _ _"])
    };
    assert!(read_gold(input(file(["a a", "b b", "_ _"]))).is_ok());
    for (words, cause) in [
        (["a a", "b _", "c _"], "2 of 3 words have `_` for their lemma"),
        (["a a", "_ b", "_ c"], "the text is withheld"),
        (["a a", "_ _", "_ _"], "the text is withheld"),
    ] {
        let error = read_gold(input(file(words))).unwrap_err();
        assert!(error.line() == Some(3) && error.message().contains(cause), "{error}");
    }
    assert!(read_references(input(file(["_ _"; 3])), Reference::Words).unwrap_err().message().contains("withheld"));
}

#[test]
fn references_may_be_plain_lines() {
    let read = |text: &str| read_references(input(text), Reference::Words);
    assert_eq!(read("\u{feff}\r\n1 owl hoots.\r\n\r\n# no\r\n \r\n\r\n").unwrap(), ["", "1 owl hoots.", "", "# no"]);
    assert_eq!(read("One.\rTwo.\r").unwrap(), ["One.", "Two."]);
    assert_eq!(read(&format!("\n{}", owls().replace('\t', " "))).unwrap(), ["Owls hoot"]);
    assert!(read("1\tOwls\n").is_err() && read(r#"{"lemma": "owl"}"#).is_err());
}
