//! Passes trees through the stages, and holds each stage, which may be the caller's, to its contract.

use std::borrow::Borrow;
use std::collections::HashSet;

use binlin_grammar::engine::structure::CONTRACTIONS;

use crate::stage::{Finished, Form, OrderRequest, StageError};
use crate::{Error, Realization, Realizer, Result, Style, Tree, phrases};

/// The most sentences that [`Realizer::n_best`] gives.
const MAX_N_BEST: usize = 1_000;

/// The most words in all of them together, which bounds the memory that it needs.
const MAX_N_BEST_WORDS: usize = 50_000;

pub(crate) fn failure(stage: &'static str) -> impl Fn(StageError) -> Error {
    move |cause| Error::Stage { stage, cause }
}

pub(crate) fn require(holds: bool, stage: &'static str, breach: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Stage { stage, cause: breach.into() }) }
}

/// Realizing.
impl Realizer {
    /// The sentence for one tree.
    pub fn realize(&self, tree: &Tree) -> Result<Realization> {
        Ok(self.realize_batch(std::slice::from_ref(tree))?.swap_remove(0))
    }

    /// The sentence for each tree. This is faster than one at a time, and gives the same text.
    pub fn realize_batch(&self, trees: &[Tree]) -> Result<Vec<Realization>> {
        self.sentences(trees)
    }

    pub(crate) fn sentences(&self, trees: &[impl Borrow<Tree>]) -> Result<Vec<Realization>> {
        if trees.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.candidates(trees, 1)?.into_iter().flatten().collect())
    }

    /// Up to `count` different sentences for one tree, best first. The first is that of
    /// [`realize`](Self::realize). No more than 1,000 are given, and no more than have 50,000 words in all.
    pub fn n_best(&self, tree: &Tree, count: usize) -> Result<Vec<Realization>> {
        let count = count.min(MAX_N_BEST).min((MAX_N_BEST_WORDS / tree.len()).max(1));
        // Swapping two commas makes another order but the same text, so more orders are needed than sentences.
        let orders = if count > 1 { 4 * count + 8 } else { 1 };
        let candidates = self.candidates(std::slice::from_ref(tree), orders)?.into_iter().flatten();
        let mut seen = HashSet::new();
        Ok(candidates.filter(|sentence| seen.insert(sentence.text().to_owned())).take(count).collect())
    }

    /// For each tree, the sentences of from one to `count` orders.
    fn candidates(&self, trees: &[impl Borrow<Tree>], count: usize) -> Result<Vec<Vec<Realization>>> {
        let (canonical, sources) = self.completed(trees)?;
        let request = OrderRequest::new(self.search, count).with_projective(self.projective).with_style(self.style);
        let mut orders = self.orderer.order(&canonical, request).map_err(failure("orderer"))?;
        require(
            orders.len() == trees.len() && !orders.iter().any(Vec::is_empty),
            "orderer",
            "it left a tree without an order",
        )?;
        orders.iter_mut().for_each(|orders| orders.truncate(count));

        let ordered = canonical.into_iter().zip(&orders).flat_map(|(tree, orders)| {
            std::iter::repeat_n(tree, orders.len()).zip(orders).map(|(tree, order)| tree.into_reordered(&order.words))
        });
        let ordered = ordered.collect::<Result<Vec<_>, _>>().map_err(|error| failure("orderer")(error.into()))?;
        let forms = self.inflected(&ordered)?;
        let finished = self.finished(&ordered, &forms)?;

        let mut results = ordered.into_iter().zip(forms).zip(finished);
        let sentences = orders.iter().zip(&sources).zip(trees).map(|((orders, source), input)| {
            let input = input.borrow();
            let sentence = orders.iter().zip(&mut results).map(|(order, ((tree, forms), finished))| {
                let indices: Vec<_> = order.words.iter().map(|&word| source[word]).collect();
                let ignored = self.ignored_features(input, &tree, &indices);
                let fired = order.fired.iter().filter_map(|&(word, rule)| Some((*source.get(word)?, rule)));
                Realization::new(input, tree, forms, finished, indices)
                    .with_order(order.score, fired)
                    .with_ignored(ignored)
                    .with_phrases(input, &phrases::subtrees(input))
            });
            sentence.collect()
        });
        Ok(sentences.collect())
    }

    /// The canonical trees with their features completed, and for each of their words its index in the input.
    pub(crate) fn completed(&self, trees: &[impl Borrow<Tree>]) -> Result<(Vec<Tree>, Vec<Vec<usize>>)> {
        let (mut canonical, sources): (Vec<_>, Vec<_>) = trees.iter().map(|tree| tree.borrow().canonical()).unzip();
        canonical.iter_mut().for_each(|tree| self.lexicon.fill_genders(tree));
        for tree in canonical.iter_mut().filter(|_| self.contractions) {
            (0..tree.len()).for_each(|word| tree.word_mut(word).notes.set(CONTRACTIONS, Some("yes")));
        }
        if let Some(completer) = &self.completer {
            completer.complete_in_style(&mut canonical, self.style).map_err(failure("completer"))?;
            require(
                canonical.iter().map(Tree::len).eq(sources.iter().map(Vec::len)),
                "completer",
                "it added or removed words",
            )?;
        }
        if self.style == Style::Edited {
            canonical.iter_mut().for_each(|tree| self.model().grammar().annotate(tree));
        }
        Ok((canonical, sources))
    }

    pub(crate) fn inflected(&self, ordered: &[Tree]) -> Result<Vec<Vec<Form>>> {
        let forms = self.inflector.inflect(ordered, self.style, &self.lexicon).map_err(failure("inflector"))?;
        require(
            forms.iter().map(Vec::len).eq(ordered.iter().map(Tree::len)),
            "inflector",
            "it did not give one form a word",
        )?;
        Ok(forms)
    }

    pub(crate) fn finished(&self, ordered: &[Tree], forms: &[Vec<Form>]) -> Result<Vec<Finished>> {
        let finished = self.finisher.finish(ordered, forms, self.style).map_err(failure("finisher"))?;
        let covers = |(sentence, tree): (&Finished, &Tree)| {
            sentence.forms.len() == tree.len()
                && sentence.tokens.iter().flat_map(|token| token.words.clone()).eq(0..tree.len())
                && sentence.tokens.iter().all(|token| sentence.text.get(token.span.clone()).is_some())
        };
        let is_sound = finished.len() == ordered.len() && finished.iter().zip(ordered).all(covers);
        require(is_sound, "finisher", "its tokens do not cover the words")?;
        Ok(finished)
    }
}
