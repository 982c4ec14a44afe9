#![doc = include_str!("../README.md")]

mod capitals;

mod contractions;
mod finisher;
mod gaps;
mod junctions;
mod marks;
mod pairs;
mod quotes;
mod spacing;

pub use finisher::TreebankFinisher;
