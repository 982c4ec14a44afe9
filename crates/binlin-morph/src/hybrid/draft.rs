//! A word's form before its neighbours are considered.

use std::borrow::Cow;

use binlin_core::stage::{Form, Source, Style};
use binlin_core::{Features, Lexicon, Tree, Upos, casing};

use super::Hybrid;
use super::transducer::Doubt;
use crate::context::with_surroundings;
use crate::paradigms::Variant;
use crate::stems::Stem;

const TRUSTED_RULE: f32 = 0.9;
const NEAR_CERTAIN_RULE: f32 = 0.97;

pub(crate) struct Draft<'a> {
    pub form: Form,
    pub stem: Stem<'a>,
    pub features: Cow<'a, Features>,
    pub variants: &'a [Variant],
    /// `None` if the form is settled.
    pub doubt: Option<Doubt>,
}

impl Draft<'_> {
    /// Takes the transducer's form.
    pub(super) fn revise(&mut self, form: &str) {
        let lemma = casing::fold(&self.stem.inflecting);
        let is_attested = self.variants.iter().any(|variant| variant.form(&lemma) == form);
        self.form = Form::new(self.stem.word(form), if is_attested { Source::Attested } else { Source::Guessed });
        self.variants = &[];
    }
}

fn is_lapse(feature: &str) -> bool {
    matches!(feature, "Typo" | "Style")
}

/// Whether a rare form adds too much to its lemma to be a mere plural. Some treebanks file diminutives so.
fn is_derived(variant: &Variant, lemma: &str) -> bool {
    let ending = variant.form(lemma).strip_prefix(lemma).unwrap_or("");
    let doubles = ending.starts_with(casing::suffix(lemma, 1));
    variant.count < 3 && ending.chars().count() >= 3 && !doubles
}

impl Hybrid {
    pub(crate) fn draft<'a>(&'a self, tree: &'a Tree, index: usize, style: Style, lexicon: &Lexicon) -> Draft<'a> {
        let (word, stem) = (tree.word(index), self.stems.of(tree, index));
        let mut features = Cow::Borrowed(&word.features);
        if let Some(form) = lexicon.form(word) {
            return Draft { form: Form::new(form, Source::User), stem, features, variants: &[], doubt: None };
        }
        let is_edited = style == Style::Edited;
        if is_edited && features.iter().any(|(name, _)| is_lapse(name)) {
            features.to_mut().retain(|name, _| !is_lapse(name));
        }
        if is_edited
            && let Some(other) = self.context.as_ref().and_then(|(_, standard)| standard.overriding(tree, index))
        {
            features = Cow::Owned(features.iter().chain(other.iter()).collect());
        }
        let lemma = casing::fold(&stem.inflecting);
        let by_rule = || self.paradigms.by_rule(&lemma, &word.upos, &features);
        let has_case = features.get("Case").is_some();
        let attested = self.paradigms.attested(&lemma, &word.upos, &features);
        let attested = attested
            .filter(|variants| !is_edited || has_case || word.upos != Upos::Noun || !is_derived(&variants[0], &lemma));
        if is_edited && has_case && attested.is_none() && self.stems.is_opaque(&lemma) {
            return Draft {
                form: Form::new(stem.word(&lemma), Source::Guessed),
                stem,
                features,
                variants: &[],
                doubt: None,
            };
        }
        // The corpus style turns to the table only where the treebank is silent, or needs the XPOS that is missing.
        let is_exact = attested.is_some_and(|variants| self.paradigms.features_of(&variants[0]) == &*features);
        let needs_context = || {
            word.xpos.is_none()
                && self.transducer.as_ref().is_some_and(|transducer| transducer.policy.is_contextual(word))
        };
        let wants_table = is_edited || !(is_exact || word.upos.is_closed_class()) || needs_context();
        if wants_table && let Some((form, source)) = self.standard_form(tree, index, &lemma, &features, attested) {
            return Draft { form: Form::new(stem.word(&form), source), stem, features, variants: &[], doubt: None };
        }
        // In print, a function word of the wrong form is better than one that does not exist.
        let must_exist = || is_edited && word.upos.is_closed_class() && by_rule().1 < TRUSTED_RULE;
        let nearest = || self.paradigms.nearest_attested(&lemma, &word.upos, &features).filter(|_| must_exist());
        if let Some(variants) = attested.or_else(nearest) {
            let commonest = variants.iter().find(|variant| variant.edited || !is_edited).unwrap_or(&variants[0]);
            let form = Form::new(stem.word(commonest.form(&lemma)), Source::Attested);
            let doubt = match self.paradigms.features_of(commonest) == &*features {
                true => Some(Doubt::Seen {
                    times: variants.iter().map(|variant| variant.count).fold(0, u32::saturating_add),
                }),
                false => (!word.upos.is_closed_class()).then_some(Doubt::SeenElsewhere),
            };
            return Draft { form, stem, features, variants, doubt };
        }
        let (form, reliability) = by_rule();
        // What the transducer gains on a near-certain rule is the treebank's quirks, which print does not want.
        let doubt = (!is_edited || reliability < NEAR_CERTAIN_RULE).then_some(Doubt::Unseen { reliability });
        Draft { form: Form::new(stem.word(&form), Source::Guessed), stem, features, variants: &[], doubt }
    }

    /// The form by the language's table, where that knows better than the treebank.
    fn standard_form(
        &self,
        tree: &Tree,
        index: usize,
        lemma: &str,
        features: &Features,
        attested: Option<&[Variant]>,
    ) -> Option<(String, Source)> {
        let ((_, standard), upos) = (self.context.as_ref()?, &tree.word(index).upos);
        let in_context = |features: &Features| match standard.looks_around {
            true => with_surroundings(tree, index, &with_agreement(tree, index, features)),
            false => with_agreement(tree, index, features),
        };
        // Features that were left out take their usual values.
        let usual = || self.paradigms.usual_features(upos, features).map(in_context);
        if standard.lists(lemma, upos) {
            let irregular = |features| standard.irregular(lemma, upos, &features);
            if let Some(form) = irregular(in_context(features)).or_else(|| irregular(usual()?)) {
                return Some((form.to_owned(), Source::Attested));
            }
        }
        if !standard.spells(upos) {
            return None;
        }
        let regular = |features: &Features| standard.regular(lemma, upos, features);
        let gives_way = attested.map(|variants| &variants[0]).is_none_or(|variant| {
            let (form, cell) = (variant.form(lemma), self.paradigms.features_of(variant));
            // A rare form without its ending or its first letter is more likely a slip than an irregular word.
            let is_slip = (variant.count < 3 && form == lemma)
                || (variant.count < 2 && casing::prefix(form, 1) != casing::prefix(lemma, 1));
            // A form from another cell says nothing new if it is regular there.
            is_slip || (cell != features && regular(cell).is_some_and(|regular| regular.form == form))
        });
        let by_rule = (gives_way || standard.has_overriding_rules(upos))
            .then(|| regular(&in_context(features)).or_else(|| regular(&usual()?)));
        let form = by_rule.flatten().filter(|regular| gives_way || regular.overrides_treebank)?.form;
        let is_attested = attested.is_some_and(|variants| variants[0].form(lemma) == form);
        Some((form, if is_attested { Source::Attested } else { Source::Guessed }))
    }
}

/// A modifier's features, with its noun's gender and number where the treebank gives it none, as with French *sa*.
fn with_agreement(tree: &Tree, index: usize, features: &Features) -> Features {
    let word = tree.word(index);
    let is_modifier =
        matches!(word.relation.universal(), "det" | "amod" | "nummod") || word.features.get("Poss").is_some();
    let noun = word.head.filter(|_| is_modifier).map(|head| tree.word(head));
    let shared =
        noun.iter().flat_map(|noun| noun.features.iter()).filter(|(name, _)| matches!(*name, "Gender" | "Number"));
    shared.chain(features.iter()).collect()
}
