//! A streaming CoNLL-U reader and writer, with the layouts of the surface realisation shared tasks.
//!
//! ```
//! use binlin_conllu::{Column, Input, Reader};
//!
//! let text = "# text = Dogs bark\n\
//!             1\tDogs\tdog\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n\
//!             2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n\n";
//! for sentence in Reader::new(Input::from_text("example", text)) {
//!     let sentence = sentence?;
//!     assert_eq!(sentence.comment("text"), Some("Dogs bark"));
//!     assert_eq!(sentence.words().map(|row| row.field(Column::Lemma)).collect::<Vec<_>>(), ["dog", "bark"]);
//!     assert_eq!(sentence.to_tree()?.root(), 1);
//!     assert_eq!(sentence.to_string(), text);
//! }
//! # Ok::<(), binlin_conllu::Error>(())
//! ```
//!
//! Everything reads from an [`Input`]: [`Reader`] gives sentences, [`TreeReader`] the realizer's
//! input, and [`read_gold`] its training data. They repair what is beyond doubt and leave a [`Warning`];
//! [`validate`] repairs nothing. [`scramble`] makes input from a treebank, and [`Aligner`] undoes that.
//!
//! Beside the limits in [`binlin_core::limits`], one sentence may have 30,000 rows, as many comments,
//! 100 columns and 16 MiB.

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
