#![doc = include_str!("../README.md")]

mod expander;
mod labels;
mod memory;
mod network;
mod prune;
mod symbols;
#[cfg(feature = "train")]
mod training;

pub use expander::TreeExpander;
pub use prune::Pruned;
#[cfg(feature = "train")]
pub use training::{Example, train};
