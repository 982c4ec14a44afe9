//! Realizes one batch of the input of `realize`, and writes each result in the chosen format.

use anyhow::{Context, Result, bail};
use binlin::{Doubt, Realization, Realizer, Request};

use crate::formats::Format;

/// One sentence of the input, with its number.
pub type Item = (usize, binlin::Result<Request>);

/// The output for one sentence, with what was ignored in it.
pub type Rendered = Result<(String, Vec<Doubt>)>;

pub struct Worker {
    pub realizer: Realizer,
    pub format: Format,
    pub nbest: Option<u16>,
    pub strict: bool,
    pub explain: bool,
}

impl Worker {
    fn explained(&self, sentence: &Realization) -> Result<String> {
        let explanation = self.realizer.explain(sentence);
        if self.format == Format::Text {
            return Ok(format!("{sentence}\n{explanation}\n"));
        }
        let mut object = serde_json::to_value(sentence)?;
        object["explanation"] = serde_json::to_value(explanation.words)?;
        Ok(format!("{object}\n"))
    }

    /// `texts` is an n-best list.
    fn render(&self, number: usize, request: &Request, texts: &[Realization]) -> Rendered {
        let best = texts.first().context("the orderer gave no order")?;
        let doubts = self.realizer.doubts(request, best);
        if let Some(doubt) = doubts.first().filter(|_| self.strict) {
            bail!("{doubt}");
        }
        let trees = if self.format.needs_trees() { self.realizer.trees_for_request(request)? } else { Vec::new() };
        let text = match self.nbest {
            Some(_) => serde_json::to_string(texts)? + "\n",
            None if self.explain => self.explained(best)?,
            None => self.format.render(number, &trees, best).with_context(|| format!("sentence {number}"))?,
        };
        Ok((text, doubts))
    }

    /// Each item's number, and its output or error.
    pub fn process(&self, items: Vec<Item>) -> Vec<(usize, Rendered)> {
        let (mut numbers, mut requests, mut results) = (Vec::new(), Vec::new(), Vec::new());
        for (number, item) in items {
            match item {
                Ok(request) => {
                    numbers.push(number);
                    requests.push(request);
                }
                Err(error) => results.push((number, Err(error.into()))),
            }
        }
        let lists: Vec<_> = match self.nbest {
            Some(count) => requests.iter().map(|own| self.realizer.n_best_for_request(own, count.into())).collect(),
            None => self.realizer.realize_requests(&requests).into_iter().map(|text| Ok(vec![text?])).collect(),
        };
        for ((number, request), texts) in numbers.into_iter().zip(&requests).zip(lists) {
            results.push((number, texts.map_err(Into::into).and_then(|texts| self.render(number, request, &texts))));
        }
        results.sort_by_key(|&(number, _)| number);
        results
    }
}
