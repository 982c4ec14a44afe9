//! A quotation mark that the treebank lacks is spaced as its usual one.

use std::borrow::Cow;

use binlin_core::GoldSentence;
use binlin_store::stored_fields;

const MARKS: [&str; 11] = ["\"", "“", "”", "„", "‟", "«", "»", "''", "``", ",,", "‚"];
const MIN_COUNT: usize = 5;

#[derive(Debug, Clone)]
pub(crate) struct Quotes {
    unknown: Vec<String>,
    usual: String,
}

stored_fields!(Quotes { unknown, usual });

impl Quotes {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let counts = MARKS
            .map(|mark| (mark, treebank.iter().flat_map(GoldSentence::forms).filter(|form| *form == mark).count()));
        // The best stand-in serves for both ends: the straight mark, or the closing one where it has no partner.
        let [straight, opening, closing, ..] = counts;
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
