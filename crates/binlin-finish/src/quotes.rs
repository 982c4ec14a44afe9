//! A quotation mark that the treebank lacks is spaced as its usual one.

use std::borrow::Cow;

use binlin_core::GoldSentence;
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};

const MIN_COUNT: usize = 5;

#[derive(Debug, Clone, Default)]
pub(crate) struct Quotes {
    unknown: Vec<String>,
    usual: String,
}

impl Encode for Quotes {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.unknown).put(&self.usual);
    }
}

impl Decode for Quotes {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let quotes = Self { unknown: decoder.get()?, usual: decoder.get()? };
        // Whether guillemets are spaced, which the grammar now says.
        decoder.get_in_format_1::<bool>()?;
        Ok(quotes)
    }
}

impl Quotes {
    /// `marks` are the double quotation marks: the straight one, the opening one, the closing one, and others.
    pub fn train(treebank: &[GoldSentence], marks: &[String]) -> Self {
        let count = |mark| treebank.iter().flat_map(GoldSentence::forms).filter(|&form| form == mark).count();
        let counts: Vec<_> = marks.iter().map(|mark| (mark, count(mark))).collect();
        // The best stand-in serves for both ends: the straight mark, or the closing one where it has no partner.
        let [straight, opening, closing, ..] = counts[..] else { return Self::default() };
        let (usual, _) = if opening.1 < MIN_COUNT && closing.1 > straight.1 { closing } else { straight };
        let unknown = counts.into_iter().filter(|&(_, count)| count < MIN_COUNT).map(|(mark, _)| mark.to_owned());
        Self { unknown: unknown.collect(), usual: usual.to_owned() }
    }

    pub fn made_familiar<'a>(&self, forms: &'a [String]) -> Cow<'a, [String]> {
        let mut familiar = Cow::Borrowed(forms);
        for (index, _) in forms.iter().enumerate().filter(|(_, form)| self.unknown.contains(form)) {
            familiar.to_mut()[index].clone_from(&self.usual);
        }
        familiar
    }
}
