//! A treebank sentence together with its surface, for training and scoring.

use binlin_core::{GoldSentence, GoldToken, Reference, Tree};

use crate::layout::{Layout, ORIGINAL_ID, RANK, may_be_underscores};
use crate::row::parse_number;
use crate::unicode::normalized;
use crate::{Column, Error, Id, Row, Sentence};

impl Sentence {
    /// The tree in sentence order, with its forms in NFC, its tokens, their spacing and `# text`.
    ///
    /// SR'19 training data is put in the order of `original_id`. Other shuffled input has no forms
    /// and no order, and is refused.
    pub fn to_gold(&self) -> Result<GoldSentence, Error> {
        let layout = surface_layout(self)?;
        if self.looks_shuffled() && !may_be_underscores(self) {
            return Err(no_lemmas(self));
        }
        self.gold(layout)
    }

    pub(crate) fn gold(&self, layout: Layout) -> Result<GoldSentence, Error> {
        let mut words = self.tree_words(layout)?;
        words.iter_mut().for_each(|word| word.placement.rank = None);
        let mut tree = Tree::new(words).map_err(|cause| self.blame_word(&cause))?;
        let rows = self.words_in_order(layout)?;
        if layout == Layout::SharedTaskTraining {
            let order: Vec<_> = rows.iter().map(|&(index, _)| index).collect();
            tree = tree.reordered(&order).map_err(|cause| self.blame_word(&cause))?;
        }
        let forms = rows.iter().map(|(_, row)| normalized(row.field(layout.form_column()))).collect();
        let mut tokens = self.tokens(layout, &rows)?;
        tokens.iter_mut().for_each(|token| token.form = normalized(&token.form));
        let text = self.comment("text").filter(|text| !text.is_empty()).map(normalized);
        GoldSentence::new(tree, forms, tokens, text).map_err(|cause| self.blame_word(&cause))
    }

    pub(crate) fn reference(&self, layout: Layout, kind: Reference) -> Result<String, Error> {
        let rows = self.words_in_order(layout)?;
        let items: Vec<_> = match kind {
            Reference::Tokens => self.tokens(layout, &rows)?.into_iter().map(|token| token.form).collect(),
            Reference::Lemmas => rows.iter().map(|&(_, row)| layout.lemma(row).to_owned()).collect(),
            _ => rows.iter().map(|(_, row)| row.field(layout.form_column()).to_owned()).collect(),
        };
        Ok(items.join(" "))
    }

    /// The words in sentence order, each with its index in file order.
    fn words_in_order(&self, layout: Layout) -> Result<Vec<(usize, Row<'_>)>, Error> {
        let mut rows: Vec<_> = self.words().enumerate().collect();
        if layout == Layout::SharedTaskTraining {
            let position = |row: Row<'_>| row.feature(ORIGINAL_ID).and_then(parse_number);
            rows.sort_by_cached_key(|&(_, row)| position(row));
            let mut previous = None;
            for &(_, row) in &rows {
                if position(row) <= std::mem::replace(&mut previous, position(row)) {
                    let message =
                        format!("`{ORIGINAL_ID}` is missing, repeated or not a number; give each word its own");
                    return Err(row.blame(Error::format(message)));
                }
            }
        }
        Ok(rows)
    }

    fn tokens(&self, layout: Layout, words: &[(usize, Row<'_>)]) -> Result<Vec<GoldToken>, Error> {
        let allows_space = |row: Row<'_>| {
            !row.field(Column::Misc).split('|').any(|item| item.trim().eq_ignore_ascii_case("SpaceAfter=No"))
        };
        let single = |index: usize| {
            let (_, row) = words[index];
            GoldToken::new(row.field(layout.form_column()), index..index + 1, allows_space(row))
        };
        let (mut tokens, mut covered) = (Vec::with_capacity(words.len()), 0);
        for row in self.rows() {
            let Id::Range(first, last) = row.id() else { continue };
            let (first, last) = (first as usize, last as usize);
            if first <= covered || last < first || last > words.len() {
                return Err(row.blame(Error::format(format!(
                    "found the range {}, expected an ascending one within words {} to {}; ranges may not overlap",
                    row.id(),
                    covered + 1,
                    words.len()
                ))));
            }
            tokens.extend((covered..first - 1).map(single));
            // Some tools put `SpaceAfter` on the last word rather than on the range.
            let space_after = allows_space(row) && allows_space(words[last - 1].1);
            tokens.push(GoldToken::new(row.field(Column::Form), first - 1..last, space_after));
            covered = last;
        }
        tokens.extend((covered..words.len()).map(single));
        Ok(tokens)
    }

    /// Whether it has the shape of T1 input, which a bare treebank without lemmas shares.
    pub(crate) fn looks_shuffled(&self) -> bool {
        self.lacks(Column::Lemma) && self.lacks(Column::Misc) && self.comments().next().is_none()
    }
}

/// Refuses what certainly has no forms.
pub(crate) fn surface_layout(sentence: &Sentence) -> Result<Layout, Error> {
    let layout = Layout::of(sentence)?;
    if sentence.lacks(layout.form_column()) && !may_be_underscores(sentence) {
        return Err(sentence.blame(Error::missing(
            "the sentence has no forms (FORM is `_` or absent), as in shuffled realizer input; use the original treebank",
        )));
    }
    if sentence.lacks(Column::Lemma) && sentence.words().any(|row| row.feature(RANK).is_some()) {
        return Err(no_lemmas(sentence));
    }
    Ok(layout)
}

pub(crate) fn no_lemmas(sentence: &Sentence) -> Error {
    sentence.blame(Error::missing(
        "LEMMA is `_` for every word: this is a treebank with no lemmas, or a shuffled shared-task (T1) input, \
         which has no forms and no order; use a treebank with both forms and lemmas",
    ))
}
