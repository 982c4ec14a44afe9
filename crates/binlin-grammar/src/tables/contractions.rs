//! `contractions.tsv`: words that edited text always writes as one.

use binlin_core::casing;
use rustc_hash::FxHashMap;

use super::{for_each_row, wrong_columns};
use crate::Error;
use crate::folder::File;

#[derive(Debug, Default)]
pub struct Contractions(FxHashMap<String, String>);

impl Contractions {
    pub(crate) fn read(file: Option<&File>) -> Result<Self, Error> {
        let mut table = Self::default();
        for_each_row(file, |_, columns| match columns {
            [words @ .., contraction] if words.len() > 1 => {
                let earlier = table.0.insert(casing::fold(&words.join("\t")).into_owned(), (*contraction).to_owned());
                earlier.map_or(Ok(()), |_| Err(format!("`{}` is listed twice; keep one", words.join(" "))))
            }
            _ => Err(wrong_columns("two or more words and their contraction", columns)),
        })?;
        Ok(table)
    }

    /// The contraction of these words, in lower case.
    pub fn get(&self, words: &[String]) -> Option<&str> {
        (!self.0.is_empty()).then(|| self.0.get(&*casing::fold(&words.join("\t"))))?.map(String::as_str)
    }
}
