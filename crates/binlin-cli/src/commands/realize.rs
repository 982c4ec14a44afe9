use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use binlin::conllu::TreeReader;
use binlin::{Realization, Realizer, Style, Tree};
use clap::CommandFactory;

use crate::formats::Format;
use crate::io;
use crate::options::{Pipeline, one_of};
use crate::output::Output;
use crate::stream;
use crate::warnings::{Doubt, Warnings, doubts};

/// Turn trees into sentences
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin realize trees.conllu --lang en")]
pub struct Args {
    /// CoNLL-U, a shared-task file or JSON trees, gzipped or not; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    pipeline: Pipeline,
    /// What to write for each sentence
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Prose fit to print, or as the treebank's authors wrote (use corpus for scores)
    #[arg(long, default_value_t, value_parser = one_of::<Style>(Style::NAMES))]
    style: Style,
    /// Write a list of up to K sentences for each tree, best first; needs --format json
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..=1000))]
    nbest: Option<u16>,
    /// Write an empty line for a bad sentence, go on, and exit with 1 at the end
    #[arg(long)]
    keep_going: bool,
    /// Refuse a sentence with a tag or a feature that would be ignored, rather than warn
    #[arg(long)]
    strict: bool,
    /// Show for each word the rules that fired and where its form came from; needs --format text or json
    #[arg(long, conflicts_with = "nbest")]
    explain: bool,
    /// Write to this file rather than standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// One sentence of the input.
struct Item {
    number: usize,
    line: usize,
    tree: Result<Tree>,
}

/// The output for one sentence, with what was ignored in it.
type Rendered = Result<(String, Vec<Doubt>)>;

struct Worker {
    realizer: Realizer,
    format: Format,
    nbest: Option<u16>,
    strict: bool,
    explain: bool,
}

impl Worker {
    fn explained(&self, sentence: &Realization) -> Result<String> {
        let explanation = self.realizer.explain(sentence);
        if self.format == Format::Text {
            return Ok(format!("{sentence}\n{explanation}\n"));
        }
        let mut object = serde_json::to_value(sentence)?;
        object["explanation"] = serde_json::to_value(explanation.words)?;
        Ok(format!("{object}\n"))
    }

    fn render(&self, number: usize, tree: &Tree, sentence: Option<Realization>) -> Rendered {
        let sentences = match sentence {
            Some(sentence) => vec![sentence],
            None => self.realizer.n_best(tree, self.nbest.unwrap_or(1).into())?,
        };
        let best = sentences.first().context("the orderer gave no order")?;
        let doubts = doubts(&self.realizer, tree, Some(best));
        if let Some(doubt) = doubts.first().filter(|_| self.strict) {
            bail!("{doubt}");
        }
        let text = match self.nbest {
            Some(_) => serde_json::to_string(&sentences)? + "\n",
            None if self.explain => self.explained(best)?,
            None => self.format.render(number, tree, best)?,
        };
        Ok((text, doubts))
    }

    /// Each item's number and line, and its output or error. `file` names the input.
    fn process(&self, items: Vec<Item>, file: &str) -> Vec<(usize, usize, Rendered)> {
        let mut trees = Vec::new();
        let places: Vec<_> =
            items.into_iter().map(|item| (item.number, item.line, item.tree.map(|tree| trees.push(tree)))).collect();
        // If the batch fails, its trees go one by one, so that the error has a place and the others survive.
        let mut batch =
            self.nbest.is_none().then(|| self.realizer.realize_batch(&trees).ok()).flatten().into_iter().flatten();
        let mut trees = trees.iter();
        let mut render = |number, line| {
            let tree = trees.next().context("a tree went missing")?;
            self.render(number, tree, batch.next()).with_context(|| format!("{file}:{line}"))
        };
        places
            .into_iter()
            .map(|(number, line, read)| (number, line, read.and_then(|()| render(number, line))))
            .collect()
    }
}

pub fn run(args: Args) -> Result<()> {
    let refuse = |message| crate::Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
    if args.nbest.is_some() && args.format != Format::Json {
        refuse("--nbest needs --format json");
    } else if args.explain && !matches!(args.format, Format::Text | Format::Json) {
        refuse("--explain needs --format text or json");
    }
    let mut output = Output::create(args.output.as_deref(), args.pipeline.files().chain([&args.file]))?;
    let realizer = args.pipeline.load()?.with_style(args.style);
    let input = io::open(&args.file)?;
    let (file, worker_file) = (input.name().to_owned(), input.name().to_owned());
    let worker =
        Worker { realizer, format: args.format, nbest: args.nbest, strict: args.strict, explain: args.explain };
    let mut reader = TreeReader::new(input)?;
    let items = (1..).map_while(move |number| {
        let tree = reader.next();
        io::warn(reader.take_warnings());
        Some(Item { number, line: reader.line(), tree: tree?.map_err(Into::into) })
    });

    let words = |item: &Item| item.tree.as_ref().map_or(1, Tree::len);
    let (mut failures, mut warnings) = (0, Warnings::default());
    let write = |results: Vec<(usize, usize, Rendered)>| {
        for (number, line, result) in results {
            match result {
                Ok((text, doubts)) => {
                    warnings.report(doubts, format_args!("{file}:{line}"));
                    output.write(text)?;
                }
                Err(error) if args.keep_going => {
                    io::note(format_args!("error: {}", io::describe(&error)));
                    failures += 1;
                    output.write(args.format.placeholder(number))?;
                }
                Err(error) => return Err(error),
            }
        }
        output.flush()
    };
    stream::map_batches(
        items,
        (words, args.pipeline.machine.batch_words()),
        args.pipeline.machine.threads(),
        move |items| worker.process(items, &worker_file),
        write,
    )?;
    output.finish()?;
    ensure!(failures == 0, "{failures} of the sentences could not be realized");
    Ok(())
}
