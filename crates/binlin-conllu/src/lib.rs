#![doc = include_str!("../README.md")]

mod align;
mod columns;
mod decode;
mod error;
mod gold;
mod input;
mod json;
mod layout;
mod parser;
mod reader;
mod row;
mod scramble;
mod sentence;
mod split;
mod tree;
mod tree_reader;
mod treebank;
mod unicode;
mod validate;
mod warning;
mod writer;

pub use align::{Aligner, Alignment};
pub use columns::Column;
pub use error::{Error, ErrorKind};
pub use input::Input;
pub use json::read_lexicon;
pub use reader::Reader;
pub use row::{Id, Row};
pub use scramble::scramble;
pub use sentence::Sentence;
pub use tree_reader::TreeReader;
pub use treebank::{read_gold, read_references};
pub use validate::validate;
pub use warning::{Warning, WarningKind};
pub use writer::Writer;
