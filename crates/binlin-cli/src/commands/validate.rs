use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::io;

/// Check that a file is strictly valid CoNLL-U
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin validate train.conllu")]
pub struct Args {
    /// The file; - is standard input
    file: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let errors = binlin::conllu::validate(io::open(&args.file)?);
    errors.iter().for_each(io::note);
    ensure!(errors.is_empty(), "{} is not valid CoNLL-U", args.file.display());
    io::print(format_args!("{} is valid", args.file.display()))
}
