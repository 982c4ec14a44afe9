//! Realizes one batch of the input of `realize`, and writes each result in the chosen format.

use anyhow::{Context, Result, bail};
use binlin::{Plan, Realization, Realizer, Tree};

use crate::formats::Format;
use crate::warnings::{Doubt, doubts};

/// A plan's words are not known until it is lowered, so it counts as a sentence of everyday length.
const WORDS_OF_A_PLAN: usize = 12;

pub enum Content {
    Tree(Tree),
    /// A tree of the shared tasks' deep track.
    Deep(Tree),
    Plan(Plan),
    /// It could not be read.
    Fault(anyhow::Error),
}

#[derive(Clone, Copy)]
enum Kind {
    Tree,
    Deep,
    Plan,
}

impl From<Tree> for Content {
    fn from(tree: Tree) -> Self {
        Self::Tree(tree)
    }
}

/// One sentence of the input.
pub struct Item {
    pub number: usize,
    pub line: usize,
    pub content: Content,
}

impl Item {
    pub fn words(&self) -> usize {
        match &self.content {
            Content::Tree(tree) | Content::Deep(tree) => tree.len(),
            Content::Plan(_) => WORDS_OF_A_PLAN,
            Content::Fault(_) => 1,
        }
    }
}

/// The output for one sentence, with what was ignored in it.
pub type Rendered = Result<(String, Vec<Doubt>)>;

pub struct Worker {
    pub realizer: Realizer,
    pub format: Format,
    pub nbest: Option<u16>,
    pub strict: bool,
    pub explain: bool,
    /// The name of the input.
    pub file: String,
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

    /// `sentences` is an n-best list, and `given` has the trees that the caller wrote.
    fn render(&self, number: usize, sentences: &[Realization], given: &[Tree], lowered: &[Tree]) -> Rendered {
        let best = sentences.first().context("the orderer gave no order")?;
        let doubts = doubts(&self.realizer, given, Some(best));
        if let Some(doubt) = doubts.first().filter(|_| self.strict) {
            bail!("{doubt}");
        }
        let text = match self.nbest {
            Some(_) => serde_json::to_string(sentences)? + "\n",
            None if self.explain => self.explained(best)?,
            None => self.format.render(number, lowered, best)?,
        };
        Ok((text, doubts))
    }

    fn count(&self) -> usize {
        self.nbest.unwrap_or(1).into()
    }

    fn tree(&self, number: usize, tree: Tree, sentence: Option<Realization>) -> Rendered {
        let sentences = sentence.map_or_else(|| self.realizer.n_best(&tree, self.count()), |own| Ok(vec![own]))?;
        let trees = [tree];
        self.render(number, &sentences, &trees, &trees)
    }

    fn plan(&self, number: usize, plan: &Plan, text: Option<Realization>) -> Rendered {
        let texts = text.map_or_else(|| self.realizer.n_best_for_plan(plan, self.count()), |own| Ok(vec![own]))?;
        let lowered = if self.format.needs_trees() { self.realizer.lower(plan)? } else { Vec::new() };
        self.render(number, &texts, &plan.trees(), &lowered)
    }

    fn deep(&self, number: usize, tree: Tree, sentence: Option<Realization>) -> Rendered {
        let sentences =
            sentence.map_or_else(|| self.realizer.n_best_for_deep(&tree, self.count()), |own| Ok(vec![own]))?;
        let expansions = if self.format.needs_trees() { self.realizer.expand(&[tree])? } else { Vec::new() };
        self.render(number, &sentences, &[], &expansions.into_iter().map(|own| own.tree).collect::<Vec<_>>())
    }

    /// Each item's number and line, and its output or error.
    pub fn process(&self, items: Vec<Item>) -> Vec<(usize, usize, Rendered)> {
        let (mut trees, mut deep, mut plans) = (Vec::new(), Vec::new(), Vec::new());
        let sort = |Item { number, line, content }| {
            let kind = match content {
                Content::Tree(tree) => Ok(Kind::Tree).inspect(|_| trees.push(tree)),
                Content::Deep(tree) => Ok(Kind::Deep).inspect(|_| deep.push(tree)),
                Content::Plan(plan) => Ok(Kind::Plan).inspect(|_| plans.push(plan)),
                Content::Fault(error) => Err(error),
            };
            (number, line, kind)
        };
        let places: Vec<_> = items.into_iter().map(sort).collect();
        let mut trees = self.batch(trees, Realizer::realize_batch);
        let mut deep = self.batch(deep, Realizer::realize_deep);
        let mut plans = self.batch(plans, Realizer::realize_plans);
        let mut render = |number, line, kind| {
            let rendered = match kind {
                Kind::Tree => trees.next().map(|(tree, sentence)| self.tree(number, tree, sentence)),
                Kind::Deep => deep.next().map(|(tree, sentence)| self.deep(number, tree, sentence)),
                Kind::Plan => plans.next().map(|(plan, text)| self.plan(number, &plan, text)),
            };
            rendered.context("a sentence went missing")?.with_context(|| format!("{}:{line}", self.file))
        };
        places
            .into_iter()
            .map(|(number, line, kind)| (number, line, kind.and_then(|kind| render(number, line, kind))))
            .collect()
    }

    /// Each input with its text. If the batch fails it has none, and goes alone, so that the error has a place and the
    /// others survive.
    fn batch<T>(
        &self,
        inputs: Vec<T>,
        realize: fn(&Realizer, &[T]) -> binlin::Result<Vec<Realization>>,
    ) -> impl Iterator<Item = (T, Option<Realization>)> + use<T> {
        let is_wanted = self.nbest.is_none() && !inputs.is_empty();
        let mut texts = is_wanted.then(|| realize(&self.realizer, &inputs).ok()).flatten().into_iter().flatten();
        inputs.into_iter().map(move |input| (input, texts.next()))
    }
}
