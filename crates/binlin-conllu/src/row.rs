use std::fmt;

use binlin_core::Upos;

use crate::{Column, Error, Sentence};

/// The first column, which tells what a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Id {
    /// A syntactic word, counted from 1.
    Word(u32),
    /// A multiword token, with its first and last word: `3-4`.
    Range(u32, u32),
    /// An empty node, with the word that it follows and its own number: `5.1`.
    EmptyNode(u32, u32),
}

impl Id {
    #[inline]
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Some(word) = parse_number(text) {
            return Some(Self::Word(word));
        }
        let (first, second) = text.split_once(['-', '.'])?;
        let pair = if text.contains('-') { Self::Range } else { Self::EmptyNode };
        Some(pair(parse_number(first)?, parse_number(second)?))
    }

    /// Whether only the first row of a sentence, or the first word, has this ID.
    pub(crate) fn is_opening(self) -> bool {
        matches!(self, Self::Word(1) | Self::Range(1, _) | Self::EmptyNode(0, 1))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "{word}"),
            Self::Range(first, last) => write!(f, "{first}-{last}"),
            Self::EmptyNode(word, node) => write!(f, "{word}.{node}"),
        }
    }
}

/// Unlike `str::parse`, it takes no sign.
#[inline]
pub(crate) fn parse_number(text: &str) -> Option<u32> {
    let append = |number: u32, byte: u8| byte.is_ascii_digit().then(|| number * 10 + u32::from(byte - b'0'));
    (1..10).contains(&text.len()).then(|| text.bytes().try_fold(0, append))?
}

/// The value of `name` in a list such as FEATS or MISC. An item without `=` has an empty one.
pub(crate) fn item_value<'a>(list: &'a str, name: &str) -> Option<&'a str> {
    list.split('|').find_map(|item| {
        let rest = item.strip_prefix(name)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('=') }
    })
}

/// One row of a [`Sentence`]. Its fields are raw: `_` may be a literal underscore or mean "absent".
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(crate) sentence: &'a Sentence,
    pub(crate) index: usize,
}

impl<'a> Row<'a> {
    /// The ID, and so the kind of row.
    #[inline]
    pub fn id(self) -> Id {
        self.sentence.place(self.index).id
    }

    /// Whether it is a syntactic word, rather than a range or an empty node.
    #[inline]
    pub fn is_word(self) -> bool {
        matches!(self.id(), Id::Word(_))
    }

    /// Its line in the input, counted from 1, or 0 if it was built.
    pub fn line(self) -> usize {
        self.sentence.place(self.index).line
    }

    /// A field. It is `_` if a CoNLL-U Plus file lacks the column.
    #[inline]
    pub fn field(self, column: Column) -> &'a str {
        self.sentence.position(column).map_or("_", |position| self.sentence.span(self.index, position..position + 1))
    }

    /// A field by the name of its column, which may be an extra one of CoNLL-U Plus.
    pub fn field_named(self, name: &str) -> Option<&'a str> {
        let position = match self.sentence.columns() {
            Some(columns) => columns.names.iter().position(|other| other == name)?,
            None => name.parse::<Column>().ok()? as usize,
        };
        Some(self.sentence.span(self.index, position..position + 1))
    }

    /// The value of a feature.
    pub fn feature(self, name: &str) -> Option<&'a str> {
        item_value(self.field(Column::Feats), name)
    }

    /// The value of an item of MISC, which is empty for an item without `=`.
    pub fn misc(self, name: &str) -> Option<&'a str> {
        item_value(self.field(Column::Misc), name)
    }

    /// The whole line, without its end.
    pub fn as_str(self) -> &'a str {
        self.sentence.span(self.index, 0..self.sentence.width())
    }

    /// Whether it is a root as spaCy writes one: labelled so, and its own head.
    #[inline]
    pub(crate) fn is_self_headed_root(self) -> bool {
        self.field(Column::Deprel).eq_ignore_ascii_case("root")
            && parse_number(self.field(Column::Head)).map(Id::Word) == Some(self.id())
    }

    /// Whether it is punctuation or a symbol, so that `_` could be its real spelling.
    pub(crate) fn is_mark(self) -> bool {
        matches!(Upos::from(self.field(Column::Upos)), Upos::Punct | Upos::Sym)
    }

    /// Places an error on this row.
    pub(crate) fn blame(self, error: Error) -> Error {
        self.sentence.blame(error).on_line(self.line()).showing(self.as_str())
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Row").field(&self.as_str()).finish()
    }
}
