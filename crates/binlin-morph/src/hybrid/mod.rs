//! The default inflector.

mod draft;
pub(crate) mod transducer;

use std::fmt;

use binlin_core::stage::{Form, Inflector, Source, StageError, Style};
use binlin_core::{Features, GoldSentence, Lexicon, Tree, Upos, Word, casing};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

use self::draft::Draft;
use self::transducer::Transducer;
use crate::context::{Chooser, Place};
use crate::paradigms::Paradigms;
use crate::standard::Standard;
use crate::stems::Stems;

/// The default inflector. In order, it takes: the caller's lexicon; an attested form, chosen by its
/// neighbours; a suffix rule; and, where a trained one is attached and those are unsure, a transducer.
pub struct Hybrid {
    pub(crate) stems: Stems,
    pub(crate) paradigms: Paradigms,
    /// The `rules` inflector has neither, and takes the commonest form.
    pub(crate) context: Option<(Chooser, Standard)>,
    pub(crate) transducer: Option<Transducer>,
}

impl Hybrid {
    /// Learns attested forms, their contexts and suffix rules. `language` is a code such as `en`,
    /// for the table of standard forms and of words that do not begin as they are spelled.
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
        let stems = Stems::train(treebank);
        let treebank: Vec<_> = treebank.iter().map(|gold| stems.reduce(gold)).collect();
        let mut paradigms = Paradigms::train(&treebank);
        let context = Some((Chooser::train(&treebank, language, &mut paradigms), Standard::of_language(language)));
        Self { stems, paradigms, context, transducer: None }
    }

    /// AX Semantics' inflector: rules and their exceptions, for whole lemmas and with no regard to context.
    #[cfg(feature = "train")]
    pub(crate) fn train_rules(treebank: &[GoldSentence]) -> Self {
        let stems = Stems::markup_only(treebank);
        let paradigms = Paradigms::train(&treebank.iter().map(|gold| stems.reduce(gold)).collect::<Vec<_>>());
        Self { stems, paradigms, context: None, transducer: None }
    }

    /// Goes from right to left, because a form depends most on the one after it.
    fn choose_in_context(&self, tree: &Tree, drafts: &[Draft], style: Style, lexicon: &Lexicon) -> Vec<Form> {
        let mut result: Vec<_> = drafts.iter().map(|draft| draft.form.clone()).collect();
        let Some((chooser, standard)) = &self.context else { return result };
        let lemmas: Vec<_> = drafts.iter().map(|draft| casing::fold(&draft.stem.inflecting)).collect();
        let mut forms: Vec<&str> = drafts.iter().map(|draft| draft.form.text.as_str()).collect();
        for (index, draft) in drafts.iter().enumerate().rev() {
            let (lemma, drafted) = (&*lemmas[index], forms[index]);
            if draft.variants.len() > 1 {
                let place = Place { tree, forms: &forms, index, lemma };
                forms[index] = chooser.choose(&place, draft.variants, style, lexicon).form(lemma);
            }
            if style == Style::Edited && draft.form.source != Source::User && draft.stem.fixed.is_empty() {
                let place = Place { tree, forms: &forms, index, lemma };
                forms[index] =
                    standard.liaison.adjust(&place, || chooser.next_sound(&place, lexicon)).unwrap_or(forms[index]);
            }
            if forms[index] != drafted {
                result[index].text = draft.stem.word(forms[index]);
                // The words before it go by how the whole word begins, and by its capitals.
                if !draft.stem.fixed.is_empty() || result[index].text == drafted {
                    forms[index] = drafted;
                }
            }
            if style == Style::Edited && draft.form.source != Source::User {
                standard.tidy(&mut result[index].text);
            }
        }
        result
    }
}

impl Inflector for Hybrid {
    fn inflect(&self, trees: &[Tree], style: Style, lexicon: &Lexicon) -> Result<Vec<Vec<Form>>, StageError> {
        let (mut drafts, mut unsure, mut queries) = (Vec::new(), Vec::new(), Vec::new());
        for (tree, index) in trees.iter().flat_map(|tree| (0..tree.len()).map(move |index| (tree, index))) {
            let draft = self.draft(tree, index, style, lexicon);
            if let Some(Transducer { policy, .. }) = &self.transducer
                && draft.doubt.is_some_and(|doubt| policy.asks(tree.word(index), doubt))
            {
                unsure.push(drafts.len());
                queries.push(policy.query(&self.paradigms, tree, index, &draft.stem.inflecting, &draft.features));
            }
            drafts.push(draft);
        }
        if let Some(transducer) = &self.transducer {
            unsure
                .into_iter()
                .zip(transducer.network.guess(&queries)?)
                .for_each(|(index, form)| drafts[index].revise(&form));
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
        self.paradigms.cells_of(&casing::fold(&self.stems.of_word(&word).inflecting), upos)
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
        encoder.put(&self.stems).put(&self.paradigms).put(&self.context);
    }
}

impl Decode for Hybrid {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        Ok(Self { stems: decoder.get()?, paradigms: decoder.get()?, context: decoder.get()?, transducer: None })
    }
}
