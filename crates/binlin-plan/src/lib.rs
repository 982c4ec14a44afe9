#![doc = include_str!("../README.md")]

pub mod build;
mod check;
mod error;
mod json;
mod keys;
mod lower;
mod part;
mod plan;
mod schema;
mod values;

pub use error::{Error, ErrorKind};
pub use lower::{Lowered, Lowering};
pub use plan::Plan;
