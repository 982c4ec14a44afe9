#![doc = include_str!("../README.md")]

#[cfg(feature = "neural")]
mod baselines;
#[cfg(feature = "neural")]
mod catalog;
mod context;
mod guesser;
mod hybrid;
#[cfg(feature = "neural")]
mod neural;
mod paradigms;
mod standard;
mod stems;
mod tables;

#[cfg(feature = "train")]
pub use catalog::train;
#[cfg(feature = "neural")]
pub use catalog::{InflectorKind, list_rules, load};
pub use hybrid::Hybrid;
pub use tables::features_in_table;
