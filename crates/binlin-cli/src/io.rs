//! Files and standard streams. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use binlin::GoldSentence;
use binlin::conllu::{Input, Warning, read_gold};

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Input> {
    Ok(if path == Path::new("-") { Input::new("standard input", io::stdin())? } else { Input::open(path)? })
}

/// The sentences of some treebank files, none of which may be empty.
pub fn read_treebanks(paths: &[PathBuf]) -> Result<Vec<GoldSentence>> {
    let mut all = Vec::new();
    for path in paths {
        let (sentences, warnings) = read_gold(open(path)?)?;
        warn(warnings);
        ensure!(!sentences.is_empty(), "{} has no sentences; give a treebank in CoNLL-U", path.display());
        all.extend(sentences);
    }
    Ok(all)
}

pub fn warn(warnings: Vec<Warning>) {
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

pub fn note(message: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn print(result: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{result}").context("cannot write to standard output")
}

pub fn print_json(result: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(result)?)
}

/// An error with its causes. A library's message already tells its own.
pub fn describe(error: &anyhow::Error) -> String {
    let add = |text: String, cause: String| if text.contains(&cause) { text } else { format!("{text}: {cause}") };
    error.chain().map(ToString::to_string).reduce(add).unwrap_or_default()
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
