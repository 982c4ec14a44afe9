use std::fmt;
use std::sync::Arc;

use binlin_core::{TreeError, cited};

/// Why input was refused. It displays as `file:line: message`, followed by the offending line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source cannot be opened, read or decompressed.
    Io,
    /// The bytes are neither UTF-8 nor UTF-16.
    Encoding,
    /// The text breaks the CoNLL-U format.
    Format,
    /// The text is not JSON, or not the JSON that was expected.
    Json,
    /// A line, a sentence or a nesting is over its limit.
    Limit,
    /// The words do not form a tree.
    Tree,
    /// A column or a comment that is needed holds nothing.
    MissingAnnotation,
    /// The input is from the shared tasks' deep track (T2).
    DeepTrack,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<Arc<str>>,
    line: Option<usize>,
    message: String,
    excerpt: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, file: None, line: None, message: message.into(), excerpt: None }))
    }

    pub(crate) fn format(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Format, message)
    }

    pub(crate) fn missing(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::MissingAnnotation, message)
    }

    pub(crate) fn from_tree(cause: &TreeError) -> Self {
        let kind = match cause {
            TreeError::TooManyWords { .. } | TreeError::TooManyChildren { .. } | TreeError::TooDeep => ErrorKind::Limit,
            TreeError::MissingKey { .. } | TreeError::MissingRelation { .. } => ErrorKind::MissingAnnotation,
            _ => ErrorKind::Tree,
        };
        let hint = if let TreeError::HeadOutOfRange { .. } = cause {
            ", or remove a blank line inside the sentence"
        } else {
            ""
        };
        Self::new(kind, cited(&format!("{cause}{hint}"), 400))
    }

    pub(crate) fn in_file(mut self, file: &Arc<str>) -> Self {
        self.0.file = Some(Arc::clone(file));
        self
    }

    /// Line 0 stands for a row that was built rather than read.
    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line).filter(|&line| line > 0);
        self
    }

    pub(crate) fn saying(mut self, message: String) -> Self {
        self.0.message = message;
        self
    }

    pub(crate) fn showing(mut self, text: &str) -> Self {
        self.0.excerpt = Some(cited(text, 160)).filter(|excerpt| !excerpt.trim().is_empty());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the input, unless the sentence was built in memory.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1, unless the error concerns no one line.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// What is wrong, without the place and the offending line.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)?;
        self.excerpt.iter().try_for_each(|excerpt| write!(f, "\n    {excerpt}"))
    }
}

/// Input as a message cites it.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", cited(text, 40))
}
