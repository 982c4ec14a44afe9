//! Realizes one batch of the input of `realize`, and writes each result in the chosen format.

use anyhow::{Context, Result, bail};
use binlin::{Plan, Realization, Realizer, Tree};

use crate::formats::Format;
use crate::warnings::{Doubt, doubts};

/// A plan's words are not known until it is lowered, so it counts as a sentence of everyday length.
const WORDS_OF_A_PLAN: usize = 12;

pub enum Content {
    Tree(Tree),
    Plan(Plan),
    /// It could not be read.
    Fault(anyhow::Error),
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
            Content::Tree(tree) => tree.len(),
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

    /// Each item's number and line, and its output or error.
    pub fn process(&self, items: Vec<Item>) -> Vec<(usize, usize, Rendered)> {
        let (mut trees, mut plans) = (Vec::new(), Vec::new());
        let sort = |Item { number, line, content }| {
            let is_plan = matches!(content, Content::Plan(_));
            match content {
                Content::Tree(tree) => trees.push(tree),
                Content::Plan(plan) => plans.push(plan),
                Content::Fault(error) => return (number, line, Err(error)),
            }
            (number, line, Ok(is_plan))
        };
        let places: Vec<_> = items.into_iter().map(sort).collect();
        // If a batch fails, its items go one by one, so that the error has a place and the others survive.
        let batch = |realize: &dyn Fn() -> binlin::Result<Vec<Realization>>| {
            self.nbest.is_none().then(realize).and_then(Result::ok).into_iter().flatten()
        };
        let mut sentences = batch(&|| self.realizer.realize_batch(&trees));
        let mut texts = batch(&|| self.realizer.realize_plans(&plans));
        let (mut trees, mut plans) = (trees.into_iter(), plans.iter());
        let mut render = |number, line, is_plan| {
            let rendered = match is_plan {
                true => plans.next().map(|plan| self.plan(number, plan, texts.next())),
                false => trees.next().map(|tree| self.tree(number, tree, sentences.next())),
            };
            rendered.context("a sentence went missing")?.with_context(|| format!("{}:{line}", self.file))
        };
        let render = |(number, line, read): (_, _, Result<bool>)| {
            (number, line, read.and_then(|is_plan| render(number, line, is_plan)))
        };
        places.into_iter().map(render).collect()
    }
}
