//! Numbers, codes and verbatim words, of which the networks see only the class.

use binlin_core::{Sound, Tree, Upos, Word};
use icu_plurals::{PluralCategory, PluralOperands, PluralRules};

use crate::Grammar;

/// Common numbers, of which the first in a plural class stands for it.
const SAMPLES: [&str; 7] = ["1", "3", "5", "2", "20", "100", "0"];
/// Stands for a class that has none of those, such as Czech fractions, and for a code such as `3-1`.
const ANY_NUMBER: &str = "5";
/// Names that no treebank has, so that only their shape and their first letter tell.
const ANY_NAME: [&str; 2] = ["Tqx", "Aqx"];
/// More digits than this would overflow CLDR's operands, and cannot change a class.
const MAX_DIGITS: usize = 15;

/// Whether a word is a number, a code or a verbatim text.
pub fn is_value(word: &Word) -> bool {
    let is_numeric = || word.upos == Upos::Num || !word.lemma.contains(char::is_alphabetic);
    word.verbatim || (word.lemma.bytes().any(|byte| byte.is_ascii_digit()) && is_numeric())
}

/// CLDR's plural rules for one language.
#[derive(Debug)]
pub(crate) struct Plurals(Option<PluralRules>);

/// A mark before exactly three digits groups thousands, unless another kind of mark has done that or the
/// number begins with 0. Any other is the decimal mark.
fn operands(number: &str) -> Option<PluralOperands> {
    let is_digit = |digit: char| digit.is_ascii_digit();
    let is_grouping = |mark: char| matches!(mark, '.' | ',' | '\'' | '’') || mark.is_whitespace();
    let number = number.trim_start_matches(['+', '-', '−']);
    if !number.starts_with(is_digit) || !number.chars().all(|sign| is_digit(sign) || is_grouping(sign)) {
        return None;
    }
    let (whole, fraction) = match number.rsplit_once(['.', ',']) {
        Some((whole, fraction)) => {
            let mark = &number[whole.len()..=whole.len()];
            let is_grouped_otherwise = whole.contains(is_grouping) && !whole.contains(mark);
            if fraction.len() != 3 || whole == "0" || is_grouped_otherwise { (whole, fraction) } else { (number, "") }
        }
        None => (number, ""),
    };
    let [whole, fraction] = [whole, fraction].map(|part| part.replace(is_grouping, ""));
    let whole = if whole.len() > MAX_DIGITS { format!("1{}", &whole[whole.len() - MAX_DIGITS..]) } else { whole };
    let point = if fraction.is_empty() { "" } else { "." };
    [&whole, point, &fraction[..fraction.len().min(MAX_DIGITS)]]
        .concat()
        .parse::<fixed_decimal::Decimal>()
        .ok()
        .map(|number| (&number).into())
}

impl Plurals {
    pub fn of_language(code: &str) -> Self {
        let locale = icu_locale_core::Locale::try_from_str(code).ok();
        Self(locale.and_then(|locale| PluralRules::try_new_cardinal(locale.into()).ok()))
    }

    /// The class of a number in digits, by CLDR's name.
    pub fn class(&self, number: &str) -> Option<&'static str> {
        Some(class_name(self.0.as_ref()?.category_for(operands(number)?)))
    }
}

/// CLDR's name for a plural class.
pub fn class_name(class: PluralCategory) -> &'static str {
    match class {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

impl Grammar {
    /// What the networks see in place of a value. A verbatim function word or mark is seen as it is.
    #[doc(hidden)]
    pub fn stand_in(&self, word: &Word) -> Option<&'static str> {
        if !is_value(word) || word.upos.is_closed_class() {
            return None;
        }
        let plurals = &self.0.plurals;
        match plurals.class(&word.lemma) {
            class @ Some(_) => SAMPLES.into_iter().find(|sample| plurals.class(sample) == class).or(Some(ANY_NUMBER)),
            None if !word.verbatim || word.upos == Upos::Num => Some(ANY_NUMBER),
            None if word.upos == Upos::Sym => None,
            None => Some(ANY_NAME[usize::from(self.sounds().of(&word.lemma) == Sound::Vowel)]),
        }
    }

    /// Replaces each value by its stand-in, and returns the words' indices with the values.
    #[doc(hidden)]
    pub fn hide_values(&self, tree: &mut Tree) -> Vec<(usize, String)> {
        let words = 0..tree.len();
        let hide = |index| {
            let stand_in = self.stand_in(tree.word(index))?;
            Some((index, std::mem::replace(&mut tree.word_mut(index).lemma, stand_in.to_owned())))
        };
        words.filter_map(hide).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_its_class_however_it_is_written() {
        let classes = |code, numbers: &[&str]| {
            numbers.iter().map(|number| Plurals::of_language(code).class(number).unwrap_or("-")).collect::<Vec<_>>()
        };
        assert_eq!(
            classes("cs", &["1", "-2", "22", "1,5", "1 000", "3-1"]),
            ["one", "few", "other", "many", "other", "-"]
        );
        assert_eq!(
            classes("ru", &["21", "1.001", "0,001", "1 000,001", "11"]),
            ["one", "one", "other", "other", "many"]
        );
        assert_eq!(classes("en", &["1", "1.0", &"1".repeat(400), "one"]), ["one", "other", "other", "-"]);
    }
}
