use std::path::PathBuf;

use anyhow::{Context, Result};
use binlin::Reference;
use binlin::conllu::read_references;

use crate::io;
use crate::options::one_of;

/// Score any system's output: BLEU, NIST, DIST, CIDEr and exact matches
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin score output.txt dev.conllu --against text")]
pub struct Args {
    /// One sentence a line; - is standard input
    output: PathBuf,
    /// The references: CoNLL-U, or one sentence a line
    gold: PathBuf,
    /// What to compare with: text is the SR'18 protocol, tokens that of SR'19 and SR'20
    #[arg(long, value_parser = one_of::<Reference>(Reference::NAMES))]
    against: Reference,
    /// Do not lower-case first
    #[arg(long)]
    cased: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let outputs = io::open(&args.output)?.lines()?;
    let references = read_references(io::open(&args.gold)?, args.against)?;
    let scores = binlin_eval::score(&outputs, &references, args.cased)
        .with_context(|| format!("cannot score {} against {}", args.output.display(), args.gold.display()))?;
    if args.json { io::print_json(&scores) } else { io::print(scores) }
}
