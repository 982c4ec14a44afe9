use std::io;
use std::path::PathBuf;

use crate::FORMAT_VERSION;

/// Why a model file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Error {
    /// The file cannot be read.
    #[error("cannot read {}: {cause}", .path.display())]
    Read {
        path: PathBuf,
        #[source]
        cause: io::Error,
    },
    /// The file cannot be written. Whatever was at the path is unharmed.
    #[error("cannot write {}: {cause}", .path.display())]
    Write {
        path: PathBuf,
        #[source]
        cause: io::Error,
    },
    /// The file does not begin as a model does.
    #[error("not a binlin model file; `binlin train` makes one")]
    NotAModel,
    /// A later release wrote the file.
    #[error(
        "the model has format version {found}, but this release reads up to version {FORMAT_VERSION}; upgrade binlin"
    )]
    NewerVersion { found: u32 },
    /// The file is not as long as it says.
    #[error(
        "the model file has {found} bytes where {expected} are expected, so it is truncated or altered; copy or train it again"
    )]
    Length { found: u64, expected: u64 },
    /// The content does not match its checksum.
    #[error("the model file fails its checksum, so it is damaged; copy or train it again")]
    Checksum,
    /// A stage's section is absent.
    #[error("the model has no `{section}` section; train it again")]
    MissingSection { section: String },
    /// A section does not hold what it should.
    #[error("the model's `{section}` section is malformed: {problem}; copy or train it again")]
    Malformed { section: String, problem: String },
}
