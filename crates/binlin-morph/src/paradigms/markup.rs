use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use binlin_store::stored_fields;
use unicode_normalization::char::is_combining_mark;

const MIN_LEMMAS: usize = 20;

/// Characters that a treebank writes in lemmas but not in text: compound boundaries, vowel marks.
#[derive(Debug, Clone)]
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
        offset > 0 && (is_combining_mark(mark) || (!mark.is_alphanumeric() && is_between_letters()))
    })
}

impl Markup {
    pub fn train<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut counts = BTreeMap::<char, [usize; 2]>::new();
        for (lemma, form) in pairs.collect::<BTreeSet<_>>() {
            inner_marks(lemma)
                .for_each(|(_, mark)| counts.entry(mark).or_default()[usize::from(form.contains(mark))] += 1);
        }
        let silent = counts.into_iter().filter(|&(_, [dropped, kept])| dropped >= MIN_LEMMAS && dropped > 2 * kept);
        Self { silent: silent.map(|(mark, _)| mark).collect() }
    }

    pub fn strip<'a>(&self, lemma: &'a str) -> Cow<'a, str> {
        if !lemma.contains(|letter| self.silent.contains(letter)) {
            return Cow::Borrowed(lemma);
        }
        let mut silent = inner_marks(lemma).filter(|&(_, mark)| self.silent.contains(mark)).peekable();
        lemma.char_indices().filter(|letter| silent.next_if_eq(letter).is_none()).map(|(_, letter)| letter).collect()
    }
}
