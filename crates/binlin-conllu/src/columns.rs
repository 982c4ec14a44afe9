use crate::error::quoted;
use crate::{Error, ErrorKind};

binlin_core::named_enum! {
    /// One of the ten standard columns.
    pub enum Column {
        /// The number of a word, a range or an empty node.
        Id = "ID",
        /// The word as written.
        Form = "FORM",
        /// The dictionary form.
        Lemma = "LEMMA",
        /// The universal part of speech.
        Upos = "UPOS",
        /// The treebank's own tag.
        Xpos = "XPOS",
        /// The morphological features.
        Feats = "FEATS",
        /// The ID of the head, or 0.
        Head = "HEAD",
        /// The relation to the head.
        Deprel = "DEPREL",
        /// The enhanced dependencies.
        Deps = "DEPS",
        /// Anything else.
        Misc = "MISC",
    }
}

pub(crate) const STANDARD_COLUMNS: usize = 10;
const MAX_COLUMNS: usize = 100;

/// The columns that a CoNLL-U Plus file declares.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub(crate) names: Vec<String>,
    positions: [Option<usize>; STANDARD_COLUMNS],
}

impl Columns {
    /// The comment that declares them.
    pub(crate) const KEY: &str = "global.columns";

    pub(crate) fn parse(declaration: &str) -> Result<Self, Error> {
        let names: Vec<_> = declaration.split_whitespace().take(MAX_COLUMNS + 1).map(str::to_owned).collect();
        if names.len() > MAX_COLUMNS {
            let message = format!("`global.columns` is over the limit of {MAX_COLUMNS} columns; remove some");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let mut positions = [None; STANDARD_COLUMNS];
        for (position, name) in names.iter().enumerate() {
            if let Some(&column) = Column::ALL.iter().find(|column| column.as_str().eq_ignore_ascii_case(name))
                && positions[column as usize].replace(position).is_some()
            {
                return Err(Error::format(format!("`global.columns` names {} twice; keep one", quoted(name))));
            }
        }
        if positions[Column::Id as usize].is_none() {
            return Err(Error::missing("`global.columns` has no ID column; add one, since heads refer to it"));
        }
        Ok(Self { names, positions })
    }

    pub(crate) fn position(&self, column: Column) -> Option<usize> {
        self.positions[column as usize]
    }
}
