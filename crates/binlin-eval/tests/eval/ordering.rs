use binlin_core::GoldSentence;
use binlin_eval::{OrderingErrors, Report};

use crate::fixtures::{apples, chain, counts, edited, perfect, reordered, sentence};

fn errors(gold: &GoldSentence, order: &[usize]) -> OrderingErrors {
    Report::new(&[reordered(gold, order)]).unwrap().analysis.ordering
}

fn misplaced(errors: &OrderingErrors) -> Vec<(&str, usize, usize)> {
    let rows = errors.by_relation.iter().filter(|row| row.misplaced.count > 0);
    rows.map(|row| (row.relation.as_str(), row.misplaced.count, row.wrong_side.count)).collect()
}

#[test]
fn swapped_siblings_both_count_at_the_depth_of_their_head() {
    let errors = errors(&apples(), &[0, 1, 3, 2, 4, 5]);
    assert_eq!(misplaced(&errors), [("amod", 2, 0)]);
    let by_depth: Vec<_> = errors.by_depth.iter().map(|row| [row.families, row.pairs].map(counts)).collect();
    assert_eq!(by_depth, [[(0, 1), (0, 6)], [(1, 1), (1, 3)]]);
}

#[test]
fn a_moved_phrase_is_an_error_of_its_top_word() {
    let errors = errors(&apples(), &[0, 2, 3, 4, 1, 5]);
    assert_eq!(misplaced(&errors), [("obj", 1, 1)]);
    assert_eq!([errors.sentences, errors.wrong_side, errors.crossing_only].map(counts), [(1, 1), (1, 5), (0, 1)]);
}

#[test]
fn identical_subtrees_are_interchangeable_but_their_insides_are_checked() {
    let gold = sentence(
        "Very|very|ADV|_|2|advmod old|old|ADJ|_|5|amod very|very|ADV|_|4|advmod old|old|ADJ|_|5|amod
         men|man|NOUN|_|0|root",
    );
    assert_eq!(errors(&gold, &[2, 3, 0, 1, 4]).sentences.count, 0);
    assert_eq!(misplaced(&errors(&gold, &[3, 2, 0, 1, 4])), [("advmod", 1, 1)]);
}

#[test]
fn equal_words_with_different_dependents_are_not_interchangeable() {
    let gold = sentence("old|old|ADJ|_|4|amod very|very|ADV|_|3|advmod old|old|ADJ|_|4|amod men|man|NOUN|_|0|root");
    assert_eq!(misplaced(&errors(&gold, &[1, 2, 0, 3])), [("amod", 2, 0)]);
}

#[test]
fn a_missed_crossing_arc_misplaces_nothing() {
    let gold = sentence("people|people|NOUN|_|2|nsubj came|come|VERB|_|0|root singing|sing|VERB|_|1|acl");
    let errors = errors(&gold, &[0, 2, 1]);
    assert_eq!([errors.sentences, errors.crossing_only, errors.misplaced].map(counts), [(1, 1), (1, 1), (0, 2)]);
}

#[test]
fn the_deepest_possible_tree_shares_the_last_row() {
    let gold = chain(10_000);
    let trial = edited(perfect(&gold), |trial| trial.order = (0..10_000).rev().collect());
    let errors = Report::new(&[trial]).unwrap().analysis.ordering;
    let last = errors.by_depth.last().unwrap();
    assert_eq!((last.depth, counts(last.families)), (8, (9991, 9991)));
}
