use std::path::PathBuf;

use anyhow::{Result, ensure};
use binlin::{Request, RequestReader, Style};
use clap::CommandFactory;

use crate::formats::Format;
use crate::io;
use crate::options::{Pipeline, one_of};
use crate::output::Output;
use crate::stream;
use crate::warnings::Warnings;
use crate::worker::{Item, Rendered, Worker};

/// Turn plans or trees into sentences
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin realize trees.conllu --lang en")]
pub struct Args {
    /// Plans or trees in JSON, CoNLL-U, or a shared-task file of either track, gzipped or not; - is standard input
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
    /// Write don't and we'll in English
    #[arg(long)]
    contractions: bool,
    /// Put a comma before the last of three or more items in a list of an English plan
    #[arg(long)]
    oxford_comma: bool,
    /// Write a list of up to K sentences for each one, best first; needs --format json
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

fn items(mut reader: RequestReader) -> impl Iterator<Item = Item> {
    (1..).map_while(move |number| {
        let request = reader.next();
        io::warn(reader.take_warnings());
        Some((number, request?))
    })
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
    let realizer = realizer.with_contractions(args.contractions).with_oxford_comma(args.oxford_comma);
    // Freeing a model piece by piece takes as long as a hundred sentences, and the process is about to end.
    std::mem::forget(realizer.clone());
    let Args { format, nbest, strict, explain, .. } = args;
    let worker = Worker { realizer, format, nbest, strict, explain };
    let items = items(RequestReader::new(io::open(&args.file)?)?);

    let (mut failures, mut warnings) = (0, Warnings::default());
    let write = |results: Vec<(usize, Rendered)>| {
        for (number, result) in results {
            match result {
                Ok((text, doubts)) => {
                    warnings.report(&doubts);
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
        (|(_, request): &Item| request.as_ref().map_or(1, Request::size), args.pipeline.machine.batch_words()),
        args.pipeline.machine.threads(),
        move |items| worker.process(items),
        write,
    )?;
    output.finish()?;
    ensure!(failures == 0, "{failures} of the sentences could not be realized");
    Ok(())
}
