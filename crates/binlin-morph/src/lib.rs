//! Turns lemmas into forms. Each model is an [`Inflector`](binlin_core::stage::Inflector), stored in
//! one section of a model file.
//!
//! The default is [`Hybrid`], which needs no Burn. The `neural` feature, on by default, adds its
//! transducer, BinLin's three networks, and `load` for any of them.
//!
//! ```
//! use binlin_core::stage::{Inflector, Style};
//! use binlin_core::{GoldSentence, GoldToken, Lexicon, build::noun};
//! use binlin_morph::Hybrid;
//!
//! let plural = |lemma| noun(lemma).plural().build();
//! let gold = GoldSentence::new(plural("cat")?, vec!["cats".into()], vec![GoldToken::new("cats", 0..1, true)], None)?;
//! let inflector = Hybrid::train(&[gold], "en");
//! let forms = inflector.inflect(&[plural("dog")?], Style::Edited, &Lexicon::new())?;
//! assert_eq!(forms[0][0].text, "dogs");
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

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
