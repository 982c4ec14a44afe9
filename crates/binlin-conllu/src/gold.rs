//! Treebank sentences together with their surface, for training and scoring.

use binlin_core::{GoldSentence, GoldToken, Reference, Tree};

use crate::layout::{Layout, ORIGINAL_ID, RANK, may_be_underscores};
use crate::row::parse_number;
use crate::unicode::normalized;
use crate::{Column, Error, Id, Input, Reader, Row, Sentence, Warning};

/// Reads a whole treebank, and stops at its first bad sentence. One with no lemmas at all is refused.
pub fn read_gold(input: Input) -> Result<(Vec<GoldSentence>, Vec<Warning>), Error> {
    let mut reader = Reader::new(input);
    let (mut sentence, mut treebank) = (Sentence::new(), Vec::new());
    let mut evidence = LemmaEvidence::default();
    while reader.read_annotated(&mut sentence)? {
        let layout = surface_layout(&sentence)?;
        evidence.add(&sentence, layout);
        let gold = sentence.gold(layout)?;
        reader.warn_of_unknown_relations(gold.tree(), sentence.line());
        treebank.push(gold);
    }
    evidence.require()?;
    Ok((treebank, reader.take_warnings()))
}

/// Reads one reference per sentence. It needs no trees, and keeps the file's own spelling.
///
/// [`Reference::Text`] needs only `# text` comments, so it also reads the shared tasks' reference
/// and output files. For [`Reference::Lemmas`], a lemma that is `_` falls back to the form.
pub fn read_references(input: Input, kind: Reference) -> Result<Vec<String>, Error> {
    let mut reader = Reader::new(input);
    let (mut sentence, mut references) = (Sentence::new(), Vec::new());
    let mut evidence = LemmaEvidence::default();
    let mut is_all_shuffled = true;
    while reader.read_annotated(&mut sentence)? {
        if kind == Reference::Text {
            let lacking = "the sentence has no `# text = ` comment; score against tokens or words instead";
            references
                .push(sentence.comment("text").ok_or_else(|| sentence.blame(Error::missing(lacking)))?.to_owned());
            continue;
        }
        if sentence.word_count() == 0 {
            let lacking =
                format!("the sentence has only comments, and no {kind}; score against text, or use the treebank");
            return Err(sentence.blame(Error::missing(lacking)));
        }
        let layout = surface_layout(&sentence)?;
        evidence.add(&sentence, layout);
        is_all_shuffled &= sentence.looks_shuffled();
        references.push(sentence.reference(layout, kind)?);
    }
    if kind == Reference::Lemmas || is_all_shuffled {
        evidence.require()?;
    }
    Ok(references)
}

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

    fn gold(&self, layout: Layout) -> Result<GoldSentence, Error> {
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

    fn reference(&self, layout: Layout, kind: Reference) -> Result<String, Error> {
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
        let allows_space = |row: Row<'_>| row.misc("SpaceAfter") != Some("No");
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
    fn looks_shuffled(&self) -> bool {
        self.lacks(Column::Lemma) && self.lacks(Column::Misc) && self.comments().next().is_none()
    }
}

/// Refuses what certainly has no forms.
fn surface_layout(sentence: &Sentence) -> Result<Layout, Error> {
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

fn no_lemmas(sentence: &Sentence) -> Error {
    sentence.blame(Error::missing(
        "LEMMA is `_` for every word: this is a treebank with no lemmas, or a shuffled shared-task (T1) input, \
         which has no forms and no order; use a treebank with both forms and lemmas",
    ))
}

/// One sentence may lack lemmas, but not a whole file.
#[derive(Default)]
struct LemmaEvidence {
    has_lemmas: bool,
    refusal: Option<Error>,
}

impl LemmaEvidence {
    fn add(&mut self, sentence: &Sentence, layout: Layout) {
        self.has_lemmas |= !sentence.lacks(layout.lemma_column());
        self.refusal.get_or_insert_with(|| no_lemmas(sentence));
    }

    fn require(self) -> Result<(), Error> {
        self.refusal.filter(|_| !self.has_lemmas).map_or(Ok(()), Err)
    }
}
