use std::borrow::Cow;
use std::fmt;

use binlin_core::stage::{Form, Inflector, Source, StageError, Style};
use binlin_core::{Features, GoldSentence, Lexicon, Tree, Upos, Word, casing};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

use crate::context::{Chooser, Place};
use crate::guesser::Guesser;
use crate::irregular::Irregular;
use crate::paradigms::{Paradigms, Variant};

/// The default inflector. In order, it takes: the caller's lexicon; an attested form, chosen by its
/// neighbours; a suffix rule; and, where a trained one is attached and the rule is unsure, a transducer.
pub struct Hybrid {
    pub(crate) paradigms: Paradigms,
    /// The `rules` inflector has neither, and takes the commonest form.
    pub(crate) context: Option<(Chooser, Irregular)>,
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
    /// for the tables of irregular forms and of words that do not begin as they are spelled.
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
        let mut paradigms = Paradigms::train(treebank);
        let context = Some((Chooser::train(treebank, language, &mut paradigms), Irregular::of_language(language)));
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
        if let Some((_, irregular)) = self.context.as_ref().filter(|_| style == Style::Edited)
            && let Some(form) =
                irregular.get(&lemma, &word.upos, || self.paradigms.usual_features(&word.upos, &features))
        {
            return (
                Draft { form: Form::new(casing::restore(&stem, form), Source::Attested), stem, variants: &[] },
                None,
            );
        }
        if let Some(variants) = self.paradigms.attested(&lemma, &word.upos, &features) {
            let commonest =
                variants.iter().find(|variant| variant.edited || style != Style::Edited).unwrap_or(&variants[0]);
            let form = Form::new(casing::restore(&stem, commonest.form(&lemma)), Source::Attested);
            return (Draft { form, stem, variants }, None);
        }
        let (form, reliability) = self.paradigms.by_rule(&lemma, &word.upos, &features);
        let is_unsure = self.transducer.as_ref().is_some_and(|(_, threshold)| reliability < *threshold);
        let form = Form::new(casing::restore(&stem, &form), Source::Guessed);
        (Draft { form, stem, variants: &[] }, is_unsure.then(|| self.query(word, &features)))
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
