#![doc = include_str!("../README.md")]

mod beam;
mod costs;
mod easy_first;
mod exact;
mod family;
mod insertion;
mod levels;
mod n_best;
mod scorer;
mod traverse;
mod votes;

pub use binlin_core::stage::Search;
pub use family::{FamilyOrder, MAX_SEARCHED, order_family};
#[doc(hidden)]
pub use levels::Levels;
pub use n_best::n_best;
pub use scorer::Scorer;
#[doc(hidden)]
pub use traverse::flatten;
pub use traverse::linearize;
