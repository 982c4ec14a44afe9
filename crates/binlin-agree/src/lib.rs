#![doc = include_str!("../README.md")]

mod agreement;
mod auxiliaries;
mod completer;
mod controller;
mod genders;
mod inventory;
mod knowledge;
mod plurals;
mod symbols;

#[cfg(feature = "train")]
mod training;

pub use completer::TreeCompleter;
#[cfg(feature = "train")]
pub use training::train;
