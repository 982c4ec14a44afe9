//! A finished text. Its spans count code points, as Python's strings do.

use std::collections::BTreeMap;
use std::ops::Range;

use pyo3::prelude::*;

use crate::errors::named;

type Span = (usize, usize);

/// A finished sentence or paragraph. `str()` gives its text.
#[pyclass(frozen, eq, module = "binlin")]
#[derive(PartialEq)]
pub struct Realization(pub binlin::Realization);

/// One word of a text.
#[pyclass(frozen, get_all, module = "binlin")]
pub struct Word {
    /// The name that the caller gave it.
    id: Option<String>,
    /// Its lemma.
    lemma: String,
    /// Its form.
    form: String,
    /// Its part of speech.
    upos: String,
    /// Its features, completed.
    feats: BTreeMap<String, String>,
    /// The index of its head in `words`, or None for a root.
    head: Option<usize>,
    /// Its relation to its head.
    deprel: String,
    /// Its place among the words of the text, from 0.
    position: usize,
    /// Its start and end in the text. The words of a contraction share theirs.
    span: Span,
    /// Where its form came from: "user", "attested" or "guessed".
    source: &'static str,
    /// Whether it was added to a deep tree.
    added: bool,
}

/// A phrase that was given an id.
#[pyclass(frozen, get_all, module = "binlin")]
pub struct Phrase {
    /// The name that the caller gave it.
    id: String,
    /// From its first word to its last.
    span: Span,
    /// Each run of its words. There are several if other words come between.
    pieces: Vec<Span>,
}

impl Realization {
    fn in_code_points(&self) -> impl Fn(&Range<usize>) -> Span {
        let starts: Vec<_> = self.0.text().char_indices().map(|(start, _)| start).collect();
        move |bytes| [bytes.start, bytes.end].map(|byte| starts.partition_point(|&start| start < byte)).into()
    }
}

fn pairs(links: &Option<BTreeMap<String, String>>) -> Vec<(&str, &str)> {
    links.iter().flatten().map(|(id, address)| (id.as_str(), address.as_str())).collect()
}

#[pymethods]
impl Realization {
    /// The text.
    #[getter]
    fn text(&self) -> &str {
        self.0.text()
    }

    /// The log of how much less likely this order is than the first of an n-best list, which has 0.
    #[getter]
    fn score(&self) -> f32 {
        self.0.score()
    }

    /// The words in the order of the input. Sort them by `position` for that of the text.
    #[getter]
    fn words(&self) -> Vec<Word> {
        let span = self.in_code_points();
        let word = |word: &binlin::RealizedWord| Word {
            id: word.id.clone(),
            lemma: word.lemma.clone(),
            form: word.form.clone(),
            upos: word.upos.as_str().to_owned(),
            feats: word.features.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            head: word.head,
            deprel: word.relation.as_str().to_owned(),
            position: word.position,
            span: span(&word.span),
            source: word.source.as_str(),
            added: word.added,
        };
        self.0.words().iter().map(word).collect()
    }

    /// The phrases that were given an id, in the order of the text.
    #[getter]
    fn phrases(&self) -> Vec<Phrase> {
        let span = self.in_code_points();
        let phrase = |own: &binlin::RealizedPhrase| Phrase {
            id: own.id.clone(),
            span: span(&own.span),
            pieces: own.pieces.iter().map(&span).collect(),
        };
        self.0.phrases().iter().map(phrase).collect()
    }

    /// The start and end in the text of the first phrase with this id, or None.
    fn span(&self, id: &str) -> Option<Span> {
        self.0.span(id).as_ref().map(self.in_code_points())
    }

    /// The "text", or its "tokens", "words" or "lemmas" with spaces between.
    fn line(&self, kind: &str) -> PyResult<String> {
        Ok(self.0.line(named(kind)?))
    }

    /// The text as escaped HTML. `links` maps the id of a phrase to an address.
    #[pyo3(signature = (links = None))]
    fn to_html(&self, links: Option<BTreeMap<String, String>>) -> String {
        self.0.to_html(&pairs(&links))
    }

    /// The text as escaped Markdown. `links` maps the id of a phrase to an address.
    #[pyo3(signature = (links = None))]
    fn to_markdown(&self, links: Option<BTreeMap<String, String>>) -> String {
        self.0.to_markdown(&pairs(&links))
    }

    fn __str__(&self) -> &str {
        self.0.text()
    }

    fn __repr__(&self) -> String {
        format!("<Realization {:?}>", self.0.text())
    }
}

#[pymethods]
impl Word {
    fn __repr__(&self) -> String {
        format!("<Word {:?} of {:?}, {}>", self.form, self.lemma, self.source)
    }
}

#[pymethods]
impl Phrase {
    fn __repr__(&self) -> String {
        format!("<Phrase {:?} at {:?}>", self.id, self.span)
    }
}
