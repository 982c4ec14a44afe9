//! The report as a web page.

mod arcs;
mod markup;

use serde::Serialize;

use crate::analysis::placement::{faults, positions};
use crate::plots::line;
use crate::{Report, Trial, WorstSentence};
use arcs::Diagram;
use markup::{escape, table};

const STYLE: &str = include_str!("html/style.css");
const MOST_WORDS_DRAWN: usize = 200;
const SENTENCES_UNFOLDED: usize = 3;

/// How the training of one stage went.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Curve {
    /// The name of the stage.
    pub stage: String,
    /// What `scores` measures.
    pub metric: String,
    /// The training loss of each epoch.
    pub losses: Vec<f32>,
    /// The score on the development data after each epoch.
    pub scores: Vec<f32>,
}

impl Curve {
    /// The curve of one stage, with a loss and a score for each epoch.
    pub fn new(stage: impl Into<String>, metric: impl Into<String>, losses: Vec<f32>, scores: Vec<f32>) -> Self {
        Self { stage: stage.into(), metric: metric.into(), losses, scores }
    }
}

/// One self-contained page, with no scripts and no external resources: the scores, the analysis,
/// the learning curves, and the worst sentences with their trees.
///
/// `trials` are those that the report was made from. A sentence is shown without its trees if it has
/// over 200 words, or if its trial is missing or malformed.
pub fn html_report(title: &str, report: &Report, trials: &[Trial], curves: &[Curve]) -> String {
    let title = escape(title);
    let (sentences, words) = (report.sentences, report.word_count);
    let sections =
        [scores(report), inflection(report), ordering(report), learning(curves), worst(report, trials)].concat();
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p class="note">Sentences: {sentences} · Words: {words}</p></header>
<main>
{sections}</main>
</body>
</html>
"#
    )
}

/// A section with nothing to show is left out.
fn section(heading: &str, note: &str, body: &str) -> String {
    if body.is_empty() {
        return String::new();
    }
    format!("<section>\n<h2>{heading}</h2>\n<p class=\"note\">{note}</p>\n{body}</section>\n")
}

fn side_by_side(left: &str, right: &str) -> String {
    format!("<div class=\"columns\"><div>{left}</div><div>{right}</div></div>\n")
}

fn scores(report: &Report) -> String {
    let figures = [("pipeline", report.text.bleu, "BLEU on text")].into_iter().chain(report.stages());
    let tiles = figures.map(|(name, score, measure)| {
        format!("<div class=\"card\"><h3>{name}</h3><strong>{score:.2}</strong><p class=\"note\">{measure}</p></div>")
    });
    let note = "The whole pipeline, and each stage alone. Case is ignored. \
        The SR’18 shared task scored against text, SR’19 and SR’20 against tokens.";
    let tiles: String = tiles.collect();
    section("Scores", note, &format!("<div class=\"tiles\">{tiles}</div>\n{}", table(&report.pipeline_table())))
}

fn inflection(report: &Report) -> String {
    let note = "Words inflected in the gold order. An error’s kind depends on the forms that the gold data has: \
        an alternative form occurs there with the same lemma and features, a wrong form with the same lemma, \
        and an unattested one not at all.";
    let overview = table(&report.accuracy.summary_table()) + &table(&report.analysis.inflection_table());
    section("Inflection", note, &side_by_side(&overview, &table(&report.accuracy.upos_table())))
}

fn ordering(report: &Report) -> String {
    let note = "A family is a head and its direct dependents. A dependent is misplaced if it has changed order with \
        its head or a sibling. Exchanging identical subtrees is no error.";
    let errors = &report.analysis.ordering;
    let overview = table(&errors.summary_table()) + &table(&errors.depth_table());
    section("Ordering", note, &side_by_side(&overview, &table(&errors.relation_table())))
}

fn learning(curves: &[Curve]) -> String {
    let figure = |stage: &str, measure: &str, values: &[f32]| {
        let (stage, measure, chart) = (escape(stage), escape(measure), line::by_epoch(values)?);
        Some(format!("<figure class=\"card\"><figcaption><b>{stage}</b> {measure}</figcaption>{chart}</figure>"))
    };
    let row = |curve: &Curve| {
        let figures = [figure(&curve.stage, "loss", &curve.losses), figure(&curve.stage, &curve.metric, &curve.scores)];
        let figures: String = figures.into_iter().flatten().collect();
        (!figures.is_empty()).then(|| format!("<div class=\"columns\">{figures}</div>\n"))
    };
    let note = "The training loss, and the score on the development data, after each epoch.";
    section("Learning curves", note, &curves.iter().filter_map(row).collect::<String>())
}

fn worst(report: &Report, trials: &[Trial]) -> String {
    let note = "Ranked by token edits for their length. Both trees show the gold forms. Marked words are \
        <b class=\"side\">on the wrong side of their head</b> or <b class=\"sibling\">swapped with a sibling</b>.";
    let card = |(rank, sentence): (usize, &WorstSentence)| {
        let WorstSentence { index, edits, length, reference, output } = sentence;
        let trial = trials.get(*index).filter(|trial| trial.check(index + 1).is_ok());
        format!(
            "<article class=\"card\"><h3>Sentence {} <span class=\"note\">edits: {edits}, tokens: {length}</span></h3>\
             <dl><dt>reference</dt><dd dir=\"auto\">{}</dd><dt>output</dt><dd dir=\"auto\">{}</dd></dl>{}</article>\n",
            index + 1,
            escape(reference),
            escape(output),
            trial.map(|trial| trees(trial, rank < SENTENCES_UNFOLDED)).unwrap_or_default(),
        )
    };
    section("Worst sentences", note, &report.analysis.worst.iter().enumerate().map(card).collect::<String>())
}

fn trees(trial: &Trial, is_unfolded: bool) -> String {
    let tree = trial.gold.tree();
    if tree.len() > MOST_WORDS_DRAWN {
        return format!("<p class=\"note\">Trees of over {MOST_WORDS_DRAWN} words are not drawn.</p>");
    }
    let predicted = positions(tree, &trial.order);
    let diagram = Diagram { gold: trial.gold, faults: &faults(tree, &predicted) };
    format!(
        "<details{}><summary>Trees</summary><div class=\"trees\" tabindex=\"0\">{}{}</div></details>",
        if is_unfolded { " open" } else { "" },
        diagram.svg("Gold order", &Vec::from_iter(0..tree.len())),
        diagram.svg("Predicted order", &predicted),
    )
}
