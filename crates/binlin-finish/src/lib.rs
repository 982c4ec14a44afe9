#![doc = include_str!("../README.md")]

mod capitals;
mod contractions;
mod finisher;
mod gaps;
mod marks;
mod quotes;

pub use finisher::TreebankFinisher;
