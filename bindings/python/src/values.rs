//! Python's values reach the library as JSON, so that they are read and refused just as files are, and return as JSON.

use std::fmt::Display;
use std::path::PathBuf;

use binlin::Lexicon;
use binlin::conllu::{Input, read_lexicon};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

use crate::errors::{Error, InputError, exception};

/// What `json` cannot write by itself: a mapping that is no dict, an amount of money, a date or a time.
#[pyfunction]
fn encodable<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = value.py();
    let is = |module: &str, class: &str| value.is_instance(&py.import(module)?.getattr(class)?);
    if is("collections.abc", "Mapping")? {
        py.get_type::<PyDict>().call1((value,))
    } else if is("decimal", "Decimal")? {
        value.call_method1("__format__", ("f",))
    } else if is("datetime", "date")? {
        value.call_method0("isoformat")
    } else if is("datetime", "time")? {
        value.call_method1("strftime", ("%H:%M",))
    } else {
        let name = value.get_type().name()?;
        Err(PyTypeError::new_err(format!("it holds a `{name}`")))
    }
}

/// A string is JSON already. An error calls the value `name`.
pub fn json(value: &Bound<'_, PyAny>, name: impl Display) -> PyResult<String> {
    static ENCODE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = value.py();
    let encode = ENCODE.get_or_try_init(py, || {
        let options = PyDict::new(py);
        options.set_item("ensure_ascii", false)?;
        options.set_item("allow_nan", false)?;
        options.set_item("default", wrap_pyfunction!(encodable, py)?)?;
        PyResult::Ok(py.import("json")?.call_method("JSONEncoder", (), Some(&options))?.getattr("encode")?.unbind())
    })?;
    let text = if value.is_instance_of::<PyString>() { Ok(value.clone()) } else { encode.bind(py).call1((value,)) };
    text.and_then(|text| text.extract()).map_err(|cause| {
        if !cause.is_instance_of::<PyTypeError>(py) && !cause.is_instance_of::<PyValueError>(py) {
            return cause;
        }
        let remedy = "use dicts, lists, strings and finite numbers";
        InputError::new_err(format!("{name} cannot be written as JSON: {}; {remedy}", cause.value(py)))
    })
}

/// A lexicon from a path or from a list of entries.
pub fn lexicon(value: &Bound<'_, PyAny>) -> PyResult<Lexicon> {
    let input = match value.extract::<PathBuf>() {
        Ok(path) => Input::open(path).map_err(exception)?,
        Err(_) => Input::from_text("lexicon", &json(value, "the lexicon")?),
    };
    value.py().detach(|| read_lexicon(input)).map_err(exception)
}

/// Features as a dict, or as `Name=Value|Name=Value`.
pub fn features(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    let features = serde_json::from_str::<binlin::Features>(&json(value, "`feats`")?);
    features.map(|own| own.to_string()).map_err(|error| InputError::new_err(error.to_string()))
}

pub fn dict<'py>(py: Python<'py>, value: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(value).map_err(|error| Error::new_err(error.to_string()))?;
    py.import("json")?.call_method1("loads", (json,))
}
