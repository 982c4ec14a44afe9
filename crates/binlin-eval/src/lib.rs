//! Metrics, error analysis and treebank statistics for surface realization.
//!
//! - [`score`] compares lines of output with references, as the surface realization shared tasks did.
//! - [`Report`] evaluates a realizer stage by stage, from one [`Trial`] for each gold sentence.
//! - [`Statistics`] describes a treebank.
//! - The default feature `plots` adds `html_report` and `Statistics::plots`.
//!
//! ```
//! let outputs = ["I like juicy fresh apples .", "That is right ."];
//! let references = ["I like fresh juicy apples .", "that is right ."];
//! let scores = binlin_eval::score(&outputs, &references, false)?;
//! assert_eq!(scores.exact, 50.0);
//! assert_eq!(scores.dist, 80.0);
//! # Ok::<(), binlin_eval::Error>(())
//! ```

mod analysis;
mod error;
#[cfg(feature = "plots")]
mod html;
mod metrics;
#[cfg(feature = "plots")]
mod plots;
mod report;
mod share;
mod statistics;
mod table;
mod trial;

pub use analysis::{
    Analysis, DepthErrors, InflectionErrorKind, InflectionErrors, InflectionExample, OrderingErrors, RelationErrors,
    WorstSentence,
};
pub use error::Error;
#[cfg(feature = "plots")]
pub use html::{Curve, html_report};
pub use metrics::{Scores, bleu, score};
pub use report::{Report, WordAccuracy};
pub use share::Share;
pub use statistics::{DevStatistics, Distribution, Statistics};
pub use trial::Trial;
