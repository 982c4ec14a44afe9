//! Metrics, error analysis and treebank statistics for surface realization.
//!
//! ```
//! let outputs = ["I like juicy fresh apples .", "That is right ."];
//! let references = ["I like fresh juicy apples .", "that is right ."];
//! let scores = binlin_eval::score(&outputs, &references, false)?;
//! assert_eq!(scores.exact, 50.0);
//! assert_eq!(scores.dist, 80.0);
//! # Ok::<(), binlin_eval::Error>(())
//! ```

mod error;
mod metrics;

pub use error::Error;
pub use metrics::{Scores, bleu, score};
