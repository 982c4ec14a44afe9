//! Each method converts its arguments, releases the GIL, and calls the library.

use std::path::PathBuf;

use binlin::conllu::Input;
use binlin::{Grammar, Model, Request, RequestReader};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::errors::{exception, named, warn};
use crate::realization::Realization;
use crate::values;

/// So many requests take well under a second, after which Ctrl-C is heeded.
const BATCH: usize = 256;

/// Turns plans and trees into sentences. Give a built-in language, such as "fr", or a model file.
///
/// It is immutable: load it once and share it between threads.
#[pyclass(frozen, module = "binlin")]
pub struct Realizer(
    // Boxed, because Python aligns its objects to 16 bytes and Burn's types ask for more.
    Box<binlin::Realizer>,
);

impl Realizer {
    fn all(&self, py: Python<'_>, requests: &[Request]) -> PyResult<Vec<Realization>> {
        let mut all = Vec::with_capacity(requests.len());
        for batch in requests.chunks(BATCH) {
            let mut doubts = Vec::new();
            py.detach(|| {
                batch.iter().zip(self.0.realize_requests(batch)).try_for_each(|(request, text)| {
                    let text = text?;
                    doubts.extend(self.0.doubts(request, &text));
                    all.push(Realization(text));
                    binlin::Result::Ok(())
                })
            })
            .map_err(exception::<binlin::Error>)?;
            warn(py, doubts)?;
            py.check_signals()?;
        }
        Ok(all)
    }

    fn read(&self, py: Python<'_>, input: Input) -> PyResult<Vec<Realization>> {
        let mut reader = RequestReader::new(input).map_err(exception)?;
        let requests = py.detach(|| reader.by_ref().collect::<binlin::Result<Vec<_>>>()).map_err(exception)?;
        warn(py, reader.take_warnings())?;
        self.all(py, &requests)
    }
}

fn request(input: &Bound<'_, PyAny>) -> PyResult<Request> {
    values::json(input, "the input")?.parse::<Request>().map_err(exception)
}

#[pymethods]
impl Realizer {
    #[new]
    #[pyo3(signature = (
        language = None, *, model = None, grammar = None, lexicon = None, style = "edited", search = None,
        projective = false, contractions = false, oxford_comma = false,
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python<'_>,
        language: Option<&str>,
        model: Option<PathBuf>,
        grammar: Option<PathBuf>,
        lexicon: Option<&Bound<'_, PyAny>>,
        style: &str,
        search: Option<&str>,
        projective: bool,
        contractions: bool,
        oxford_comma: bool,
    ) -> PyResult<Self> {
        if language.is_some() == model.is_some() {
            return Err(PyTypeError::new_err("give either a language, as in Realizer(\"en\"), or `model=`, a file"));
        }
        let (style, search) = (named(style)?, search.map(named).transpose()?);
        let lexicon = lexicon.map(values::lexicon).transpose()?.unwrap_or_default();
        let load = || {
            let model = model.map_or_else(|| Model::pretrained(language.unwrap_or_default()), Model::open)?;
            let model = grammar.map(Grammar::open).transpose()?.into_iter().fold(model, Model::with_grammar);
            binlin::Realizer::new(&model)
        };
        let realizer = py.detach(load).map_err(exception)?.with_style(style).with_lexicon(lexicon);
        let realizer = search.into_iter().fold(realizer, binlin::Realizer::with_search).with_projective(projective);
        Ok(Self(Box::new(realizer.with_contractions(contractions).with_oxford_comma(oxford_comma))))
    }

    /// The model's language, sources, licences and settings. An application that ships it must show its sources.
    #[getter]
    fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::dict(py, self.0.model().metadata())
    }

    /// The text of one plan or tree, given as a dict or as JSON.
    fn realize(&self, input: &Bound<'_, PyAny>) -> PyResult<Realization> {
        let request = request(input)?;
        let text = input.py().detach(|| self.0.realize_request(&request)).map_err(exception)?;
        warn(input.py(), self.0.doubts(&request, &text))?;
        Ok(Realization(text))
    }

    /// The text of each plan or tree. This is faster than one at a time, and gives the same text.
    fn realize_batch(&self, inputs: &Bound<'_, PyAny>) -> PyResult<Vec<Realization>> {
        if inputs.is_instance_of::<PyString>() || inputs.is_instance_of::<PyMapping>() {
            return Err(PyTypeError::new_err("give a list of plans or trees; `realize` takes one"));
        }
        let request = |(index, input): (usize, PyResult<Bound<'_, PyAny>>)| {
            let place = format!("inputs[{index}]");
            Request::parse_at(&values::json(&input?, &place)?, place).map_err(exception)
        };
        self.all(inputs.py(), &inputs.try_iter()?.enumerate().map(request).collect::<PyResult<Vec<_>>>()?)
    }

    /// The text of each sentence in CoNLL-U text, which may be of either track of the shared tasks.
    fn realize_conllu(&self, py: Python<'_>, text: &str) -> PyResult<Vec<Realization>> {
        self.read(py, Input::from_text("text", text))
    }

    /// The text of each sentence in a file of CoNLL-U or JSON, gzipped or not.
    fn realize_file(&self, py: Python<'_>, path: PathBuf) -> PyResult<Vec<Realization>> {
        self.read(py, py.detach(|| Input::open(path)).map_err(exception)?)
    }

    /// Up to `count` different texts for one plan or tree, best first.
    fn n_best(&self, input: &Bound<'_, PyAny>, count: usize) -> PyResult<Vec<Realization>> {
        let request = request(input)?;
        let texts = input.py().detach(|| self.0.n_best_for_request(&request, count)).map_err(exception)?;
        warn(input.py(), texts.first().into_iter().flat_map(|best| self.0.doubts(&request, best)))?;
        Ok(texts.into_iter().map(Realization).collect())
    }

    /// The form of one word, out of context. `feats` is a dict, or a string such as "Case=Gen|Number=Plur".
    fn inflect(&self, lemma: &str, upos: &str, feats: &Bound<'_, PyAny>) -> PyResult<String> {
        let (py, features) = (feats.py(), values::features(feats)?);
        let form = py.detach(|| self.0.inflect(lemma, upos, &features)).map_err(exception)?;
        warn(py, self.0.doubts_of_word(lemma, upos, &features.parse().map_err(exception::<binlin::FeaturesError>)?))?;
        Ok(form.text)
    }

    fn __repr__(&self) -> String {
        format!("<Realizer {:?}>", self.0.model().metadata().language)
    }
}
