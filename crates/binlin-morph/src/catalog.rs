use binlin_core::stage::Inflector;
use binlin_core::{named_enum, serde_by_name};
#[cfg(feature = "train")]
use binlin_dictionary::Dictionary;
use binlin_grammar::Grammar;
use binlin_nn::{Compute, Error};
use binlin_store::Decoder;

use crate::Hybrid;
use crate::baselines::{Alone, Major};
use crate::hybrid::transducer::Transducer;
use crate::neural::{Hard, Mlp, Neural, Soft};

named_enum! {
    /// A model of inflection.
    #[derive(Default)]
    pub enum InflectorKind {
        /// Attested forms chosen by context, then suffix rules and a transducer.
        #[default]
        Hybrid = "hybrid",
        /// As in AX Semantics: rules, which lexicon entries override.
        Rules = "rules",
        /// BinLin's MorphMLP: a softmax over the training forms.
        Mlp = "mlp",
        /// BinLin's MorphRNNSoft: an encoder and decoder with Bahdanau's attention.
        Soft = "soft",
        /// BinLin's MorphRNNHard: Aharoni and Goldberg's hard monotonic attention.
        Hard = "hard",
        /// BinLin's MAJOR baseline: each lemma's commonest form.
        Major = "major",
        /// BinLin's LEMMA baseline: the lemma itself.
        Lemma = "lemma",
    }
}

serde_by_name!(InflectorKind);

/// Reads the inflector in a section of a model file. It follows the built-in grammar of its language.
pub fn load(section: Decoder, compute: &Compute) -> Result<Box<dyn Inflector>, Error> {
    read(section, compute, None)
}

/// Reads an inflector that follows this grammar. Those of the two papers follow none.
pub fn load_with_grammar(section: Decoder, compute: &Compute, grammar: &Grammar) -> Result<Box<dyn Inflector>, Error> {
    read(section, compute, Some(grammar))
}

fn read(mut section: Decoder, compute: &Compute, grammar: Option<&Grammar>) -> Result<Box<dyn Inflector>, Error> {
    let section = &mut section;
    Ok(match section.parse()? {
        InflectorKind::Hybrid | InflectorKind::Rules => {
            let mut hybrid = Hybrid::load(section, grammar)?;
            if let Some(thresholds) = section.get()? {
                hybrid.transducer =
                    Some(Transducer { thresholds, network: Box::new(Neural::<Hard>::load(section, compute)?) });
            }
            Box::new(hybrid)
        }
        InflectorKind::Mlp => Box::new(Alone(Neural::<Mlp>::load(section, compute)?)),
        InflectorKind::Soft => Box::new(Alone(Neural::<Soft>::load(section, compute)?)),
        InflectorKind::Hard => Box::new(Alone(Neural::<Hard>::load(section, compute)?)),
        InflectorKind::Major | InflectorKind::Lemma => Box::new(Alone(section.get::<Major>()?)),
    })
}

/// The rules and their exceptions as text, if the inflector in this section has rules.
pub fn list_rules(mut section: Decoder) -> Result<Option<String>, Error> {
    Ok(match section.parse()? {
        InflectorKind::Hybrid | InflectorKind::Rules => Some(section.get::<Hybrid>()?.paradigms.to_string()),
        _ => None,
    })
}

/// Trains an inflector, and returns the section that [`load`] reads.
#[cfg(feature = "train")]
pub fn train(
    kind: InflectorKind,
    language: &str,
    train: &[binlin_core::GoldSentence],
    dev: &[binlin_core::GoldSentence],
    training: binlin_nn::Training,
) -> Result<binlin_store::Encoder, Error> {
    train_with(kind, &Grammar::built_in(language), None, train, dev, training)
}

/// The same, with this grammar and perhaps a dictionary, which only the hybrid inflector uses.
#[cfg(feature = "train")]
pub fn train_with(
    kind: InflectorKind,
    grammar: &Grammar,
    dictionary: Option<&Dictionary>,
    train: &[binlin_core::GoldSentence],
    dev: &[binlin_core::GoldSentence],
    training: binlin_nn::Training,
) -> Result<binlin_store::Encoder, Error> {
    use crate::neural::training::{train_alone, train_for_hybrid};

    let mut section = binlin_store::Encoder::new();
    section.put(kind.as_str());
    match kind {
        InflectorKind::Hybrid => {
            let hybrid = Hybrid::train_with(train, grammar, dictionary);
            train_for_hybrid(&hybrid, train, dev, training, section.put(&hybrid))?;
        }
        InflectorKind::Rules => {
            section.put(&Hybrid::train_rules(train, grammar)).put(&None::<crate::hybrid::transducer::Thresholds>);
        }
        InflectorKind::Mlp => train_alone::<Mlp>(train, dev, training, &mut section)?,
        InflectorKind::Soft => train_alone::<Soft>(train, dev, training, &mut section)?,
        InflectorKind::Hard => train_alone::<Hard>(train, dev, training, &mut section)?,
        InflectorKind::Major => drop(section.put(&Major::train(train))),
        InflectorKind::Lemma => drop(section.put(&Major::default())),
    }
    Ok(section)
}
