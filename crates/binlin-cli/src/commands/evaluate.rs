use std::collections::BTreeMap;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow};
use binlin::{Condition, GoldSentence, LearningCurve, Realizer};
use binlin_eval::{Curve, Report, Trial, html_report};

use crate::io;
use crate::options::{InputCondition, Pipeline};
use crate::output::Output;
use crate::stream::NO_THREAD;

/// Shuffle a treebank, realize it, and score the pipeline and each stage
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin evaluate dev.conllu --lang en --html report.html")]
pub struct Args {
    /// A treebank file in CoNLL-U
    gold: PathBuf,
    #[command(flatten)]
    pipeline: Pipeline,
    #[command(flatten)]
    input: InputCondition,
    /// Score the treebank's deep trees, to which the model must add function words and punctuation
    #[arg(long, conflicts_with_all = ["hints", "sparse", "minimal", "html"])]
    deep: bool,
    /// Write the scores and the error analysis as JSON
    #[arg(long)]
    json: bool,
    /// Also write them as one self-contained page, with trees and learning curves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn trials<'a>(
    realizer: &Realizer,
    gold: &'a [GoldSentence],
    condition: Condition,
    threads: usize,
) -> Result<Vec<Trial<'a>>> {
    thread::scope(|scope| {
        let start = |part| thread::Builder::new().spawn_scoped(scope, move || realizer.trials(part, condition));
        let parts =
            gold.chunks(gold.len().div_ceil(threads)).map(start).collect::<Result<Vec<_>, _>>().context(NO_THREAD)?;
        let mut trials = Vec::new();
        for part in parts {
            trials.extend(part.join().map_err(|_| anyhow!("a worker thread failed"))??);
        }
        Ok(trials)
    })
}

pub fn run(args: Args) -> Result<()> {
    let page = args
        .html
        .as_deref()
        .map(|path| Output::create(Some(path), args.pipeline.files().chain([&args.gold])))
        .transpose()?;
    let realizer = args.pipeline.load()?;
    let gold = io::read_treebanks(std::slice::from_ref(&args.gold))?;
    if args.deep {
        let scores = realizer.evaluate_deep(&gold)?;
        return match args.json {
            true => io::print_json(&scores.iter().map(|(kind, own)| (kind.as_str(), own)).collect::<BTreeMap<_, _>>()),
            false => scores.iter().try_for_each(|(kind, scores)| io::print(format_args!("{kind:<7}{scores}"))),
        };
    }
    let trials = trials(&realizer, &gold, args.input.condition(), args.pipeline.machine.threads())?;
    let report = Report::new(&trials)?;
    if let Some(mut page) = page {
        let curve = |LearningCurve { stage, metric, losses, scores, .. }| Curve::new(stage, metric, losses, scores);
        let curves: Vec<_> = realizer.model().metadata().curves.iter().cloned().map(curve).collect();
        let title = args.gold.file_name().unwrap_or_default().to_string_lossy();
        page.write(html_report(&format!("binlin on {title}"), &report, &trials, &curves))?;
        page.finish()?;
    }
    if args.json {
        return io::print_json(&report);
    }
    io::print(format_args!("{report}\n\n{}\n\n{}", report.accuracy, report.analysis))
}
