#![doc = include_str!("../README.md")]

#[cfg(feature = "neural")]
mod baselines;
#[cfg(feature = "neural")]
mod catalog;
mod context;
mod guesser;
mod hybrid;
#[cfg(feature = "neural")]
mod neural;
mod paradigms;
mod stems;

#[cfg(feature = "neural")]
pub use catalog::{InflectorKind, list_rules, load, load_with_grammar};
#[cfg(feature = "train")]
pub use catalog::{train, train_with};
pub use hybrid::Hybrid;

/// The features, each as `Name=Value`, for which the tables of a language's built-in grammar have forms.
/// Its treebank may lack some.
pub fn features_in_table(language: &str) -> impl Iterator<Item = &'static str> + use<> {
    binlin_grammar::engine::features_in_built_in_tables(language)
}
