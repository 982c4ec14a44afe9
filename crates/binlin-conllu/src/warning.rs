use std::fmt;
use std::sync::Arc;

/// Something that a reader repaired or tolerated. Each kind is reported once per input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    file: Arc<str>,
    line: usize,
}

/// What a [`Warning`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A byte order mark at the start of a line was dropped.
    ByteOrderMark,
    /// A byte order mark inside a field was kept.
    ByteOrderMarkInField,
    /// Lines end in CRLF.
    CarriageReturn,
    /// The input is UTF-16.
    Utf16,
    /// Spaces separate the columns.
    SpacesForTabs,
    /// An empty field was read as `_`, or an empty surplus column was dropped.
    EmptyField,
    /// No blank line follows a sentence.
    MissingBlankLine,
    /// A comment among the rows was moved before them.
    MisplacedComment,
    /// A block of comments has no words.
    CommentsWithoutWords,
    /// A multiword token spans one word.
    OneWordRange,
    /// A tag, a relation or a feature is not from Universal Dependencies.
    UnknownTags,
    /// A root that was its own head was given head 0.
    SelfHeadedRoot,
    /// A sentence has several roots.
    SeveralRoots,
    /// Text is not in Unicode normal form C.
    NotNormalized,
    /// A field is in quotes, as a spreadsheet saves it. They were kept.
    QuotedField,
    /// FORM and LEMMA are both `_` for a word that is neither punctuation nor a symbol.
    MissingSpelling,
    /// A row that names the columns was skipped.
    HeaderRow,
    /// Every field of a row was in quotes, which were dropped.
    QuotedRow,
}

impl WarningKind {
    fn message(self) -> &'static str {
        match self {
            Self::ByteOrderMark => "dropped a byte order mark",
            Self::ByteOrderMarkInField => "a field holds a byte order mark (U+FEFF), which look-ups ignore",
            Self::CarriageReturn => "read CRLF line ends as LF",
            Self::Utf16 => "read the input as UTF-16; CoNLL-U should be UTF-8",
            Self::SpacesForTabs => "read spaces between columns as tabs",
            Self::EmptyField => "read an empty field as `_`, or dropped it if it was surplus",
            Self::MissingBlankLine => "a sentence ends here without a blank line",
            Self::MisplacedComment => "moved a comment from among the words to before them",
            Self::CommentsWithoutWords => "skipped comments that no words follow",
            Self::OneWordRange => "a multiword token spans only one word",
            Self::UnknownTags => {
                "a tag, relation or feature is not from Universal Dependencies 2, so it may be unknown to the model"
            }
            Self::SelfHeadedRoot => "the root is its own head; read its head as 0",
            Self::SeveralRoots => "the sentence has several roots; its tree joins them under the largest",
            Self::NotNormalized => "the text is not in Unicode normal form C (NFC); look-ups normalise it",
            Self::QuotedField => "kept the quotes around a field; if a spreadsheet added them, save it without quoting",
            Self::HeaderRow => "skipped a row that names the columns",
            Self::QuotedRow => "dropped the quotes around every field of a row",
            Self::MissingSpelling => "FORM and LEMMA are both `_`; read the word as an underscore",
        }
    }
}

impl Warning {
    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The first line on which it applies, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.kind.message())
    }
}

/// The warnings of one input.
#[derive(Debug)]
pub(crate) struct Warnings {
    file: Arc<str>,
    reported_kinds: u32,
    pending: Vec<Warning>,
}

impl Warnings {
    pub(crate) fn new(file: &Arc<str>) -> Self {
        Self { file: Arc::clone(file), reported_kinds: 0, pending: Vec::new() }
    }

    pub(crate) fn has(&self, kind: WarningKind) -> bool {
        self.reported_kinds & (1 << kind as u32) != 0
    }

    pub(crate) fn add(&mut self, kind: WarningKind, line: usize) {
        if !self.has(kind) {
            self.reported_kinds |= 1 << kind as u32;
            self.pending.push(Warning { kind, file: Arc::clone(&self.file), line });
        }
    }

    pub(crate) fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.pending)
    }
}
