//! The default inflector.

mod coverage;
mod format_1;
mod policy;
mod sentence;
pub(crate) mod sources;
pub(crate) mod transducer;

use std::fmt;

use binlin_core::stage::{Form, Inflector, StageError, Style};
use binlin_core::{Features, GoldSentence, Lexicon, StableHash, Tree, Upos, Word, casing};
use binlin_dictionary::Dictionary;
use binlin_grammar::Grammar;
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};
use rustc_hash::FxHashMap;

use self::coverage::Coverage;
use self::format_1::OldForms;
use self::transducer::Transducer;
use crate::context::Chooser;
use crate::paradigms::Paradigms;
use crate::stems::Stems;

/// A content word's feature that fewer of the treebank's lemmas have is likely an annotator's slip.
const MIN_LEMMAS: usize = 3;

/// The default inflector. Its sources are the caller's lexicon, the grammar, a dictionary, the treebank's
/// forms and suffix rules and, where a trained one is attached and those are unsure, a transducer.
pub struct Hybrid {
    pub(crate) grammar: Grammar,
    pub(crate) stems: Stems,
    pub(crate) paradigms: Paradigms,
    /// The `rules` inflector has none, and takes the commonest form.
    chooser: Option<Chooser>,
    dictionary: Option<Dictionary>,
    coverage: Coverage,
    old_forms: Option<OldForms>,
    pub(crate) transducer: Option<Transducer>,
    /// How many lemmas have each feature, by part of speech.
    feature_counts: FxHashMap<u64, usize>,
}

fn feature_key(upos: &str, name: &str, value: &str) -> u64 {
    StableHash::of(upos).text(name).text(value).value()
}

impl Hybrid {
    fn new(
        grammar: &Grammar,
        stems: Stems,
        paradigms: Paradigms,
        chooser: Option<Chooser>,
        dictionary: Option<Dictionary>,
    ) -> Self {
        let mut feature_counts = FxHashMap::default();
        let listed = dictionary.iter().flat_map(Dictionary::cells).map(|(upos, cell)| (upos, cell, MIN_LEMMAS));
        for (upos, cell, lemmas) in
            paradigms.cells().map(|(upos, cell, lemmas)| (upos.as_str(), cell, lemmas)).chain(listed)
        {
            for (name, value) in
                cell.iter().flat_map(|(name, values)| values.split(',').map(move |value| (name, value)))
            {
                let count: &mut usize = feature_counts.entry(feature_key(upos, name, value)).or_default();
                *count = count.saturating_add(lemmas);
            }
        }
        let (grammar, coverage) = (grammar.clone(), Coverage::default());
        Self {
            grammar,
            stems,
            paradigms,
            chooser,
            dictionary,
            coverage,
            old_forms: None,
            transducer: None,
            feature_counts,
        }
    }

    /// Learns attested forms, their contexts and suffix rules. `language` is a code such as `en`, for its
    /// built-in grammar.
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
        Self::train_with(treebank, &Grammar::built_in(language), None)
    }

    /// The same, with this grammar and perhaps a dictionary. The dictionary is not stored with the inflector,
    /// but in a section of its own.
    pub fn train_with(treebank: &[GoldSentence], grammar: &Grammar, dictionary: Option<&Dictionary>) -> Self {
        let stems = Stems::train(treebank);
        let treebank: Vec<_> = treebank.iter().map(|gold| stems.reduce(gold, grammar)).collect();
        let mut paradigms = Paradigms::train(&treebank);
        let chooser = Chooser::train(&treebank, grammar.sounds(), &mut paradigms);
        let coverage = dictionary.map(|dictionary| Coverage::train(dictionary, &paradigms)).unwrap_or_default();
        Self { coverage, ..Self::new(grammar, stems, paradigms, Some(chooser), dictionary.cloned()) }
    }

    /// AX Semantics' inflector: rules and their exceptions, for whole lemmas and with no regard to context.
    #[cfg(feature = "train")]
    pub(crate) fn train_rules(treebank: &[GoldSentence], grammar: &Grammar) -> Self {
        let stems = Stems::markup_only(treebank);
        let paradigms = Paradigms::train(&treebank.iter().map(|gold| stems.reduce(gold, grammar)).collect::<Vec<_>>());
        Self::new(grammar, stems, paradigms, None, None)
    }

    /// Reads everything but the transducer, which follows it in a model's section.
    pub(crate) fn load(section: &mut Decoder, grammar: Option<&Grammar>) -> Result<Self, Error> {
        let language = section.get_language()?;
        let grammar = grammar.cloned().unwrap_or_else(|| Grammar::built_in(&language));
        let (stems, paradigms, chooser): (_, _, Option<Chooser>) = (section.get()?, section.get()?, section.get()?);
        let dictionary = if chooser.is_some() { Dictionary::beside(section)? } else { None };
        let old_forms = if chooser.is_some() { section.get_in_format_1()? } else { None };
        let coverage = if section.version() > 1 { section.get()? } else { Coverage::default() };
        Ok(Self { old_forms, coverage, ..Self::new(&grammar, stems, paradigms, chooser, dictionary) })
    }
}

impl Inflector for Hybrid {
    fn inflect(&self, trees: &[Tree], style: Style, lexicon: &Lexicon) -> Result<Vec<Vec<Form>>, StageError> {
        self.inflect_sentences(trees, style, lexicon)
    }

    fn cells(&self, lemma: &str, upos: &Upos) -> Vec<Features> {
        let word = Word::new(lemma, upos.clone());
        let stem = self.stems.of_word(&word, &self.grammar).inflecting;
        let listed = self.dictionary.iter().flat_map(|own| [lemma, &stem].map(|lemma| own.cells_of(lemma, upos)));
        let mut cells = self.paradigms.cells_of(&casing::fold(&stem), upos);
        for cell in listed.flatten() {
            if !cells.iter().any(|known| known.includes(&cell)) {
                cells.push(cell);
            }
        }
        cells
    }

    fn can_express(&self, upos: &Upos, name: &str, value: &str) -> bool {
        // An auxiliary conjugates as a verb does, and a name declines as a noun does.
        let classes = match upos {
            Upos::Aux => [upos, &Upos::Verb],
            Upos::Propn => [upos, &Upos::Noun],
            _ => [upos, upos],
        };
        let needed = if upos.is_closed_class() { 1 } else { MIN_LEMMAS };
        let has =
            |upos: &&Upos, value| self.feature_counts.get(&feature_key(upos.as_str(), name, value)) >= Some(&needed);
        value.split(',').any(|value| classes.iter().any(|upos| has(upos, value)))
            || self.grammar.reads_feature(upos, name, value)
    }
}

impl fmt::Debug for Hybrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hybrid").field("has_transducer", &self.transducer.is_some()).finish_non_exhaustive()
    }
}

/// Everything but the transducer and the dictionary.
impl Encode for Hybrid {
    fn encode(&self, encoder: &mut Encoder) {
        encoder
            .put(self.grammar.language())
            .put(&self.stems)
            .put(&self.paradigms)
            .put(&self.chooser)
            .put(&self.coverage);
    }
}

impl Decode for Hybrid {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        Self::load(decoder, None)
    }
}
