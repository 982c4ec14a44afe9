use binlin_eval::{Curve, Report, Statistics, Trial, html_report};

use crate::fixtures::{apples, chain, edited, perfect, reordered, reversed, sentence};

fn page(trials: &[Trial], curves: &[Curve]) -> String {
    html_report("Test", &Report::new(trials).unwrap(), trials, curves)
}

fn curve(name: &str, values: &[f32]) -> Curve {
    Curve::new(name, name, values.into(), values.into())
}

#[test]
fn words_from_the_input_stay_text() {
    let odd = "\"'<script>&lt;";
    let gold = sentence(&format!("{odd}|{odd}|{odd}|_|0|root b|b|{odd}|_|1|{odd}"));
    let trials = [edited(reversed(&gold), |trial| trial.forms = vec![format!("{odd}s"); 2])];
    let page = html_report(odd, &Report::new(&trials).unwrap(), &trials, &[curve(odd, &[1.0])]);
    assert!(page.contains("<title>&quot;&#39;&lt;script&gt;&amp;lt;</title>"));
    assert!(page.contains(">&quot;&#39;&lt;script&gt;&amp;lt;</text>"));
    assert!(!page.to_lowercase().contains("<script"));
}

#[test]
fn the_page_loads_nothing() {
    let page = page(&[reversed(&apples())], &[curve("order", &[2.0, 1.0])]);
    assert_eq!(page.matches("<svg").count(), 4);
    assert!(["src=", "href=", "url(", "@import"].iter().all(|loader| !page.contains(loader)));
}

#[test]
fn trees_mark_the_misplaced_words() {
    let page = page(&[reordered(&apples(), &[0, 3, 2, 4, 1, 5])], &[]);
    let marked = |class| page.matches(&format!("<g class=\"{class}\"")).count();
    assert_eq!(["side", "sibling", "placed"].map(marked), [2, 4, 6]);
}

#[test]
fn empty_sections_are_left_out() {
    let page = page(&[perfect(&apples())], &[curve("order", &[]), curve("forms", &[f32::NAN])]);
    assert!(page.contains("Scores") && !page.contains("Learning curves") && !page.contains("Worst sentences"));
}

#[test]
fn a_huge_sentence_is_shown_without_its_trees() {
    let page = page(&[reversed(&chain(1000))], &[]);
    assert!(page.contains("w999 w998") && page.contains("are not drawn") && !page.contains("<svg"));
}

#[test]
fn missing_or_malformed_trials_only_lose_their_trees() {
    let gold = apples();
    let report = Report::new(&[reversed(&gold), reversed(&gold)]).unwrap();
    let page = html_report("Test", &report, &[edited(perfect(&gold), |trial| trial.order = vec![9; 6])], &[]);
    assert!(page.contains("Sentence 2") && !page.contains("<svg"));
}

#[test]
fn flat_and_diverging_curves_are_drawn() {
    let cases: [&[f32]; 6] =
        [&[0.0], &[99.5; 3], &[1.0, f32::INFINITY, f32::NAN], &[f32::MIN, f32::MAX], &[f32::MAX], &[1e-40, 0.0]];
    for values in cases {
        let page = page(&[perfect(&apples())], &[curve("order", values)]);
        assert_eq!(page.matches("<circle").count(), 2 * values.iter().filter(|value| value.is_finite()).count());
    }
}

#[test]
fn every_distribution_has_a_plot_even_without_data() {
    for train in [vec![], vec![apples()]] {
        let (stems, plots): (Vec<_>, Vec<_>) = Statistics::new(&train, None).plots().into_iter().unzip();
        assert_eq!(stems, ["forms-per-lemma", "branching-factor", "lemma-length", "form-length", "sentence-length"]);
        assert!(plots.iter().all(|svg| svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>")));
    }
}

#[test]
fn a_long_tail_is_gathered_and_named() {
    let plots = Statistics::new(&[apples(), chain(500)], None).plots();
    assert!(plots[4].1.contains("grey: 150 to 500"));
}
