//! Plans: content words, roles and switches, to which the grammar adds the small words.
//!
//! ```
//! use binlin::Realizer;
//! use binlin::plan::{noun, verb, you};
//!
//! let plan = verb("deliver").past().negated().passive().object(noun("parcel").count(3).possessor(you())).build()?;
//! assert_eq!(Realizer::english()?.realize_plan(&plan)?.text(), "Your 3 parcels were not delivered.");
//! # Ok::<(), binlin::Error>(())
//! ```

use std::borrow::Borrow;

pub use binlin_plan::build::*;
pub use binlin_plan::{Error, ErrorKind, Plan};
use binlin_plan::{Lowered, Lowering};

use crate::{Features, Realization, Realizer, Result, Style, Tree, Upos};

fn with_plan(sentence: Realization, tree: &Tree, phrases: &[(String, Vec<usize>)], given: &[usize]) -> Realization {
    // The grammar chose the features of all other words, so the caller can do nothing about those.
    let ignored = sentence.ignored_features().iter().filter(|own| given.contains(&own.word)).cloned().collect();
    sentence.with_ignored(ignored).with_phrases(tree, phrases)
}

/// Realizing plans. It always uses the edited style.
impl Realizer {
    /// The text of one plan.
    pub fn realize_plan(&self, plan: &Plan) -> Result<Realization> {
        Ok(self.realize_plans(std::slice::from_ref(plan))?.swap_remove(0))
    }

    /// The text of each plan. This is faster than one at a time, and gives the same text.
    pub fn realize_plans(&self, plans: &[Plan]) -> Result<Vec<Realization>> {
        self.plan_texts(plans)
    }

    pub(crate) fn plan_texts(&self, plans: &[impl Borrow<Plan>]) -> Result<Vec<Realization>> {
        let lowered = plans.iter().map(|plan| self.lowered(plan.borrow())).collect::<Result<Vec<_>>>()?;
        let lengths: Vec<_> = lowered.iter().map(Vec::len).collect();
        let (trees, parts): (Vec<_>, Vec<_>) =
            lowered.into_iter().flatten().map(|own| (own.tree, (own.phrases, own.given))).unzip();
        let sentences = self.edited().realize_batch(&trees)?.into_iter().zip(&trees).zip(&parts);
        let mut sentences = sentences.map(|((own, tree), (phrases, given))| with_plan(own, tree, phrases, given));
        Ok(lengths.into_iter().filter_map(|length| sentences.by_ref().take(length).reduce(Realization::then)).collect())
    }

    /// Up to `count` different texts for one plan, best first, as [`n_best`](Self::n_best) gives for a tree.
    /// Each text of a paragraph differs from the first in one sentence.
    pub fn n_best_for_plan(&self, plan: &Plan, count: usize) -> Result<Vec<Realization>> {
        let (realizer, mut lists) = (self.edited(), Vec::new());
        for Lowered { tree, phrases, given, .. } in self.lowered(plan)? {
            let list = realizer.n_best(&tree, count.max(1))?.into_iter();
            lists.push(list.map(|own| with_plan(own, &tree, &phrases, &given)).collect::<Vec<_>>());
        }
        let others = lists.iter().enumerate().flat_map(|(index, list)| (1..list.len()).map(move |rank| (index, rank)));
        let mut changes: Vec<_> = others.collect();
        changes.sort_by(|one, other| lists[other.0][other.1].score().total_cmp(&lists[one.0][one.1].score()));
        let text = |(changed, rank): (usize, usize)| {
            let sentences =
                lists.iter().enumerate().map(|(index, list)| &list[if index == changed { rank } else { 0 }]);
            sentences.cloned().reduce(Realization::then)
        };
        Ok(std::iter::once((0, 0)).chain(changes).take(count).filter_map(text).collect())
    }

    /// The tree that each sentence of a plan comes to, with all its function words.
    pub fn lower(&self, plan: &Plan) -> Result<Vec<Tree>> {
        Ok(self.lowered(plan)?.into_iter().map(|sentence| sentence.tree).collect())
    }

    fn lowered(&self, plan: &Plan) -> Result<Vec<Lowered>> {
        let nouns = |lemma: &str| self.lexical_features(lemma, &Upos::Noun, &Features::new()).unwrap_or_default();
        let lowering = Lowering::new(self.model().grammar()).with_oxford_comma(self.oxford_comma);
        Ok(lowering.with_nouns(&nouns).lower(plan)?)
    }

    pub(crate) fn edited(&self) -> Self {
        self.clone().with_style(Style::Edited)
    }
}
