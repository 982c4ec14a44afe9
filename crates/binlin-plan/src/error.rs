use std::fmt;

/// What kind of fault a plan has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not JSON, or repeats a key.
    Json,
    /// No phrase has such a key.
    UnknownKey,
    /// A key has a value that it cannot have.
    BadValue,
    /// A key does not go with the others, or lacks one that it needs.
    Conflict,
    /// The plan is too deep or too long.
    Limit,
    /// The language, or this build, cannot say it.
    Unsayable,
}

/// A fault in a plan. It displays as the place, the cause and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    kind: ErrorKind,
    path: String,
    message: String,
}

/// The path of a key in the phrase at `path`.
pub(crate) fn join(path: &str, key: &str) -> String {
    if path.is_empty() || key.is_empty() { [path, key].concat() } else { format!("{path}.{key}") }
}

/// The start of the caller's text, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    cited(text, 40)
}

/// A plan has no columns, so its messages keep no tabs.
pub(crate) fn cited(text: &str, most_characters: usize) -> String {
    binlin_core::cited(text, most_characters).replace('\t', " ")
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { kind, path: path.into(), message: message.into() }
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The way to the faulty key, such as `object.modifiers[1].count`. It is empty for the plan as a whole.
    pub fn path(&self) -> &str {
        &self.path
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => write!(f, "in the plan, {}", self.message),
            path => write!(f, "at `{path}` in the plan, {}", self.message),
        }
    }
}
