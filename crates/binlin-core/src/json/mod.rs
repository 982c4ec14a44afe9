//! Trees, features and lexicon entries through serde, as JSON files have them.

mod entry;
mod features;
mod parts;
mod read;
mod write;

pub use read::UncheckedTree;
