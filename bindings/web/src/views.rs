//! Results as JavaScript gets them. Spans count UTF-16 code units, as its strings do.

use std::ops::Range;

use binlin::{Doubt, Features, Insertion, Realization, Source};
use serde::Serialize;

#[derive(Serialize)]
pub struct Text<'a> {
    text: &'a str,
    score: f32,
    words: Vec<Word<'a>>,
    phrases: Vec<Phrase<'a>>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct Word<'a> {
    id: Option<&'a str>,
    lemma: &'a str,
    form: &'a str,
    upos: &'a str,
    feats: &'a Features,
    head: Option<usize>,
    deprel: &'a str,
    position: usize,
    span: Range<usize>,
    source: Source,
    added: bool,
}

#[derive(Serialize)]
struct Phrase<'a> {
    id: &'a str,
    span: Range<usize>,
    pieces: Vec<Range<usize>>,
}

#[derive(Serialize)]
pub struct Trace<'a> {
    pub sentence: Text<'a>,
    pub insertions: &'a [Insertion],
}

impl<'a> Text<'a> {
    pub fn new(text: &'a Realization, doubts: &[Doubt]) -> Self {
        let units = text.text().char_indices().flat_map(|(start, sign)| std::iter::repeat_n(start, sign.len_utf16()));
        let starts: Vec<_> = units.collect();
        let unit = |byte: usize| starts.partition_point(|&start| start < byte);
        let span = |bytes: &Range<usize>| unit(bytes.start)..unit(bytes.end);
        let words = text.words().iter().map(|word| Word {
            id: word.id.as_deref(),
            lemma: &word.lemma,
            form: &word.form,
            upos: word.upos.as_str(),
            feats: &word.features,
            head: word.head,
            deprel: word.relation.as_str(),
            position: word.position,
            span: span(&word.span),
            source: word.source,
            added: word.added,
        });
        let phrases = text.phrases().iter().map(|phrase| Phrase {
            id: &phrase.id,
            span: span(&phrase.span),
            pieces: phrase.pieces.iter().map(span).collect(),
        });
        let warnings = doubts.iter().map(ToString::to_string).collect();
        Self { text: text.text(), score: text.score(), words: words.collect(), phrases: phrases.collect(), warnings }
    }
}
