//! Error analysis.

mod inflection;
mod ordering;
pub(crate) mod placement;
mod worst;

use std::fmt;

use serde::Serialize;

use crate::Trial;
use crate::table::{printable, write_tables};
use crate::trial::Inflected;
pub use inflection::{InflectionErrorKind, InflectionErrors, InflectionExample};
pub use ordering::{DepthErrors, OrderingErrors, RelationErrors};
pub use worst::WorstSentence;

/// The errors of a realizer, sorted into kinds. `Display` gives the tables and the worst sentences.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// Wrong forms, ignoring case, with an entry for every kind.
    pub inflection: Vec<InflectionErrors>,
    /// Words out of place.
    pub ordering: OrderingErrors,
    /// Up to 20 wrong sentences, worst first. They are ranked by `edits / (length + 10)`, where the
    /// 10 keeps two-word fragments from filling the list.
    pub worst: Vec<WorstSentence>,
}

impl Analysis {
    /// The trials must have been checked.
    pub(crate) fn new(trials: &[Trial], words: &[Inflected]) -> Self {
        Self {
            inflection: inflection::classify(words),
            ordering: OrderingErrors::new(trials),
            worst: worst::rank(trials),
        }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = &self.ordering;
        write_tables(
            f,
            &[self.inflection_table(), order.summary_table(), order.relation_table(), order.depth_table()],
        )?;
        for WorstSentence { index, edits, length, reference, output } in &self.worst {
            write!(f, "\n\nSentence {} (edits: {edits}, tokens: {length})", index + 1)?;
            write!(f, "\n  reference  {}\n  output     {}", printable(reference), printable(output))?;
        }
        Ok(())
    }
}
