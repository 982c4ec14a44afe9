//! The shared tasks' metrics.

use std::path::PathBuf;

use binlin::conllu::Input;
use pyo3::prelude::*;

use crate::errors::{exception, named};
use crate::values;

/// BLEU, NIST, DIST, CIDEr and exact matches of each output against the reference at the same index.
#[pyfunction]
#[pyo3(signature = (outputs, references, *, cased = false))]
pub fn score(py: Python<'_>, outputs: Vec<String>, references: Vec<String>, cased: bool) -> PyResult<Bound<'_, PyAny>> {
    let scores = py.detach(|| binlin::eval::score(&outputs, &references, cased)).map_err(exception)?;
    values::dict(py, &scores)
}

/// Each sentence of a treebank file as its "text", or as "tokens", "words" or "lemmas" with spaces between.
#[pyfunction]
pub fn read_references(py: Python<'_>, path: PathBuf, kind: &str) -> PyResult<Vec<String>> {
    let kind = named(kind)?;
    py.detach(|| binlin::conllu::read_references(Input::open(path)?, kind)).map_err(exception)
}
