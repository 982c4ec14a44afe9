use std::path::PathBuf;

use anyhow::{Context, Result};
use binlin_eval::Statistics;

use crate::io;
use crate::output::Output;

/// Describe a treebank: features, unknown words, branching, lengths and crossing arcs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin stats train.conllu --dev dev.conllu --plots plots")]
pub struct Args {
    /// Treebank files in CoNLL-U
    #[arg(required = true)]
    train: Vec<PathBuf>,
    /// Count what this file has that the others lack
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
    /// Also write an SVG plot of each distribution into this folder
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let dev = args.dev.clone().map(|path| io::read_treebanks(&[path])).transpose()?;
    let statistics = Statistics::new(&io::read_treebanks(&args.train)?, dev.as_deref());
    if let Some(folder) = &args.plots {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for (name, svg) in statistics.plots() {
            Output::create(Some(&folder.join(format!("{name}.svg"))), args.train.iter().chain(&args.dev))?
                .finish_with(svg.as_bytes())?;
        }
    }
    if args.json { io::print_json(&statistics) } else { io::print(statistics) }
}
