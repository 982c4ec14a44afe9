use std::path::PathBuf;

use anyhow::Result;
use binlin::conllu::{Sentence, scramble};

use crate::io;
use crate::options::InputCondition;
use crate::output::Output;

/// Make a realizer's input from a treebank: shuffle the words and drop the forms
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin scramble dev.conllu --hints > input.conllu")]
pub struct Args {
    /// A treebank file in CoNLL-U; - is standard input
    #[arg(default_value = "-")]
    gold: PathBuf,
    #[command(flatten)]
    input: InputCondition,
    /// Make input of the shared tasks' deep track, without punctuation and most function words
    #[arg(long, conflicts_with_all = ["hints", "sparse", "minimal"])]
    deep: bool,
    /// The same seed gives the same shuffle
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write to this file rather than standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut output = Output::create(args.output.as_deref(), [&args.gold])?;
    for gold in io::read_treebanks(&[args.gold])? {
        output.write(match args.deep {
            true => Sentence::from_deep_tree(&binlin::deep::scramble(&gold, args.seed)),
            false => Sentence::from_tree(&scramble(&gold, args.input.condition(), args.seed)),
        })?;
    }
    output.finish()
}
