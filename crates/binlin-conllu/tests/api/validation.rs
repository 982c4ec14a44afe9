use binlin_conllu::validate;

use crate::fixtures::*;

fn valid() -> String {
    conllu(&[
        "# sent_id = a",
        "# text = Let's go!",
        "1-2 Let's _ _ _ _ _ _ _ _",
        "1 Let let VERB _ _ 0 root 0:root _",
        "2 us we PRON _ Case=Acc,Dat|Number[psor]=Plur|NumType=Card 1 obj 1:obj|3:nsubj _",
        "3 go go VERB _ _ 1 xcomp 1:xcomp SpaceAfter=No",
        "3.1 _ _ _ _ _ _ _ 3:obl:à _",
        "4 ! ! PUNCT _ _ 1 punct 1:punct _",
    ])
}

#[test]
fn valid_files_pass() {
    let plus = conllu(&["# global.columns = ID FORM MY:NOTE", "# sent_id = a", "# text = Oh!", "1 Oh x", "2 ! y"]);
    for text in [valid(), plus, String::new()] {
        assert_eq!(validate(input(text)), []);
    }
}

#[test]
fn each_fault_is_named_once_on_its_line() {
    let faults = [
        ("\n", "\r\n", 1, "CRLF"),
        ("# sent", "\u{feff}# sent", 1, "byte order mark"),
        ("# sent", "\n# sent", 1, "surplus blank line"),
        ("\n\n", "\n", 8, "without a blank line"),
        ("\n\n", "\n \n", 9, "only white space"),
        ("\n\n", "\n# late\n\n", 9, "comment after a row"),
        ("\twe\t", "\twe\u{301}\t", 5, "normal form C"),
        ("\twe\t", "\t\t", 5, "column 3 is empty"),
        ("\twe\t", "\twe \t", 5, "trailing"),
        ("\n4\t", "\n5\t", 8, "expected 4"),
        ("\n4\t", "\n04\t", 8, "leading zeros"),
        ("1-2", "1-9", 3, "after the last word"),
        ("1-2", "2-3", 3, "before its first word"),
        ("Let's\t_", "Let's\tlet", 3, "on a multiword token"),
        ("3.1", "3.2", 7, "expected the empty node 3.1"),
        ("3:obl:à", "_", 7, "on an empty node"),
        ("PRON", "pron", 5, "universal tags"),
        ("\tobj", "\tdobj", 5, "universal relation"),
        ("Acc,Dat", "Dat,Acc", 5, "values"),
        ("Case", "Voice", 5, "out of order"),
        ("Case", "case", 5, "Name=Value"),
        ("1\tpunct", "0\troot", 8, "second root"),
        ("1\tpunct", "4\tpunct", 8, "cycle"),
        ("1\tpunct", "_\tpunct", 8, "HEAD"),
        ("1:obj|3:nsubj", "3:nsubj|1:obj", 5, "sort by head"),
        ("1:punct", "9:punct", 8, "not in the sentence"),
        ("sent_id", "name", 1, "no `sent_id`"),
        ("go!", "stay!", 2, "token 3"),
        ("SpaceAfter=No", "_", 2, "no space after"),
    ];
    for (right, wrong, line, cause) in faults {
        let errors = validate(input(valid().replace(right, wrong)));
        let is_named = matches!(&errors[..], [error] if error.line() == Some(line) && error.message().contains(cause));
        assert!(is_named, "{wrong:?}: {errors:?}");
    }
}

#[test]
fn repeated_identifiers_are_found_and_the_count_is_capped() {
    let errors = validate(input(valid().repeat(200)));
    assert_eq!(errors.len(), 100);
    assert!(errors[0].line() == Some(10) && errors[0].message().contains("unique"));
}
