#![doc = include_str!("../README.md")]

mod cells;
mod dictionary;
mod edit;
mod endings;
mod paradigms;
mod pool;
mod word_class;

pub use dictionary::{Dictionary, TooManyFeatures};
pub use paradigms::Paradigms;
