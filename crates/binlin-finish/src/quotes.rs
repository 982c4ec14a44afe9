//! A quotation mark that the treebank lacks is spaced as its usual one.

use std::borrow::Cow;

use binlin_core::GoldSentence;
use binlin_store::stored_fields;

pub(crate) const DOUBLE: [&str; 10] = ["\"", "“", "”", "„", "‟", "«", "»", "''", "``", ",,"];
pub(crate) const SINGLE: [&str; 3] = ["‘", "’", "'"];
const MIN_COUNT: usize = 5;

#[derive(Debug, Clone)]
pub(crate) struct Quotes {
    unknown: Vec<String>,
    usual: String,
    /// Whether a space precedes a question mark. The languages that have one space their guillemets too.
    pub is_roomy: bool,
}

stored_fields!(Quotes { unknown, usual, is_roomy });

impl Quotes {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let counts = DOUBLE
            .map(|mark| (mark, treebank.iter().flat_map(GoldSentence::forms).filter(|form| *form == mark).count()));
        // The best stand-in serves for both ends: the straight mark, or the closing one where it has no partner.
        let [straight, opening, closing, ..] = counts;
        let (usual, _) = if opening.1 < MIN_COUNT && closing.1 > straight.1 { closing } else { straight };
        let unknown = counts.into_iter().filter(|&(_, count)| count < MIN_COUNT).map(|(mark, _)| mark.to_owned());
        let pairs = treebank.iter().flat_map(|gold| gold.tokens().windows(2)).filter(|pair| pair[1].form == "?");
        let is_roomy = pairs.map(|pair| if pair[0].space_after { 1 } else { -1 }).sum::<i64>() >= MIN_COUNT as i64;
        Self { is_roomy, unknown: unknown.collect(), usual: usual.to_owned() }
    }

    pub fn made_familiar<'a>(&self, forms: &'a [String]) -> Cow<'a, [String]> {
        let mut familiar = Cow::Borrowed(forms);
        for (index, _) in forms.iter().enumerate().filter(|(_, form)| self.unknown.contains(form)) {
            familiar.to_mut()[index].clone_from(&self.usual);
        }
        familiar
    }
}
