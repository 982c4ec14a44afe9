#![doc = include_str!("../README.md")]

mod error;
mod folder;
mod grammar;
mod notation;
mod rules;
#[allow(missing_docs, reason = "hidden from the documentation")]
mod settings;
#[allow(missing_docs, reason = "hidden from the documentation")]
mod tables;
mod values;

pub use error::Error;
pub use grammar::Grammar;
pub use notation::{Example, Input};
pub use rules::{Phase, Rule};

/// What the stages of the same release need of a grammar. It may change in any release.
#[doc(hidden)]
pub mod engine {
    pub use crate::rules::{Constraint, Constraints, Relative, Sentence, Spacing, Verdict, structure};
    pub use crate::settings::Settings;
    pub use crate::tables::{
        Contractions, Endings, Forms, LexicalFeatures, Numerals, Regular, Sounds, features_in_built_in_tables,
    };
    pub use crate::values::{class_name, is_value};
}
