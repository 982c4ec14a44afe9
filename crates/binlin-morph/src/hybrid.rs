use std::borrow::Cow;
use std::fmt;

use binlin_core::stage::{Form, Inflector, Source, StageError, Style};
use binlin_core::{Features, GoldSentence, Lexicon, Tree, Upos, Word, casing};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

use crate::context::{Chooser, Place};
use crate::guesser::Guesser;
use crate::paradigms::{Paradigms, Variant};
use crate::standard::Standard;

const TRUSTED_RULE: f32 = 0.9;
const NEAR_CERTAIN_RULE: f32 = 0.97;

/// The default inflector. In order, it takes: the caller's lexicon; an attested form, chosen by its
/// neighbours; a suffix rule; and, where a trained one is attached and the rule is unsure, a transducer.
pub struct Hybrid {
    pub(crate) paradigms: Paradigms,
    /// The `rules` inflector has neither, and takes the commonest form.
    pub(crate) context: Option<(Chooser, Standard)>,
    /// The transducer, and the reliability below which a rule gives way to it.
    pub(crate) transducer: Option<(Box<dyn Guesser>, f32)>,
}

/// A word's form before its neighbours are considered.
struct Draft<'a> {
    form: Form,
    stem: Cow<'a, str>,
    variants: &'a [Variant],
}

impl Hybrid {
    /// Learns attested forms, their contexts and suffix rules. `language` is a code such as `en`,
    /// for the tables of standard forms and of words that do not begin as they are spelled.
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
        let mut paradigms = Paradigms::train(treebank);
        let context = Some((Chooser::train(treebank, language, &mut paradigms), Standard::of_language(language)));
        Self { paradigms, context, transducer: None }
    }

    /// The word as a transducer sees it.
    pub(crate) fn query(&self, word: &Word, features: &Features) -> Word {
        let mut query = word.clone();
        query.lemma = casing::fold(&self.paradigms.stem(word)).into_owned();
        query.features = self.paradigms.usual_features(&word.upos, features).clone();
        query
    }

    /// Also returns the word for the transducer, if its rule is unsure.
    fn draft<'a>(&'a self, word: &'a Word, style: Style, lexicon: &Lexicon) -> (Draft<'a>, Option<Word>) {
        let stem = self.paradigms.stem(word);
        if let Some(form) = lexicon.form(word) {
            return (Draft { form: Form::new(form, Source::User), stem, variants: &[] }, None);
        }
        let mut features = Cow::Borrowed(&word.features);
        if style == Style::Edited && features.iter().any(|(name, _)| is_lapse(name)) {
            features.to_mut().retain(|name, _| !is_lapse(name));
        }
        let lemma = casing::fold(&stem);
        let attested = self.paradigms.attested(&lemma, &word.upos, &features);
        if let Some((form, source)) = self.standard_form(word, &lemma, &features, attested, style) {
            return (Draft { form: Form::new(casing::restore(&stem, &form), source), stem, variants: &[] }, None);
        }
        let by_rule = || self.paradigms.by_rule(&lemma, &word.upos, &features);
        // In print, a function word of the wrong form is better than one that does not exist.
        let must_exist = || style == Style::Edited && word.upos.is_closed_class() && by_rule().1 < TRUSTED_RULE;
        let nearest = || self.paradigms.nearest_attested(&lemma, &word.upos, &features).filter(|_| must_exist());
        if let Some(variants) = attested.or_else(nearest) {
            let commonest =
                variants.iter().find(|variant| variant.edited || style != Style::Edited).unwrap_or(&variants[0]);
            let form = Form::new(casing::restore(&stem, commonest.form(&lemma)), Source::Attested);
            return (Draft { form, stem, variants }, None);
        }
        let (form, reliability) = by_rule();
        // What the transducer gains on a near-certain rule is the treebank's quirks, which print does not want.
        let is_settled = style == Style::Edited && reliability >= NEAR_CERTAIN_RULE;
        let is_unsure = !is_settled && self.transducer.as_ref().is_some_and(|(_, threshold)| reliability < *threshold);
        let form = Form::new(casing::restore(&stem, &form), Source::Guessed);
        (Draft { form, stem, variants: &[] }, is_unsure.then(|| self.query(word, &features)))
    }

    /// The edited style's form by the language's tables, where they know better than the treebank.
    fn standard_form(
        &self,
        word: &Word,
        lemma: &str,
        features: &Features,
        attested: Option<&[Variant]>,
        style: Style,
    ) -> Option<(String, Source)> {
        let (_, standard) = self.context.as_ref().filter(|_| style == Style::Edited)?;
        let usual = || self.paradigms.usual_features(&word.upos, features);
        if let Some(form) = standard.irregular(lemma, &word.upos, usual) {
            return Some((form.to_owned(), Source::Attested));
        }
        // A rare form that lacks its ending is more likely a slip than an irregular word.
        let is_doubtful = attested.is_none_or(|variants| variants[0].count < 3 && variants[0].form(lemma) == lemma);
        is_doubtful.then(|| standard.regular(lemma, &word.upos, usual)).flatten().map(|form| (form, Source::Guessed))
    }

    /// Goes from right to left, because a form depends most on the one after it.
    fn choose_in_context(&self, tree: &Tree, drafts: &[Draft], style: Style, lexicon: &Lexicon) -> Vec<Form> {
        let mut result: Vec<_> = drafts.iter().map(|draft| draft.form.clone()).collect();
        let Some((chooser, _)) = &self.context else { return result };
        let lemmas: Vec<_> = drafts.iter().map(|draft| casing::fold(&draft.stem)).collect();
        let mut forms: Vec<&str> = drafts.iter().map(|draft| draft.form.text.as_str()).collect();
        for (index, draft) in drafts.iter().enumerate().rev().filter(|(_, draft)| draft.variants.len() > 1) {
            let lemma = &*lemmas[index];
            let chosen = chooser
                .choose(&Place { tree, forms: &forms, index, lemma }, draft.variants, style, lexicon)
                .form(lemma);
            if casing::fold(forms[index]) != chosen {
                forms[index] = chosen;
                result[index].text = casing::restore(&draft.stem, chosen);
            }
        }
        result
    }
}

fn is_lapse(feature: &str) -> bool {
    matches!(feature, "Typo" | "Style")
}

impl Inflector for Hybrid {
    fn inflect(&self, trees: &[Tree], style: Style, lexicon: &Lexicon) -> Result<Vec<Vec<Form>>, StageError> {
        let (mut drafts, mut unsure, mut queries) = (Vec::new(), Vec::new(), Vec::new());
        for word in trees.iter().flat_map(Tree::words) {
            let (draft, query) = self.draft(word, style, lexicon);
            unsure.extend(query.is_some().then_some(drafts.len()));
            queries.extend(query);
            drafts.push(draft);
        }
        if let Some((transducer, _)) = &self.transducer {
            for (index, form) in unsure.into_iter().zip(transducer.guess(&queries)?) {
                drafts[index].form.text = casing::restore(&drafts[index].stem, &form);
            }
        }
        let mut rest = drafts.as_slice();
        let sentence = |tree: &Tree| {
            let own;
            (own, rest) = rest.split_at(tree.len());
            self.choose_in_context(tree, own, style, lexicon)
        };
        Ok(trees.iter().map(sentence).collect())
    }

    fn cells(&self, lemma: &str, upos: &Upos) -> Vec<Features> {
        let word = Word::new(lemma, upos.clone());
        self.paradigms.cells_of(&casing::fold(&self.paradigms.stem(&word)), upos)
    }
}

impl fmt::Debug for Hybrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hybrid").field("has_transducer", &self.transducer.is_some()).finish_non_exhaustive()
    }
}

/// Everything but the transducer, which follows it in a model's section.
impl Encode for Hybrid {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.paradigms).put(&self.context);
    }
}

impl Decode for Hybrid {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        Ok(Self { paradigms: decoder.get()?, context: decoder.get()?, transducer: None })
    }
}
