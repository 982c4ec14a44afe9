use binlin_core::stage::Orderer;
use binlin_core::{named_enum, serde_by_name};
use binlin_grammar::Grammar;
use binlin_nn::{Compute, Error};
use binlin_store::Decoder;

use crate::mlp::{self, System};
use crate::pairwise::{Classifier, Pairwise};
use crate::random::Random;
use crate::{seq2seq, tree};

named_enum! {
    /// A model of word order.
    #[derive(Default)]
    pub enum OrdererKind {
        /// A pairwise classifier in which each word has first seen its tree, then a step that lets arcs cross.
        #[default]
        Tree = "tree",
        /// BinLin's pairwise perceptron, with binary-tree insertion.
        SynMlp = "synmlp",
        /// AX Semantics' System 2: a pairwise classifier that sees no lemmas.
        AxPairwise = "ax-pairwise",
        /// AX Semantics' System 1: a sequence-to-sequence model that sees no lemmas.
        AxSeq2Seq = "ax-seq2seq",
        /// BinLin's RAND baseline.
        Random = "random",
    }
}

serde_by_name!(OrdererKind);

/// Reads the orderer in a section of a model file. It follows the built-in grammar of its language.
pub fn load(section: Decoder, compute: &Compute) -> Result<Box<dyn Orderer>, Error> {
    let grammar = Grammar::built_in(&section.clone().get_language()?);
    load_with_grammar(section, compute, &grammar)
}

/// Reads an orderer that follows this grammar. Those that order a sentence without regard to its families
/// follow none.
pub fn load_with_grammar(
    mut section: Decoder,
    compute: &Compute,
    grammar: &Grammar,
) -> Result<Box<dyn Orderer>, Error> {
    fn guided(mut orderer: Pairwise<impl Classifier + 'static>, grammar: &Grammar) -> Box<dyn Orderer> {
        orderer.grammar = Some(grammar.clone());
        Box::new(orderer)
    }

    let section = &mut section;
    section.get_language()?;
    Ok(match section.parse()? {
        OrdererKind::Tree => guided(tree::load(section, compute)?, grammar),
        OrdererKind::SynMlp => guided(mlp::load(System::SynMlp, section, compute)?, grammar),
        OrdererKind::AxPairwise => guided(mlp::load(System::Ax, section, compute)?, grammar),
        OrdererKind::AxSeq2Seq => Box::new(seq2seq::load(section, compute)?),
        OrdererKind::Random => Box::new(Random { seed: section.get()? }),
    })
}

/// Trains an orderer, and returns the section that [`load`] reads. `language` is a code such as `cs`, for its grammar.
#[cfg(feature = "train")]
pub fn train(
    kind: OrdererKind,
    language: &str,
    train: &[binlin_core::GoldSentence],
    dev: &[binlin_core::GoldSentence],
    training: binlin_nn::Training,
) -> Result<binlin_store::Encoder, Error> {
    let data = crate::supervision::Data::new(train, dev);
    let mut section = binlin_store::Encoder::new();
    section.put(language).put(kind.as_str());
    match kind {
        OrdererKind::Tree => tree::train(&data, training, &mut section)?,
        OrdererKind::SynMlp => mlp::train(System::SynMlp, &data, training, &mut section)?,
        OrdererKind::AxPairwise => mlp::train(System::Ax, &data, training, &mut section)?,
        OrdererKind::AxSeq2Seq => seq2seq::train(&data, training, &mut section)?,
        OrdererKind::Random => drop(section.put(&training.seed)),
    }
    Ok(section)
}
