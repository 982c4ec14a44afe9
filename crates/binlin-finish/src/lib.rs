//! Joins inflected words into text. Contraction, casing and spacing are all learned from a treebank.
//!
//! ```
//! use binlin_core::stage::{Form, Source, Style};
//! use binlin_core::{GoldSentence, GoldToken, Tree, Word};
//! use binlin_finish::TreebankFinisher;
//!
//! let words = vec![Word::new("de", "ADP").attached(2, "case"), Word::new("le", "DET").attached(2, "det"), Word::new("thé", "NOUN")];
//! let forms = ["de", "le", "thé"];
//! let tokens = vec![GoldToken::new("Du", 0..2, true), GoldToken::new("thé", 2..3, true)];
//! let gold = GoldSentence::new(Tree::new(words)?, forms.map(String::from).into(), tokens, None)?;
//!
//! let finisher = TreebankFinisher::train(&[gold.clone()]);
//! let forms = forms.map(|form| Form::new(form, Source::Attested));
//! assert_eq!(finisher.finish_one(gold.tree(), &forms, Style::Edited).text, "Du thé");
//! # Ok::<(), binlin_core::TreeError>(())
//! ```

mod capitals;
mod contractions;
mod finisher;
mod gaps;
mod marks;

pub use finisher::TreebankFinisher;
