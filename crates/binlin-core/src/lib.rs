#![doc = include_str!("../README.md")]

pub mod build;
mod canonical;
#[doc(hidden)]
pub mod casing;
mod cited;
mod condition;
#[doc(hidden)]
pub mod conventions;
mod error;
mod features;
mod gold;
mod hash;
mod json;
mod language;
mod lexicon;
pub mod limits;
mod named;
mod nearest;
mod notes;
mod precedence;
mod short_text;
mod spelling;
pub mod stage;
mod tags;
mod tree;
pub mod values;
mod word;

#[doc(hidden)]
pub use cited::cited;
pub use condition::{Condition, Detail};
pub use error::TreeError;
pub use features::{Features, FeaturesError};
pub use gold::{GoldSentence, GoldToken, Reference};
pub use hash::StableHash;
#[doc(hidden)]
pub use language::{for_language, primary_language};
pub use lexicon::{Entry, EntryError, Lexicon, Sound};
pub use named::UnknownName;
pub use nearest::nearest_name;
#[doc(hidden)]
pub use notes::{Aside, Notes, Provenance};
pub use precedence::Precedence;
pub use tags::{Relation, Upos};
pub use tree::Tree;
pub use word::{Edge, Placement, Side, Word};

#[doc(hidden)]
pub use json::UncheckedTree;
#[doc(hidden)]
pub use serde as __serde;
