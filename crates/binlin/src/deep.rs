//! The shared tasks' deep track, whose trees lack punctuation and most function words.
//!
//! ```
//! use binlin::{Realizer, Tree, Word};
//!
//! let (mut owl, mut hoot) = (Word::new("owl", "NOUN").attached(1, "A1"), Word::new("hoot", "VERB"));
//! (owl.features, hoot.features) = ("Definite=Def|Number=Plur".parse()?, "ClauseType=Dec|Tense=Fut".parse()?);
//! let sentences = Realizer::english()?.realize_deep(&[Tree::new(vec![owl, hoot])?])?;
//! assert_eq!(sentences[0].text(), "The owls will hoot.");
//! # Ok::<(), binlin::Error>(())
//! ```

use std::sync::Arc;

use binlin_deep::{Pruned, TreeExpander};

use crate::model::section;
use crate::pipeline::{failure, require};
use crate::stage::{DUMMY, Expander, Expansion};
use crate::{Error, GoldSentence, Realization, Realizer, Result, Tree, conllu};

/// The deep tree of a treebank's sentence, shuffled as [`conllu::scramble`] shuffles a shallow one.
pub fn scramble(gold: &GoldSentence, seed: u64) -> Tree {
    conllu::shuffle(&Pruned::of(gold.tree()).tree, gold, seed)
}

fn keeps_each_word(Expansion { tree, sources, .. }: &Expansion, deep: &Tree) -> bool {
    let mut is_missing = vec![true; deep.len()];
    let is_new = |source: &usize| is_missing.get_mut(*source).is_some_and(std::mem::take);
    sources.len() == tree.len()
        && sources.iter().flatten().all(is_new)
        && deep.words().iter().zip(is_missing).all(|(word, is_missing)| !is_missing || word.lemma == DUMMY)
}

/// The deep track.
impl Realizer {
    /// Few callers need the model's expander, so it is loaded when it is first used.
    fn expander(&self) -> Result<&Arc<dyn Expander>> {
        if let Some(expander) = self.expander.get() {
            return Ok(expander);
        } else if !self.model().has_section(section::EXPANDER) {
            return Err(Error::NoExpander);
        }
        let expander = TreeExpander::load(self.model().section(section::EXPANDER)?, &self.compute)?;
        Ok(self.expander.get_or_init(|| Arc::new(expander)))
    }

    /// For each deep tree, the tree with its function words and its punctuation.
    pub fn expand(&self, trees: &[Tree]) -> Result<Vec<Expansion>> {
        let (canonical, indices): (Vec<_>, Vec<_>) = trees.iter().map(Tree::canonical).unzip();
        let mut expansions = self.expander()?.expand(&canonical).map_err(failure("expander"))?;
        let is_sound = expansions.len() == trees.len()
            && expansions.iter().zip(&canonical).all(|(own, deep)| keeps_each_word(own, deep));
        require(is_sound, "expander", "it lost or repeated a word")?;
        for (expansion, indices) in expansions.iter_mut().zip(indices) {
            expansion.sources.iter_mut().flatten().for_each(|source| *source = indices[*source]);
        }
        Ok(expansions)
    }

    /// The sentence for each deep tree. Its words are numbered as in the tree that [`expand`](Self::expand) gives,
    /// and those that the deep tree lacks are marked as [added](crate::RealizedWord::added).
    pub fn realize_deep(&self, trees: &[Tree]) -> Result<Vec<Realization>> {
        let (trees, sources): (Vec<_>, Vec<_>) =
            self.expand(trees)?.into_iter().map(|own| (own.tree, own.sources)).unzip();
        let sentences = self.realize_batch(&trees)?.into_iter().zip(sources);
        Ok(sentences.map(|(sentence, sources)| sentence.with_sources(&sources)).collect())
    }

    /// Up to `count` different sentences for one deep tree, as [`n_best`](Self::n_best) gives. All have the same words.
    pub fn n_best_for_deep(&self, tree: &Tree, count: usize) -> Result<Vec<Realization>> {
        let Expansion { tree, sources, .. } = self.expand(std::slice::from_ref(tree))?.swap_remove(0);
        Ok(self.n_best(&tree, count)?.into_iter().map(|sentence| sentence.with_sources(&sources)).collect())
    }
}
