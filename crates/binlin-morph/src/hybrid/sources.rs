//! The sources of a word's form. Each offers a candidate, or none.

use std::borrow::Cow;

use binlin_core::stage::{Form, Source, Style};
use binlin_core::{Features, Lexicon, Tree, Upos, Word, casing};
use binlin_dictionary::Dictionary;
use binlin_grammar::engine::is_value;

use super::Hybrid;
use crate::context::with_surroundings;
use crate::paradigms::Variant;
use crate::stems::Stem;

/// A form seen fewer times may be a slip, or another word that the treebank files under this lemma.
const RARE: u32 = 3;

/// The note by which a grammar says that its rules mend what the dictionary gets wrong in the corpus style.
const TRUST_DICTIONARY: &str = "dictionary";

/// How well founded a form is. The transducer is asked about the less sure ones.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Confidence {
    Certain,
    /// The lemma occurs so many times with these features.
    Seen {
        times: u32,
    },
    /// It occurs with others, which mostly have the same form.
    SeenElsewhere,
    /// The form was made by analogy.
    Unseen {
        reliability: f32,
    },
}

pub(crate) struct Candidate<'a> {
    pub form: Form,
    pub confidence: Confidence,
    /// The treebank's forms, among which the neighbours may yet choose.
    pub variants: &'a [Variant],
}

impl Candidate<'_> {
    pub(super) fn new(text: String, source: Source, origin: &'static str) -> Self {
        let mut form = Form::new(text, source);
        form.provenance.origin = origin;
        Self { form, confidence: Confidence::Certain, variants: &[] }
    }

    fn on_line(mut self, line: usize) -> Self {
        self.form.provenance.line = Some(line);
        self
    }

    fn with_reliability(self, reliability: f32) -> Self {
        Self { confidence: Confidence::Unseen { reliability }, ..self }
    }
}

/// One word to inflect.
pub(crate) struct Query<'a> {
    pub(super) hybrid: &'a Hybrid,
    pub(super) style: Style,
    tree: &'a Tree,
    index: usize,
    pub word: &'a Word,
    pub stem: Stem<'a>,
    /// The part that inflects, in lower case.
    pub lemma: Cow<'a, str>,
    pub features: Cow<'a, Features>,
    /// What the treebank has for these features, or for ones that mostly share their form.
    variants: Option<&'a [Variant]>,
}

fn is_lapse(feature: &str) -> bool {
    matches!(feature, "Typo" | "Style")
}

impl Hybrid {
    pub(crate) fn query<'a>(&'a self, tree: &'a Tree, index: usize, style: Style) -> Query<'a> {
        let (word, is_edited) = (tree.word(index), style == Style::Edited);
        let stem = self.stems.of(tree, index, is_edited, &self.grammar);
        let mut features = Cow::Borrowed(&word.features);
        if is_edited && features.iter().any(|(name, _)| is_lapse(name)) {
            features.to_mut().retain(|name, _| !is_lapse(name));
        }
        let lemma = match &stem.inflecting {
            Cow::Borrowed(lemma) => casing::fold(lemma),
            Cow::Owned(lemma) => casing::fold(lemma).into_owned().into(),
        };
        let is_diminutive = |variant: &Variant| {
            let endings = &self.grammar.settings().diminutives;
            let is_small = |word: &str| endings.iter().any(|ending| word.ends_with(ending));
            word.upos == Upos::Noun && variant.count < RARE && is_small(variant.form(&lemma)) && !is_small(&lemma)
        };
        let variants = self.paradigms.attested(&lemma, &word.upos, &features);
        let variants = variants.filter(|variants| !is_edited || !is_diminutive(&variants[0]));
        Query { hybrid: self, style, tree, index, word, stem, lemma, features, variants }
    }
}

impl<'a> Query<'a> {
    fn candidate(&self, form: &str, source: Source, origin: &'static str) -> Candidate<'a> {
        Candidate::new(self.stem.word(form), source, origin)
    }

    /// Features with the gender and number of the noun that the word modifies, where the treebank gives it
    /// none, as with French *sa*.
    fn with_agreement(&self, features: &Features) -> Features {
        let is_modifier = matches!(self.word.relation.universal(), "det" | "amod" | "nummod")
            || self.word.features.get("Poss").is_some();
        let Some(noun) = self.word.head.filter(|_| is_modifier) else { return features.clone() };
        let shared = self.tree.word(noun).features.iter().filter(|(name, _)| matches!(*name, "Gender" | "Number"));
        shared.chain(features.iter()).collect()
    }

    /// Looks in a table for the word's features, and then for those with which the treebank would write it.
    fn in_table<T>(&self, find: impl Fn(&Features) -> Option<T>) -> Option<T> {
        let usual = || self.hybrid.paradigms.usual_features(&self.word.upos, &self.features);
        find(&self.with_agreement(&self.features)).or_else(|| find(&self.with_agreement(usual()?)))
    }

    /// Whether the treebank has the lemma with just these features.
    pub(super) fn is_attested_exactly(&self) -> bool {
        self.variants.is_some_and(|variants| self.hybrid.paradigms.features_of(&variants[0]) == &*self.features)
    }

    /// Whether features do not settle the form of such a word in the treebank.
    pub(super) fn is_contextual(&self) -> bool {
        self.hybrid.transducer.as_ref().is_some_and(|transducer| transducer.thresholds.is_contextual(self.word))
    }

    /// A rare form without its ending or its first letter is more likely a slip than an irregular word.
    pub(super) fn is_attested_by_a_slip(&self) -> bool {
        self.variants.is_some_and(|variants| {
            let (form, count) = (variants[0].form(&self.lemma), variants[0].count);
            (count < RARE && form == self.lemma)
                || (count < 2 && casing::prefix(form, 1) != casing::prefix(&self.lemma, 1))
        })
    }

    pub(super) fn user(&self, lexicon: &Lexicon) -> Option<Candidate<'a>> {
        let origin = if self.word.verbatim { "the input, verbatim" } else { "the lexicon" };
        lexicon.form(self.word).map(|form| Candidate::new(form, Source::User, origin))
    }

    pub(super) fn value(&self) -> Option<Candidate<'a>> {
        is_value(self.word).then(|| Candidate::new(self.word.lemma.clone(), Source::User, "the input, as a value"))
    }

    /// A word that is not spelled as the language's are takes no case ending.
    pub(super) fn opaque(&self) -> Option<Candidate<'a>> {
        let is_opaque =
            self.features.get("Case").is_some() && self.variants.is_none() && self.hybrid.stems.is_opaque(&self.lemma);
        is_opaque.then(|| self.candidate(&self.lemma, Source::Guessed, "the lemma, to which no ending is suited"))
    }

    /// The grammar's `forms.tsv`. The `rules` inflector is the paper's, and has no grammar.
    pub(super) fn listed(&self) -> Option<Candidate<'a>> {
        let (forms, upos) = (self.hybrid.grammar.forms(), &self.word.upos);
        if self.hybrid.chooser.is_some() && forms.lists(&self.lemma, upos) {
            let found = self.in_table(|features| forms.get(&self.lemma, upos, features, &self.word.notes));
            if let Some((form, line)) = found {
                return Some(self.candidate(form, Source::Attested, "forms.tsv").on_line(line));
            }
        }
        let old = self.hybrid.old_forms.as_ref().filter(|old| old.lists(&self.lemma, upos))?;
        let form =
            self.in_table(|features| old.get(&self.lemma, upos, &with_surroundings(self.tree, self.index, features)));
        Some(self.candidate(form?, Source::Attested, "the model's table"))
    }

    /// The grammar's `endings.tsv`: a table that always applies or, unless `always`, any that the treebank
    /// says nothing against.
    pub(super) fn ending(&self, always: bool) -> Option<Candidate<'a>> {
        let (endings, upos) = (self.hybrid.grammar.endings(), &self.word.upos);
        if self.hybrid.chooser.is_none() || !endings.covers(upos, always) {
            return None;
        }
        let regular = |features: &Features| endings.get(&self.lemma, upos, features, &self.word.notes);
        let attested = self
            .variants
            .map(|variants| (variants[0].form(&self.lemma), self.hybrid.paradigms.features_of(&variants[0])));
        // A form from another cell says nothing new if it is regular there.
        let is_regular_there = |(form, cell): (&str, &Features)| {
            cell != &*self.features && regular(cell).is_some_and(|regular| regular.form == form)
        };
        if !always && !self.is_attested_by_a_slip() && !attested.is_none_or(is_regular_there) {
            return None;
        }
        let regular = self.in_table(regular).filter(|regular| regular.always || !always)?;
        let is_known = regular.always || attested.is_some_and(|(form, _)| form == regular.form);
        let source = if is_known { Source::Attested } else { Source::Guessed };
        Some(self.candidate(&regular.form, source, "endings.tsv").on_line(regular.line))
    }

    /// The dictionary, if it can speak of the word, and the features to ask it for.
    fn dictionary(&self) -> Option<(&'a Dictionary, Features)> {
        let (dictionary, upos) = (self.hybrid.dictionary.as_ref()?, &self.word.upos);
        let style = if self.word.notes.get(TRUST_DICTIONARY).is_some() { Style::Edited } else { self.style };
        let is_covered = dictionary.covers(upos) && self.hybrid.coverage.includes(upos, &self.features, style);
        let is_word = !self.lemma.contains(|sign: char| sign.is_numeric() || binlin_core::conventions::is_markup(sign));
        (is_covered && is_word).then(|| (dictionary, self.with_agreement(&self.features)))
    }

    /// The dictionary's form of the word, or of a compound's last part. Of several, the treebank's commonest.
    pub(super) fn known(&self) -> Option<Candidate<'a>> {
        const ORIGIN: &str = "the dictionary";
        let ((dictionary, features), upos) = (self.dictionary()?, &self.word.upos);
        let forms = dictionary.forms(&self.lemma, upos, &features);
        if !self.stem.fixed.is_empty() {
            let whole = self.stem.word(&self.lemma);
            let plain = [&whole, &self.word.lemma].into_iter().find(|lemma| dictionary.knows(lemma, upos));
            if let Some(form) = plain.and_then(|lemma| dictionary.forms(lemma, upos, &features).into_iter().next()) {
                return Some(Candidate::new(casing::restore(&whole, &form), Source::Attested, ORIGIN));
            }
        }
        let mut attested = self.variants.into_iter().flatten().map(|variant| variant.form(&self.lemma));
        let form =
            attested.find(|&form| forms.iter().any(|listed| listed == form)).or(forms.first().map(String::as_str))?;
        Some(self.candidate(form, Source::Attested, ORIGIN))
    }

    /// What the dictionary does with the words that end like this one.
    pub(super) fn analogy(&self) -> Option<Candidate<'a>> {
        // A name that has no case is left alone, and a function word is like no other.
        let declines = self.word.upos != Upos::Propn || self.features.get("Case").is_some_and(|case| case != "Nom");
        let (dictionary, features) = self.dictionary().filter(|_| declines && !self.word.upos.is_closed_class())?;
        let as_last_part = || {
            let (first, last) = dictionary.split_compound(&self.lemma)?;
            Some(([first, dictionary.forms(last, &Upos::Noun, &features).first()?].concat(), 1.0))
        };
        let may_be_compound = self.word.upos == Upos::Noun && self.hybrid.grammar.settings().closed_compounds;
        let compound = may_be_compound.then(as_last_part).flatten();
        let (form, share) = compound.or_else(|| dictionary.guess(&self.lemma, &self.word.upos, &features))?;
        Some(self.candidate(&form, Source::Guessed, "analogy with the dictionary").with_reliability(share))
    }

    fn among(&self, variants: &'a [Variant]) -> Candidate<'a> {
        let commonest =
            variants.iter().find(|variant| variant.edited || self.style == Style::Corpus).unwrap_or(&variants[0]);
        let confidence = match self.hybrid.paradigms.features_of(commonest) == &*self.features {
            true => {
                Confidence::Seen { times: variants.iter().map(|variant| variant.count).fold(0, u32::saturating_add) }
            }
            false if self.word.upos.is_closed_class() => Confidence::Certain,
            false => Confidence::SeenElsewhere,
        };
        Candidate {
            confidence,
            variants,
            ..self.candidate(commonest.form(&self.lemma), Source::Attested, "the treebank")
        }
    }

    pub(super) fn attested(&self) -> Option<Candidate<'a>> {
        self.variants.map(|variants| self.among(variants))
    }

    /// The treebank's form for the nearest features, even if they contradict the word's.
    pub(super) fn nearest_attested(&self) -> Option<Candidate<'a>> {
        let variants = self.hybrid.paradigms.nearest_attested(&self.lemma, &self.word.upos, &self.features)?;
        Some(self.among(variants))
    }

    /// The suffix rules that were learned from the treebank. They always have an answer.
    pub(super) fn rule(&self) -> Candidate<'a> {
        let (form, reliability) = self.hybrid.paradigms.by_rule(&self.lemma, &self.word.upos, &self.features);
        self.candidate(&form, Source::Guessed, "a suffix rule of the treebank").with_reliability(reliability)
    }

    /// What the transducer wrote, in place of an earlier candidate.
    pub(super) fn transduced(&self, form: &str, earlier: &Candidate) -> Candidate<'a> {
        let is_attested = earlier.variants.iter().any(|variant| variant.form(&self.lemma) == form);
        self.candidate(form, if is_attested { Source::Attested } else { Source::Guessed }, "the transducer")
    }
}
