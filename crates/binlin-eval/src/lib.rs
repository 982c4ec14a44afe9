#![doc = include_str!("../README.md")]

mod analysis;
mod error;
#[cfg(feature = "plots")]
mod html;
mod metrics;
#[cfg(feature = "plots")]
mod plots;
#[doc(hidden)]
pub mod protocol;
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
