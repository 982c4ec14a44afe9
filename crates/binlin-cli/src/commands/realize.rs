use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use binlin::conllu::TreeReader;
use binlin::{Realizer, Style, Tree};
use clap::CommandFactory;

use crate::formats::Format;
use crate::io::{self, Output};
use crate::options::{Pipeline, one_of};
use crate::stream;
use crate::warnings::TagWarnings;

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

struct Worker {
    realizer: Realizer,
    format: Format,
    nbest: Option<u16>,
    file: String,
}

impl Worker {
    /// Each item's number, and its output or error.
    fn process(&self, items: Vec<Item>) -> Vec<(usize, Result<String>)> {
        let mut trees = Vec::new();
        let places: Vec<_> =
            items.into_iter().map(|item| (item.number, item.line, item.tree.map(|tree| trees.push(tree)))).collect();
        // If the batch fails, its trees go one by one, so that the error has a place and the others survive.
        let mut batch =
            self.nbest.is_none().then(|| self.realizer.realize_batch(&trees).ok()).flatten().into_iter().flatten();
        let mut trees = trees.iter();
        let mut render = |number, line| {
            let (tree, place) = (trees.next().context("a tree went missing")?, || format!("{}:{line}", self.file));
            if let Some(count) = self.nbest {
                return Ok(
                    serde_json::to_string(&self.realizer.n_best(tree, count.into()).with_context(place)?)? + "\n"
                );
            }
            let sentence = batch.next().map_or_else(|| self.realizer.realize(tree), Ok).with_context(place)?;
            self.format.render(number, tree, &sentence).with_context(place)
        };
        places.into_iter().map(|(number, line, read)| (number, read.and_then(|()| render(number, line)))).collect()
    }
}

pub fn run(args: Args) -> Result<()> {
    if args.nbest.is_some() && args.format != Format::Json {
        crate::Cli::command().error(clap::error::ErrorKind::ArgumentConflict, "--nbest needs --format json").exit();
    }
    io::ensure_not_an_input(args.output.as_deref(), [&args.file])?;
    let mut output = Output::create(args.output.as_deref())?;
    let realizer = args.pipeline.load()?.with_style(args.style);
    let input = io::open(&args.file)?;
    let (mut warnings, file) = (TagWarnings::new(&realizer), input.name().to_owned());
    let worker = Worker { realizer, format: args.format, nbest: args.nbest, file: input.name().to_owned() };

    let mut reader = TreeReader::new(input)?;
    let items = (1..).map_while(move |number| {
        let tree = reader.next();
        io::warn(reader.take_warnings());
        tree.iter().flatten().for_each(|tree| warnings.check(tree, || format!("{file}:{}", reader.line())));
        Some(Item { number, line: reader.line(), tree: tree?.map_err(Into::into) })
    });
    let words = |item: &Item| item.tree.as_ref().map_or(1, Tree::len);
    let mut failures = 0;
    let write = |results: Vec<(usize, Result<String>)>| {
        for (number, result) in results {
            match result {
                Ok(text) => output.write(text)?,
                Err(error) if args.keep_going => {
                    io::note(format_args!("error: {error:#}"));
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
        move |items| worker.process(items),
        write,
    )?;
    output.finish()?;
    ensure!(failures == 0, "{failures} of the sentences could not be realized");
    Ok(())
}
