use std::io;
use std::path::PathBuf;

/// Why a grammar cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    /// The folder, or a file in it, cannot be read.
    #[error("cannot read {}: {cause}; a grammar is a folder with a language.toml", .path.display())]
    Read {
        path: PathBuf,
        #[source]
        cause: io::Error,
    },
    /// A line breaks the notation. Lines count from 1.
    #[error("{}:{line}: {problem}", .path.display())]
    Line { path: PathBuf, line: usize, problem: String },
    /// A file looks like a part of a grammar, but would never be read.
    #[error("{}: a grammar has no file of this name; rename it to one of {expected}", .path.display())]
    UnknownFile { path: PathBuf, expected: String },
}
