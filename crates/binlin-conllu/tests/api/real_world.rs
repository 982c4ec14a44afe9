//! What editors, spreadsheets and parsers make of CoNLL-U.

use binlin_conllu::WarningKind::*;
use binlin_conllu::{Column, Id, Sentence, Writer};
use binlin_core::Reference;

use crate::fixtures::*;

#[test]
fn byte_order_marks_are_dropped_at_line_starts_and_kept_in_fields() {
    assert_eq!(rewritten(format!("\u{feff}{0}\u{feff}{0}", owls())), (owls().repeat(2), vec![(ByteOrderMark, 1)]));
    let inside = owls().replace("owl", "\u{feff}owl");
    assert_eq!(rewritten(&inside), (inside.clone(), vec![(ByteOrderMarkInField, 1)]));
    assert_eq!(tree(&inside), tree(&owls()));
}

#[test]
fn crlf_is_written_as_lf() {
    assert_eq!(rewritten(owls().replace('\n', "\r\n")), (owls(), vec![(CarriageReturn, 1)]));
    assert_refused(owls().replace('\n', "\r"), 1, "carriage return");
    assert_eq!(input("\u{feff}a\r\n\r\nb").lines().unwrap(), ["a", "", "b"]);
}

#[test]
fn utf16_is_recognised_and_bad_bytes_are_located() {
    let text = owls().replace("Owls", "🦉");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
        assert_refused(&encode(&owls())[2..], 1, "without a byte order mark");
        assert_eq!(rewritten(encode(&text)), (text.clone(), vec![(Utf16, 1)]));
        assert_eq!(rewritten(encode(&format!("\u{feff}{text}"))).0, text);
        assert_refused([encode(&text), unit(0xd800).to_vec()].concat(), 4, "not valid UTF-16");
    }
    assert_refused([owls().as_bytes(), b"# caf\xe9\n", owls().as_bytes()].concat(), 4, "0xE9 at character 6");
    assert_eq!(input(b"fine\n\xff\n").lines().unwrap_err().line(), Some(2));
}

#[test]
fn spaces_for_tabs_are_repaired_only_if_ten_fields_result() {
    assert_eq!(rewritten(owls().replace('\t', "  ")), (owls(), vec![(SpacesForTabs, 1)]));
    let ambiguous = conllu(&["1 9~000 9000 NUM~CD _ 0 root _ _"]);
    assert_refused(&ambiguous, 1, "found 9 columns, expected 10");
    assert_refused(&ambiguous, 1, "holds a space");
    assert_refused("Owls hoot.\nSo do we.\n", 1, "plain text");
}

#[test]
fn sentences_end_without_proper_blank_lines() {
    let unseparated = format!("{}\n# next\n{}", owls().trim_end(), owls().trim_end());
    assert_eq!(rewritten(unseparated), (format!("{0}# next\n{0}", owls()), vec![(MissingBlankLine, 3)]));
    assert_eq!(rewritten(format!("\n{}\n \t\n\n{}", owls().trim_end(), owls())), (owls().repeat(2), vec![]));
}

#[test]
fn a_word_may_hold_spaces() {
    let text = conllu(&["1 9~000 9~000 NUM _ _ 0 root _ Gloss=nine~thousand"]);
    assert_eq!(rewritten(&text), (text.clone(), vec![]));
    assert_eq!(gold(&text).forms(), ["9 000"]);
}

#[test]
fn white_space_tokens_are_named() {
    assert_refused(owls().replace("Owls\towl", " \t "), 1, "not be blank");
    assert_refused(owls().replace("Owls\towl", "\t\t\t"), 1, "itself a tab");
    assert_refused(owls().replace("Owls\towl", "\n\t\n"), 1, "line break");
    for form in ["", "a\tb", "a\nb", "a\r"] {
        assert!(Sentence::new().push_row(["1", form, "_", "X", "_", "_", "0", "root", "_", "_"]).is_err());
    }
    assert!(Sentence::new().push_comment("a\nb").is_err());
}

#[test]
fn underscores_and_hashes_can_be_words() {
    assert_eq!(gold(&conllu(&["1 # # SYM _ _ 0 root _ _", "2 _ _ SYM _ _ 1 dep _ _"])).forms(), ["#", "_"]);
    assert_eq!(lemmas(&tree(&conllu(&["1 _ _ PUNCT _ _ 0 root _ _"]))), ["_"]);
}

#[test]
fn missing_values_fall_back_or_are_named() {
    assert_eq!(lemmas(&tree(&owls().replace("owl", ""))), ["Owls", "hoot"]);
    assert_eq!(rewritten(owls().replace("\t_\t_\n", "\t\t\t\n")), (owls(), vec![(EmptyField, 1)]));
    let unparsed = owls().replace("0\troot", "_\t_");
    assert_eq!(rewritten(&unparsed).0, unparsed);
    assert_refused(unparsed, 2, "HEAD is `_`");
    assert_refused(owls().replace("nsubj", "_"), 1, "DEPREL is `_`");
    assert_refused(conllu(&["1 Owls owl _ _ _ 0 root _ _"]), 1, "UPOS is `_`");
    assert_refused(conllu(&["1 _ _ NOUN _ _ 0 root _ _"]), 1, "withheld");
}

#[test]
fn empty_nodes_are_kept_but_not_realized() {
    let node = |id: &str| format!("{id} be be AUX _ _ _ _ 1:cop _");
    let text = conllu(&[&node("0.1"), "1 Owls owl NOUN _ _ 0 root _ _", &node("1.1"), &node("1.10")]);
    assert_eq!(rewritten(&text), (text.clone(), vec![]));
    assert_eq!(sentence(&text).rows().last().unwrap().id(), Id::EmptyNode(1, 10));
    assert_eq!(lemmas(&tree(&text)), ["owl"]);
}

#[test]
fn ranges_stay_beside_the_tree() {
    let text = conllu(&[
        "1-2 Let's _ _ _ _ _ _ _ SpaceAfter=No",
        "1 Let let VERB _ _ 0 root _ _",
        "2 us we PRON _ _ 1 obj _ _",
        "3 ! ! PUNCT _ _ 1 punct _ _",
    ]);
    let references = [Reference::Text, Reference::Tokens, Reference::Words].map(|kind| gold(&text).reference(kind));
    assert_eq!(references, ["Let's!", "Let's !", "Let us !"]);
    assert_eq!(rewritten(text.replace("1-2", "1-1")).1, [(OneWordRange, 1)]);
    for range in ["1-4", "2-1", "0-1"] {
        assert_eq!(sentence(&text.replace("1-2", range)).to_gold().unwrap_err().line(), Some(1));
    }
}

#[test]
fn a_bad_sentence_gives_one_error_and_the_next_is_read() {
    let bad = conllu(&["1 Owls owl", "2 hoot", "7"]);
    assert_eq!(outcomes(format!("{bad}{}{bad}", owls())), ["line 1", "hoot", "line 8"]);
    assert_eq!(outcomes(format!("{}\n{}", bad.trim_end(), owls())), ["line 1", "hoot"]);
    assert_refused(owls().replace("2\thoot", "3\thoot"), 2, "found ID `3`, expected 2");
}

#[test]
fn plus_columns_are_mapped_by_name() {
    let text = conllu(&["# global.columns = LEMMA ID MY:NOTE UPOS DEPREL HEAD", "owl 1 wise NOUN root 0"]);
    assert_eq!(rewritten(&text), (text.clone(), vec![]));
    assert_eq!(sentence(&text).rows().next().unwrap().field_named("MY:NOTE"), Some("wise"));
    assert_eq!(outcomes(text.clone() + &conllu(&["lark 1 _ NOUN root 0"])), ["owl", "lark"]);
    assert_eq!(outcomes(format!("{}\n{text}", owls().trim_end())), ["hoot", "owl"]);
    assert_refused(text.replace("HEAD", "MY:HEAD"), 1, "no HEAD column");
    assert_refused(text.replace("ID", "NUMBER") + &owls(), 1, "no ID column");
}

#[test]
fn foreign_tags_are_kept_with_one_warning() {
    let text = conllu(&["1 Owls owl N _ pl|3 2 SBJ _ _", "2 hoot hoot V _ _ 0 ROOT _ _"]);
    assert_eq!(rewritten(&text), (text.clone(), vec![(UnknownTags, 1)]));
    assert_eq!(tree(&text).word(0).features.as_str(), "3|Pl");
}

#[test]
fn only_a_root_may_be_its_own_head() {
    assert_eq!(rewritten(owls().replace("0\troot", "2\tROOT")), (owls(), vec![(SelfHeadedRoot, 2)]));
    assert_refused(owls().replace("2\tnsubj", "1\tnsubj"), 1, "its own head");
}

#[test]
fn several_roots_are_joined_and_other_non_trees_are_located() {
    let two_roots = owls().replace("2\tnsubj", "0\troot");
    assert_eq!(rewritten(&two_roots).1, [(SeveralRoots, 2)]);
    assert_eq!(tree(&two_roots).len(), 2);
    assert_refused(owls().replace("0\troot", "1\tdep"), 1, "words 1, 2 form a cycle");
    assert_refused(format!("# note\n{}", owls().replace("0\troot", "9\tdep")), 3, "head 9, out of range");
}

#[test]
fn decomposed_text_is_kept_but_looked_up_composed() {
    let text = conllu(&["1 Ole\u{301} ole\u{301} INTJ _ _ 0 root _ _"]);
    assert_eq!(rewritten(&text), (text.clone(), vec![(NotNormalized, 1)]));
    assert_eq!([Reference::Words, Reference::Lemmas].map(|kind| gold(&text).reference(kind)), ["Olé", "olé"]);
}

#[test]
fn the_order_of_features_does_not_matter() {
    let features = |list: &str| tree(&owls().replace("Number=Plur", list)).word(0).features.to_string();
    assert_eq!(features("NumType=Card|Number[psor]=Sing|Case=Dat,Acc"), "Case=Acc,Dat|Number[psor]=Sing|NumType=Card");
}

#[test]
fn misc_splits_on_pipes_and_the_first_equals_sign() {
    let sentence = sentence(&conllu(&["1 x x X _ _ 0 root _ Bare|Sum=a=b|Gloss=,"]));
    let row = sentence.rows().next().unwrap();
    assert_eq!(["Bare", "Sum", "Gloss", "Su"].map(|name| row.misc(name)), [Some(""), Some("a=b"), Some(","), None]);
    assert_eq!(row.field(Column::Misc), "Bare|Sum=a=b|Gloss=,");
}

#[test]
fn comments_are_kept_in_order_and_found_by_key() {
    let text = format!("#\n# newdoc\n# text_en = no\n#text=a = b\n{}", owls());
    assert_eq!(rewritten(&text), (text.clone(), vec![]));
    let sentence = sentence(&text);
    assert_eq!(["newdoc", "text", "sent_id"].map(|key| sentence.comment(key)), [Some(""), Some("a = b"), None]);
    let inside = owls().replace("\n2", "\n# late\n2");
    assert_eq!(rewritten(inside), (format!("# late\n{}", owls()), vec![(MisplacedComment, 2)]));
    assert_eq!(outcomes(format!("# header\n\n{}# text = lost\n\n", owls())), ["hoot", "line 6"]);
}

#[test]
fn a_built_sentence_is_written_as_conllu() {
    let mut built = Sentence::new();
    built.push_row(["1", "Oh", "oh", "INTJ", "_", "_", "0", "root", "_", "_"]).unwrap();
    built.push_comment("text = Oh").unwrap();
    assert!(built.push_row(["3", "no", "no", "INTJ", "_", "_", "1", "dep", "_", "_"]).is_err());
    let mut writer = Writer::new(Vec::new());
    writer.write(&built).unwrap();
    assert_eq!(writer.into_inner(), conllu(&["# text = Oh", "1 Oh oh INTJ _ _ 0 root _ _"]).as_bytes());
    assert_eq!(lemmas(&built.to_tree().unwrap()), ["oh"]);
}

#[test]
fn the_letter_case_of_tags_relations_and_features_does_not_matter() {
    let untidy = owls().replace("NOUN", "noun").replace("nsubj", "NSUBJ").replace("Number=Plur", "NUMBER=PLUR");
    assert_eq!(tree(&untidy), tree(&owls()));
    assert_eq!(rewritten(&untidy), (untidy.clone(), vec![]));
    let glued = owls().replace("nsubj\t_\t_", "nsubj\t_\tspaceafter=no ");
    assert_eq!(gold(&glued).reference(Reference::Text), "Owlshoot");
}

#[test]
fn a_feature_may_be_repeated_only_with_the_same_value() {
    assert_eq!(tree(&owls().replace("Plur", "Plur|Number=Plur")), tree(&owls()));
    assert_refused(owls().replace("Plur", "Plur|Number=Sing"), 1, "`Number` has two values");
}

#[test]
fn what_a_spreadsheet_did_is_named() {
    for form in [r#"",""#, r#""""""#] {
        assert_eq!(rewritten(owls().replace("Owls", form)).1, [(QuotedField, 1)]);
    }
    assert_eq!(rewritten(owls().replace("Owls", "\"")).1, []);
    assert_refused(owls().replace('\t', ";"), 1, "CSV");
}

#[test]
fn a_word_with_neither_form_nor_lemma_draws_a_warning() {
    assert_eq!(rewritten(owls().replace("Owls\towl", "_\t_")).1, [(MissingSpelling, 1)]);
}

#[test]
fn indented_text_is_read_with_its_comments() {
    let text = format!("# text = Owls hoot\n{}", owls());
    let indented: String = text.lines().map(|line| format!("    {line}\n")).collect();
    assert_eq!(rewritten(indented).0, text);
}
