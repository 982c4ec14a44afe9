//! Fills in the features that an application leaves out: agreement, government, lexical gender, and
//! unmarked values for whatever follows from none of these. A feature that was given is never changed.
//!
//! A tree encoder feeds a classifier for each feature. It is trained on treebank sentences from which
//! everything that goes without saying has been removed.

mod agreement;
mod auxiliaries;
mod completer;
mod controller;
mod genders;
mod implications;
mod inventory;
mod plurals;
mod symbols;
#[cfg(feature = "train")]
mod tables;
#[cfg(feature = "train")]
mod training;

pub use completer::TreeCompleter;
#[cfg(feature = "train")]
pub use training::train;
