//! Which source each style believes.

use binlin_core::Lexicon;
use binlin_core::stage::Style;

use super::sources::{Candidate, Confidence, Query};

/// A function word's rule must be right this often to be believed.
const TRUSTED_RULE: f32 = 0.9;
/// What the transducer gains on a rule this reliable is the treebank's quirks, which print does not want.
const NEAR_CERTAIN_RULE: f32 = 0.97;

impl Candidate<'_> {
    fn reliability(&self) -> f32 {
        if let Confidence::Unseen { reliability } = self.confidence { reliability } else { 1.0 }
    }

    fn settled(self) -> Self {
        Self { confidence: Confidence::Certain, ..self }
    }
}

impl<'a> Query<'a> {
    pub(crate) fn choose(&self, lexicon: &Lexicon) -> Candidate<'a> {
        self.user(lexicon).unwrap_or_else(|| if self.style == Style::Edited { self.edited() } else { self.corpus() })
    }

    /// What is right comes first: the grammar, then the dictionary. The treebank fills their gaps.
    fn edited(&self) -> Candidate<'a> {
        let is_soundly_attested =
            || self.is_attested_exactly() && !self.is_attested_by_a_slip() && !self.is_contextual();
        self.value()
            .or_else(|| self.listed())
            .or_else(|| self.opaque())
            .or_else(|| self.ending(true))
            .or_else(|| self.known())
            .or_else(|| (!is_soundly_attested()).then(|| self.analogy())?.map(Candidate::settled))
            .or_else(|| self.ending(false))
            .or_else(|| self.attested())
            .unwrap_or_else(|| {
                let rule = self.rule();
                // In print, a function word of the wrong form is better than one that does not exist.
                let must_exist = self.word.upos.is_closed_class() && rule.reliability() < TRUSTED_RULE;
                let nearest = must_exist.then(|| self.nearest_attested()).flatten();
                nearest.unwrap_or_else(|| if rule.reliability() < NEAR_CERTAIN_RULE { rule } else { rule.settled() })
            })
    }

    /// The treebank comes first, unless it lacks the form or needs the XPOS that is missing.
    fn corpus(&self) -> Candidate<'a> {
        let has_gap = !(self.is_attested_exactly() || self.word.upos.is_closed_class());
        let written = || {
            self.listed()
                .or_else(|| self.ending(true))
                .or_else(|| has_gap.then(|| self.known())?)
                .or_else(|| self.ending(false))
        };
        let is_silent = has_gap || (self.word.xpos.is_none() && self.is_contextual());
        is_silent.then(written).flatten().or_else(|| self.attested()).unwrap_or_else(|| {
            let rule = self.rule();
            self.analogy().filter(|analogy| analogy.reliability() > rule.reliability()).unwrap_or(rule)
        })
    }
}
