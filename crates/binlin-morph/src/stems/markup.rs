use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use binlin_store::stored_fields;
use unicode_normalization::char::is_combining_mark;

const MIN_LEMMAS: usize = 20;
/// Fewer will do for an accent that the text never has.
const MIN_LEMMAS_IF_NEVER_KEPT: usize = 4;

/// Characters that a treebank writes in lemmas but not in text: compound boundaries, vowel marks.
#[derive(Debug, Clone, Default)]
pub(super) struct Markup {
    silent: String,
}

stored_fields!(Markup { silent });

/// The marks inside a word, with their offsets. The `#` of `C#` is not inside.
fn inner_marks(lemma: &str) -> impl Iterator<Item = (usize, char)> {
    lemma.char_indices().filter(|&(offset, mark)| {
        let is_between_letters = || {
            lemma[..offset].ends_with(char::is_alphanumeric)
                && lemma[offset + mark.len_utf8()..].starts_with(char::is_alphabetic)
        };
        offset > 0
            && (is_combining_mark(mark) || (!mark.is_alphanumeric() && !mark.is_whitespace() && is_between_letters()))
    })
}

/// The parts of a lemma between those of `boundaries` that are inside it.
pub(super) fn split<'a>(lemma: &'a str, boundaries: &str) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (offset, mark) in inner_marks(lemma).filter(|&(_, mark)| boundaries.contains(mark)) {
        parts.push(&lemma[start..offset]);
        start = offset + mark.len_utf8();
    }
    parts.push(&lemma[start..]);
    parts
}

impl Markup {
    pub fn train<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut counts = BTreeMap::<char, [usize; 2]>::new();
        for (lemma, form) in pairs.collect::<BTreeSet<_>>() {
            inner_marks(lemma)
                .for_each(|(_, mark)| counts.entry(mark).or_default()[usize::from(form.contains(mark))] += 1);
        }
        let silent = counts.into_iter().filter(|&(mark, [dropped, kept])| {
            dropped
                >= if kept == 0 && (is_combining_mark(mark) || mark == '`') {
                    MIN_LEMMAS_IF_NEVER_KEPT
                } else {
                    MIN_LEMMAS.max(2 * kept + 1)
                }
        });
        Self { silent: silent.map(|(mark, _)| mark).collect() }
    }

    /// The marks that are often followed by a lemma, and so stand between the parts of compounds.
    pub fn boundaries(&self, lemmas: &BTreeSet<&str>) -> String {
        let is_boundary = |&mark: &char| {
            let ends: Vec<_> = lemmas.iter().filter_map(|lemma| Some(lemma.rsplit_once(mark)?.1)).collect();
            let words = ends.iter().filter(|&end| lemmas.contains(end)).count();
            !is_combining_mark(mark) && words >= MIN_LEMMAS.max(ends.len() / 4)
        };
        self.silent.chars().filter(is_boundary).collect()
    }

    pub fn strip<'a>(&self, lemma: &'a str) -> Cow<'a, str> {
        if !lemma.contains(|letter| self.silent.contains(letter)) {
            return Cow::Borrowed(lemma);
        }
        let mut silent = inner_marks(lemma).filter(|&(_, mark)| self.silent.contains(mark)).peekable();
        lemma.char_indices().filter(|letter| silent.next_if_eq(letter).is_none()).map(|(_, letter)| letter).collect()
    }
}
