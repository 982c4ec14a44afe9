//! Tests of the public interface.

mod fixtures;
mod inflection;
mod metrics;
mod ordering;
#[cfg(feature = "plots")]
mod pictures;
mod report;
mod statistics;
