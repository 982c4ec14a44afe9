use binlin_core::Tree;

use crate::json::{Values, parse_tree};
use crate::{Error, Input, Reader, Sentence, Warning};

/// Reads trees from CoNLL-U, CoNLL-U Plus, a shared-task file or JSON, told apart by content.
///
/// JSON is a list of trees, or trees one after another, each on a line or pretty-printed. An object
/// with the key `tree` stands for that tree. The limit on a line applies to each tree on it, so a
/// list of any length may be one line.
///
/// A bad tree gives one error, and reading goes on with the next wherever it is clear where that begins.
#[derive(Debug)]
pub struct TreeReader {
    format: Format,
    line: usize,
}

#[derive(Debug)]
enum Format {
    Conllu(Box<(Reader, Sentence)>),
    Json(Box<Values>),
}

impl TreeReader {
    /// Waits for the first character that is not white space, which tells the format.
    pub fn new(mut input: Input) -> Result<Self, Error> {
        let format = match input.skip_space(&[])? {
            Some(b'{' | b'[') => Format::Json(Box::new(Values::new(input))),
            _ => Format::Conllu(Box::new((Reader::new(input), Sentence::new()))),
        };
        Ok(Self { format, line: 0 })
    }

    /// The line on which the last tree began, counted from 1. It is 0 before the first.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The warnings since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        match &mut self.format {
            Format::Conllu(conllu) => conllu.0.take_warnings(),
            Format::Json(_) => Vec::new(),
        }
    }

    /// The next tree, or what `otherwise` makes of a JSON value that is none. `deep` takes a tree of the deep track,
    /// which is refused without it.
    #[doc(hidden)]
    pub fn next_or<T: From<Tree>>(
        &mut self,
        otherwise: impl FnOnce(&str) -> Option<T>,
        deep: Option<fn(Tree) -> T>,
    ) -> Option<Result<T, Error>> {
        match &mut self.format {
            Format::Conllu(conllu) => {
                let (reader, sentence) = &mut **conllu;
                let is_read = reader.read_annotated(sentence);
                let error_line = is_read.as_ref().err().and_then(Error::line);
                self.line = Some(sentence.line()).filter(|&line| line > 0).or(error_line).unwrap_or(self.line);
                if let Some(deep) = deep.filter(|_| matches!(is_read, Ok(true)) && sentence.is_deep()) {
                    return Some(sentence.to_deep_tree().map(deep));
                }
                let tree = is_read.and_then(|is_read| is_read.then(|| sentence.to_tree()).transpose()).transpose()?;
                Some(tree.inspect(|tree| reader.warn_of_unknown_relations(tree, self.line)).map(T::from))
            }
            Format::Json(values) => {
                let tree = values.next_value().transpose()?.and_then(|value| {
                    parse_tree(&value).map(T::from).or_else(|error| otherwise(value.text).ok_or(error))
                });
                self.line = values.line();
                Some(tree)
            }
        }
    }
}

impl Iterator for TreeReader {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_or(|_| None, None)
    }
}
