//! The WebAssembly module. Values cross as JSON, and `package/index.ts` gives them their types.

mod views;

use binlin::conllu::{Input, TreeReader, read_lexicon, shuffle_tree};
use binlin::{Model, Request, RequestReader, Search, Style};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use views::{Text, Trace};

/// What `index.ts` throws as a `BinlinError`.
#[wasm_bindgen(getter_with_clone)]
pub struct Fault {
    /// What is at fault.
    pub culprit: String,
    /// The library's message.
    pub message: String,
}

impl<E: Into<binlin::Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        let error = error.into();
        Self { culprit: error.culprit().to_string(), message: error.to_string() }
    }
}

fn bad_argument(error: serde_json::Error) -> Fault {
    Fault { culprit: binlin::Culprit::Input.to_string(), message: error.to_string() }
}

fn json(value: &impl Serialize) -> Result<String, Fault> {
    serde_json::to_string(value).map_err(bad_argument)
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    lexicon: Option<String>,
    style: Style,
    search: Option<Search>,
    projective: bool,
    contractions: bool,
    oxford_comma: bool,
}

/// Each method is that of the same name in `index.ts`.
#[wasm_bindgen]
pub struct Realizer(binlin::Realizer);

impl Realizer {
    fn all(&self, requests: &[Request], warnings: &[String]) -> Result<String, Fault> {
        let texts = self.0.realize_requests(requests).into_iter().collect::<binlin::Result<Vec<_>>>()?;
        let view = |(request, text)| Text::new(text, &self.0.doubts(request, text));
        let mut views: Vec<_> = requests.iter().zip(&texts).map(view).collect();
        views.first_mut().into_iter().for_each(|first| first.warnings.extend_from_slice(warnings));
        json(&views)
    }
}

#[wasm_bindgen]
#[allow(missing_docs, reason = "`index.ts` has them")]
impl Realizer {
    #[wasm_bindgen(constructor)]
    pub fn new(model: Vec<u8>, options: &str) -> Result<Realizer, Fault> {
        let options = serde_json::from_str(options).and_then(serde_json::from_value::<Options>);
        let Options { lexicon, style, search, projective, contractions, oxford_comma } =
            options.map_err(bad_argument)?;
        let lexicon = lexicon.map(|text| read_lexicon(Input::from_text("lexicon", &text))).transpose()?;
        let realizer = binlin::Realizer::new(&Model::from_bytes(model)?)?.with_lexicon(lexicon.unwrap_or_default());
        let realizer = search.into_iter().fold(realizer, binlin::Realizer::with_search).with_projective(projective);
        Ok(Self(realizer.with_style(style).with_contractions(contractions).with_oxford_comma(oxford_comma)))
    }

    pub fn metadata(&self) -> Result<String, Fault> {
        json(self.0.model().metadata())
    }

    pub fn realize(&self, input: &str) -> Result<String, Fault> {
        let request = input.parse::<Request>()?;
        let text = self.0.realize_request(&request)?;
        json(&Text::new(&text, &self.0.doubts(&request, &text)))
    }

    #[wasm_bindgen(js_name = realizeBatch)]
    pub fn realize_batch(&self, inputs: Vec<String>) -> Result<String, Fault> {
        let request = |(index, input): (usize, &String)| Request::parse_at(input, format_args!("inputs[{index}]"));
        self.all(&inputs.iter().enumerate().map(request).collect::<binlin::Result<Vec<_>>>()?, &[])
    }

    #[wasm_bindgen(js_name = realizeConllu)]
    pub fn realize_conllu(&self, text: &str) -> Result<String, Fault> {
        let mut reader = RequestReader::new(Input::from_text("text", text))?;
        let requests = reader.by_ref().collect::<binlin::Result<Vec<_>>>()?;
        self.all(&requests, &reader.take_warnings().iter().map(ToString::to_string).collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = nBest)]
    pub fn n_best(&self, input: &str, count: usize) -> Result<String, Fault> {
        let request = input.parse::<Request>()?;
        let texts = self.0.n_best_for_request(&request, count)?;
        json(&texts.iter().map(|text| Text::new(text, &self.0.doubts(&request, text))).collect::<Vec<_>>())
    }

    pub fn markup(&self, input: &str, ids: Vec<String>, addresses: Vec<String>, html: bool) -> Result<String, Fault> {
        let links: Vec<_> = ids.iter().map(String::as_str).zip(addresses.iter().map(String::as_str)).collect();
        let text = self.0.realize_request(&input.parse::<Request>()?)?;
        Ok(if html { text.to_html(&links) } else { text.to_markdown(&links) })
    }

    pub fn inflect(&self, lemma: &str, upos: &str, features: &str) -> Result<String, Fault> {
        let features = serde_json::from_str::<binlin::Features>(features).map_err(bad_argument)?;
        let form = self.0.inflect(lemma, upos, features.as_str())?;
        let warnings: Vec<_> = self.0.doubts_of_word(lemma, upos, &features).iter().map(ToString::to_string).collect();
        json(&serde_json::json!({ "text": form.text, "source": form.source, "warnings": warnings }))
    }

    #[wasm_bindgen(js_name = traceInsertion)]
    pub fn trace_insertion(&self, text: &str, seed: u32, limit: usize) -> Result<String, Fault> {
        let mut traces = Vec::new();
        for tree in TreeReader::new(Input::from_text("text", text))?.take(limit) {
            traces.push(self.0.trace_insertion(&shuffle_tree(&tree?, seed.into()))?);
        }
        let views = traces.iter().map(|(text, insertions)| Trace { sentence: Text::new(text, &[]), insertions });
        json(&views.collect::<Vec<_>>())
    }
}
