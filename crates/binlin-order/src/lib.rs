#![doc = include_str!("../README.md")]

mod catalog;
mod crossing;
mod families;
mod free_order;
mod guided;
mod mlp;
mod pairwise;
mod random;
mod scores;
mod seq2seq;
#[cfg(feature = "train")]
mod supervision;
mod tree;

#[cfg(feature = "train")]
pub use catalog::train;
pub use catalog::{OrdererKind, load, load_with_grammar};
