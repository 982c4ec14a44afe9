//! The Python module. `binlin.pyi` has its types.

mod errors;
mod realization;
mod realizer;
mod scores;
mod values;

/// Surface realization: lemmas and their roles go in, a finished sentence comes out.
#[pyo3::pymodule(name = "binlin")]
mod module {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::errors::{Error, GrammarError, InputError, InputWarning, ModelError};
    #[pymodule_export]
    use crate::realization::{Phrase, Realization, Word};
    #[pymodule_export]
    use crate::realizer::Realizer;
    #[pymodule_export]
    use crate::scores::{read_references, score};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// The codes of the built-in languages.
    #[pyfunction]
    fn languages() -> Vec<&'static str> {
        binlin::Model::languages().collect()
    }
}
