//! Files and standard streams. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use binlin::GoldSentence;
use binlin::conllu::{Input, Warning, read_gold};
use binlin_store::AtomicFile;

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

/// Refuses an output file that would replace one of the inputs.
pub fn ensure_not_an_input<'a>(output: Option<&Path>, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let Some(output) = output.and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file()) else {
        return Ok(());
    };
    for input in inputs {
        let is_same = input.canonicalize().is_ok_and(|input| input == output);
        ensure!(!is_same, "{} is both an input and the output; write to another file", input.display());
    }
    Ok(())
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

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Standard output, or a file that appears only once it is complete.
pub enum Output {
    Standard(BufWriter<io::Stdout>),
    File(BufWriter<AtomicFile>, PathBuf),
}

impl Output {
    pub fn create(path: Option<&Path>) -> Result<Self> {
        Ok(match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Self::File(BufWriter::new(AtomicFile::create(path)?), path.to_owned()),
            None => Self::Standard(BufWriter::new(io::stdout())),
        })
    }

    pub fn write(&mut self, text: impl Display) -> Result<()> {
        self.attempt(|writer| write!(writer, "{text}"))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.attempt(|writer| writer.flush())
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Self::File(writer, _) = self {
            writer.into_parts().0.commit()?;
        }
        Ok(())
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self {
            Self::Standard(writer) => action(writer).context("cannot write to standard output"),
            Self::File(writer, path) => action(writer).with_context(|| format!("cannot write {}", path.display())),
        }
    }
}
