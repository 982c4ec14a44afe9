//! The library's errors and doubts, as exceptions and warnings.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyUserWarning};
use pyo3::prelude::*;

create_exception!(binlin, Error, PyException, "The base of binlin's exceptions.");
create_exception!(binlin, InputError, Error, "A plan, a tree, a lexicon or an option is at fault.");
create_exception!(binlin, ModelError, Error, "A model is missing or damaged, or lacks a stage.");
create_exception!(binlin, GrammarError, Error, "A grammar's folder cannot be read, or breaks the notation.");
create_exception!(binlin, InputWarning, PyUserWarning, "Something in the input has no effect on the text.");

pub fn exception<E: Into<binlin::Error>>(error: E) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error.culprit() {
        binlin::Culprit::Input => InputError::new_err(message),
        binlin::Culprit::Model => ModelError::new_err(message),
        binlin::Culprit::Grammar => GrammarError::new_err(message),
        _ => Error::new_err(message),
    }
}

/// Reads the name of a setting, such as a style.
pub fn named<T: std::str::FromStr<Err = binlin::UnknownName>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|error: binlin::UnknownName| InputError::new_err(error.to_string()))
}

/// Fails if the caller has made warnings into errors.
pub fn warn(py: Python<'_>, warnings: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    warnings.into_iter().try_for_each(|warning| {
        py.import("warnings")?.call_method1("warn", (warning.to_string(), py.get_type::<InputWarning>())).map(drop)
    })
}
