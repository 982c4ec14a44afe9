//! The inflection networks, and what they share.

mod characters;
mod hard;
mod mlp;
mod soft;
#[cfg(feature = "train")]
pub(crate) mod training;

use std::collections::BTreeMap;

use binlin_core::Word;
use binlin_core::stage::StageError;
use binlin_nn::{Compute, Error, Layers};
use binlin_store::{Decode, Decoder, Encode};
use burn::module::Module;

pub(crate) use self::hard::Hard;
pub(crate) use self::mlp::Mlp;
pub(crate) use self::soft::Soft;
use crate::guesser::Guesser;

/// Longer lemmas are addresses and the like. They are left out of training, and copied.
const MAX_LETTERS: usize = 30;
const BATCH_WORDS: usize = 256;

/// A kind of network, holding its sizes and vocabularies.
pub(crate) trait Architecture: Encode + Decode + Clone + Send + Sync {
    type Network: Module + Sync;

    fn build(&self, layers: &mut Layers) -> Result<Self::Network, Error>;

    /// Whether the network can read this lemma. If not, the lemma is copied.
    fn can_read(&self, lemma: &str) -> bool;

    /// Words with the same key can share a batch.
    fn batch_key(lemma: &str) -> usize {
        lemma.chars().count()
    }

    /// The form of each word, or `None` where the network never finishes one.
    fn decode(&self, network: &Self::Network, words: &[&Word], compute: &Compute)
    -> Result<Vec<Option<String>>, Error>;
}

pub(crate) struct Neural<A: Architecture> {
    architecture: A,
    network: A::Network,
    compute: Compute,
}

impl<A: Architecture> Neural<A> {
    pub fn load(section: &mut Decoder, compute: &Compute) -> Result<Self, Error> {
        let architecture: A = section.get()?;
        let network = architecture.build(&mut Layers::stored(compute, &section.get()?))?;
        Ok(Self { architecture, network, compute: compute.clone() })
    }

    fn run(&self, words: &[Word]) -> Result<Vec<String>, Error> {
        let mut groups = BTreeMap::<usize, Vec<usize>>::new();
        for (index, word) in words.iter().enumerate() {
            if word.lemma.chars().count() <= MAX_LETTERS && self.architecture.can_read(&word.lemma) {
                groups.entry(A::batch_key(&word.lemma)).or_default().push(index);
            }
        }
        let mut forms: Vec<_> = words.iter().map(|word| word.lemma.clone()).collect();
        for batch in groups.values().flat_map(|group| group.chunks(BATCH_WORDS)) {
            let batch_words: Vec<_> = batch.iter().map(|&index| &words[index]).collect();
            for (&index, form) in
                batch.iter().zip(self.architecture.decode(&self.network, &batch_words, &self.compute)?)
            {
                if let Some(form) = form.filter(|form| !form.trim().is_empty()) {
                    forms[index] = form;
                }
            }
        }
        Ok(forms)
    }
}

impl<A: Architecture> Guesser for Neural<A> {
    fn guess(&self, words: &[Word]) -> Result<Vec<String>, StageError> {
        Ok(self.run(words)?)
    }
}
