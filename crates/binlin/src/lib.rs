//! Surface realization: lemmas and their roles go in, a finished sentence comes out.
//!
//! ```
//! use binlin::Realizer;
//! use binlin::plan::{noun, verb};
//!
//! let apple = noun("apple").indefinite().adjective("enormous");
//! let plan = verb("eat").past().subject(noun("child").plural().definite()).object(apple).build()?;
//! let sentence = Realizer::english()?.realize_plan(&plan)?;
//! assert_eq!(sentence.text(), "The children ate an enormous apple.");
//! # Ok::<(), binlin::Error>(())
//! ```
//!
//! Start with [`Realizer`] and [`plan`]. The lower level is a dependency [`Tree`] that names every word. Trees come
//! from [`build`], from JSON through serde, and from [`conllu`] files.
//!
//! Burn is 20 times slower unoptimised, and on aarch64 Linux it does not build so. Put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = "s"
//! # Optional. These give up all dependencies' debug information and checks, for a shorter first build.
//! debug = false
//! debug-assertions = false
//! overflow-checks = false
//! incremental = false
//! ```
//!
//! | Feature | What it adds |
//! |---|---|
//! | `en` (default) | The English model. Each model is under its sources' licences: see [`Metadata`] |
//! | `ar`, `cs`, `de`, `es`, `fi`, `fr`, `it`, `nl`, `pt`, `ru` | That language's model |
//! | `all-languages` | All eleven |
//! | `values` | Percentages, money, measures, dates and times in plans |
//! | `eval` | Scores against a treebank |
//! | `train` | Training, and `eval` |
//! | `ndarray`, `wgpu` | Those [`Backend`]s |

mod built_in;
pub mod deep;
mod doubt;
mod error;
#[cfg(feature = "eval")]
mod evaluation;
mod explanation;
pub mod grammar;
mod ignored;
mod inflection;
mod insertion;
mod markup;
mod metadata;
mod model;
mod phrases;
mod pipeline;
pub mod plan;
mod realization;
mod realizer;
mod request;
mod tags;
#[cfg(feature = "train")]
pub mod train;

pub use binlin_conllu as conllu;
pub use binlin_core::stage::{self, Search, Source, Style};
pub use binlin_core::{
    Condition, Detail, Edge, Entry, EntryError, Features, FeaturesError, GoldSentence, GoldToken, Lexicon, Placement,
    Reference, Relation, Side, Sound, Tree, TreeError, UnknownName, Upos, Word, build, limits, values,
};
#[cfg(feature = "eval")]
pub use binlin_eval as eval;
pub use binlin_grammar::Grammar;
pub use binlin_morph::InflectorKind;
pub use binlin_nn::{Backend, Error as NetworkError};
pub use binlin_order::OrdererKind;
pub use binlin_plan::Plan;
pub use binlin_store::Error as StoreError;
pub use doubt::Doubt;
pub use error::{Culprit, Error, Result};
pub use explanation::{Explanation, WordExplanation};
pub use ignored::IgnoredFeature;
pub use insertion::Insertion;
pub use metadata::{DataSource, LearningCurve, Metadata};
pub use model::{Device, Model};
pub use phrases::RealizedPhrase;
pub use realization::{Realization, RealizedWord};
pub use realizer::Realizer;
pub use request::{Request, RequestReader};
pub use tags::{TagKind, UnknownTag};
