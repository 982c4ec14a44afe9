//! Dependency trees, and the traits of the stages that turn one into a sentence.
//!
//! ```
//! use binlin_core::build::{adjective, noun, pronoun, verb};
//!
//! let tree = verb("like")
//!     .subject(pronoun("I"))
//!     .object(noun("apple").plural().adjective(adjective("fresh")))
//!     .full_stop()
//!     .build()?;
//! assert_eq!(tree.len(), 5);
//! assert_eq!(tree.word(tree.root()).lemma, "like");
//! # Ok::<(), binlin_core::TreeError>(())
//! ```

pub mod build;
mod canonical;
pub mod casing;
mod condition;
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
mod precedence;
mod spelling;
pub mod stage;
mod tags;
mod tree;
pub mod values;
mod word;

pub use condition::{Condition, Detail};
pub use error::TreeError;
pub use features::{Features, FeaturesError};
pub use gold::{GoldSentence, GoldToken, Reference};
pub use hash::StableHash;
pub use language::primary_language;
pub use lexicon::{Entry, EntryError, Lexicon, Sound};
pub use named::UnknownName;
pub use nearest::nearest_name;
pub use precedence::Precedence;
pub use tags::{Relation, Upos};
pub use tree::Tree;
pub use word::{Edge, Placement, Side, Word};

#[doc(hidden)]
pub use json::UncheckedTree;
#[doc(hidden)]
pub use serde as __serde;
