#![doc = include_str!("../README.md")]

mod capitals;
mod clitics;
mod contractions;
mod finisher;
mod gaps;
mod junctions;
mod marks;
mod pairs;
mod quotes;

pub use finisher::TreebankFinisher;
