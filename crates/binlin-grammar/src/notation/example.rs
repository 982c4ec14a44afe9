//! Examples: a sentence, and its tree in brackets or its plan.

use std::path::Path;
use std::sync::Arc;

use binlin_core::limits::MAX_JSON_DEPTH;
use binlin_core::{Edge, Features, Side, Tree, Upos, Word};

use super::lexer::{quoted_length, unescape};
use crate::Error;

/// A sentence that a grammar must give.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Example {
    /// The sentence.
    pub text: String,
    /// What it is made from.
    pub input: Input,
    /// The options that it is realized with: `contractions`, `oxford-comma`.
    pub options: Vec<String>,
    /// The name of the rule that it shows, if it stands in one.
    pub rule: Option<String>,
    /// Its file and line.
    pub place: String,
}

/// The input of an [`Example`].
#[derive(Debug, Clone)]
pub enum Input {
    /// A tree.
    Tree(Tree),
    /// The JSON of a plan.
    Plan(String),
}

/// An example whose tree is still text, since realizing never needs it.
#[derive(Debug)]
pub(crate) struct ExampleText {
    pub text: String,
    pub options: Vec<String>,
    pub tree: String,
    pub rule: Option<String>,
    pub path: Arc<Path>,
    pub line: usize,
}

/// Takes the next item: up to a space or a bracket that is not quoted.
fn item<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let start = text.starts_with('"').then(|| quoted_length(text)).flatten().unwrap_or(0);
    let end = text[start..].find(|sign: char| sign.is_whitespace() || "()".contains(sign));
    let item;
    (item, *rest) = text.split_at(end.map_or(text.len(), |end| start + end));
    item
}

fn describe(word: &mut Word, item: &str) -> Result<(), String> {
    let number = |text: &str| text.parse::<i32>().map_err(|_| format!("`{item}` needs a whole number"));
    match item.split_once('=') {
        None if item == "verbatim" => word.verbatim = true,
        None => match (item.parse::<Edge>(), item.parse::<Side>()) {
            (Ok(edge), _) => word.placement.edge = Some(edge),
            (_, Ok(side)) => word.placement.side = Some(side),
            _ => return Err(format!("`{item}` is neither features nor verbatim, first, last, before or after")),
        },
        Some(("rank", value)) => word.placement.rank = Some(number(value)?),
        Some(("order", value)) => word.placement.order = Some(number(value)?),
        Some(("group", value)) => word.placement.group = number(value)?.unsigned_abs(),
        Some(_) => {
            let features = item.parse::<Features>().map_err(|error| error.to_string())?;
            word.features = word.features.iter().chain(features.iter()).collect();
        }
    }
    Ok(())
}

fn read_words(rest: &mut &str) -> Result<Vec<Word>, String> {
    let (mut words, mut open) = (Vec::<Word>::new(), Vec::new());
    loop {
        *rest = rest.trim_start();
        if let Some(inside) = rest.strip_prefix('(').filter(|_| open.len() < MAX_JSON_DEPTH) {
            *rest = inside;
            let head = open.last().map(|&head| (head, item(rest)));
            let named = item(rest);
            let expected = if head.is_some() { "a relation, then lemma/UPOS" } else { "lemma/UPOS" };
            let (lemma, upos) = named.rsplit_once('/').ok_or(format!("expected {expected}, but found `{named}`"))?;
            let quoted = lemma.strip_prefix('"').and_then(|lemma| lemma.strip_suffix('"'));
            let word = Word::new(quoted.map_or(lemma.to_owned(), unescape), Upos::universal(upos)?);
            open.push(words.len());
            words.push(head.into_iter().fold(word, |word, (head, relation)| word.attached(head, relation)));
        } else if let Some(after) = rest.strip_prefix(')') {
            (*rest, _) = (after, open.pop());
        } else if let Some(&word) = open.last() {
            describe(&mut words[word], item(rest))?;
        } else {
            return Ok(words);
        }
    }
}

impl ExampleText {
    fn tree(&self) -> Result<Tree, Error> {
        let mut rest = self.tree.as_str();
        let tree = read_words(&mut rest).and_then(|words| Tree::new(words).map_err(|error| error.to_string()));
        tree.map_err(|problem| {
            let read = if rest.is_empty() { "" } else { &self.tree[..self.tree.len() - rest.len()] };
            Error::Line { path: self.path.to_path_buf(), line: self.line + read.matches('\n').count(), problem }
        })
    }

    pub fn parse(&self) -> Result<Example, Error> {
        let input = if self.tree.starts_with('{') { Input::Plan(self.tree.clone()) } else { Input::Tree(self.tree()?) };
        let place = format!("{}:{}", self.path.display(), self.line);
        Ok(Example { text: self.text.clone(), input, options: self.options.clone(), rule: self.rule.clone(), place })
    }
}
