//! Where results go. No command writes a file but through [`Output`], which never replaces an input.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};
use std::{fs, process};

use anyhow::{Context, Result, ensure};
use binlin_store::AtomicFile;
use same_file::Handle;

/// The exit status of an interrupted program, by the shell's convention.
const INTERRUPTED: i32 = 130;

/// The unfinished files, which an interruption must not leave behind.
static PARTIAL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn create_removable(path: &Path) -> Result<AtomicFile> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler, the worst that happens is a stray file.
        let _ = ctrlc::set_handler(|| {
            let partial = PARTIAL.lock().unwrap_or_else(PoisonError::into_inner);
            partial.iter().for_each(|path| _ = fs::remove_file(path));
            process::exit(INTERRUPTED);
        });
    });
    let mut partial = PARTIAL.lock().unwrap_or_else(PoisonError::into_inner);
    let file = AtomicFile::create(path)?;
    partial.extend(file.partial_path().map(Path::to_owned));
    Ok(file)
}

/// Only a regular file is opened, since opening a pipe may block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether an input is this file, or a folder that has it. `-` is standard input.
fn reads(input: &Path, file: &Handle) -> bool {
    match fs::read_dir(input) {
        Ok(entries) => entries.flatten().any(|entry| !entry.path().is_symlink() && reads(&entry.path(), file)),
        Err(_) if input == Path::new("-") => Handle::stdin().is_ok_and(|input| input == *file),
        Err(_) => handle(input).is_some_and(|input| input == *file),
    }
}

/// A standard stream, or a file that appears only once it is complete.
pub enum Output {
    Standard(BufWriter<Box<dyn Write>>),
    File(BufWriter<AtomicFile>, PathBuf),
}

impl Output {
    /// `inputs` are all that the command reads.
    pub fn create<'a>(path: Option<&Path>, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let standard = |stream: Box<dyn Write>| Ok(Self::Standard(BufWriter::new(stream)));
        let Some(path) = path.filter(|&path| path != Path::new("-")) else { return standard(Box::new(io::stdout())) };
        if let Some(file) = handle(path) {
            let is_input = inputs.into_iter().any(|input| reads(input, &file));
            ensure!(!is_input, "{} is both an input and the output; write to another file", path.display());
            // A stream's file is written through the stream, which may be appending to it.
            if Handle::stdout().is_ok_and(|stream| stream == file) {
                return standard(Box::new(io::stdout()));
            } else if Handle::stderr().is_ok_and(|stream| stream == file) {
                return standard(Box::new(io::stderr()));
            }
        }
        Ok(Self::File(BufWriter::new(create_removable(path)?), path.to_owned()))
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

    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.attempt(|writer| writer.write_all(bytes))?;
        self.finish()
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match self {
            Self::Standard(writer) => action(writer).context("cannot write to standard output"),
            Self::File(writer, path) => action(writer).with_context(|| format!("cannot write {}", path.display())),
        }
    }
}
