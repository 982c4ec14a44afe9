//! The models that put words in order: the default tree-context classifier, and those of BinLin
//! and AX Semantics. Each is an [`Orderer`](binlin_core::stage::Orderer), stored in one section of
//! a model file.
//!
//! ```
//! use binlin_order::OrdererKind;
//!
//! assert_eq!("synmlp".parse(), Ok(OrdererKind::SynMlp));
//! ```

mod catalog;
mod crossing;
mod families;
mod free_order;
mod mlp;
mod pairwise;
mod random;
mod seq2seq;
#[cfg(feature = "train")]
mod supervision;
mod tree;

#[cfg(feature = "train")]
pub use catalog::train;
pub use catalog::{OrdererKind, load};
