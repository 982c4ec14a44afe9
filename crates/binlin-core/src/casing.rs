//! Letter case, for stages that work on lower-cased words.

use std::borrow::Cow;

use crate::conventions::is_markup;

/// The text in lower case, letter for letter, so that it keeps its number of characters.
pub fn fold(text: &str) -> Cow<'_, str> {
    let has_capital = |text: &str| {
        if text.is_ascii() {
            text.bytes().any(|byte| byte.is_ascii_uppercase())
        } else {
            text.chars().any(char::is_uppercase)
        }
    };
    if has_capital(text) { text.chars().map(fold_letter).collect() } else { Cow::Borrowed(text) }
}

/// A lemma as models look it up: in lower case, and without what a treebank may write in it but an
/// application would not: the vowel marks of Arabic and Hebrew, and the marks between parts of a compound.
#[inline]
pub fn lookup_form(lemma: &str) -> Cow<'_, str> {
    if lemma.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Cow::Borrowed(lemma);
    }
    if lemma.contains(is_markup) && lemma.contains(char::is_alphabetic) {
        return lemma.chars().filter(|&letter| !is_markup(letter)).map(fold_letter).collect();
    }
    fold(lemma)
}

fn fold_letter(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// Gives a lower-case form the casing of its lemma, as far as the two run together:
/// `McDonalds`, `MRIs`, `Properties`. A form of another stem stays lower case: `I`, `me`.
pub fn restore(lemma: &str, form: &str) -> String {
    let mut stem = lemma.chars();
    let mut together = true;
    let restored = form.chars().map(|letter| {
        let original = stem.next().filter(|&original| together && fold_letter(original) == letter);
        together = original.is_some();
        original.unwrap_or(letter)
    });
    restored.collect()
}

/// A coarse class of a word's spelling, such as `Xx` for a capitalised word or `0` for a number.
pub fn shape(text: &str) -> &'static str {
    let any = |test: fn(char) -> bool| text.chars().any(test);
    match (any(char::is_alphabetic), any(char::is_numeric)) {
        (false, false) => ".",
        (false, true) => "0",
        (true, true) => "x0",
        _ if !any(char::is_uppercase) => "x",
        _ if !any(char::is_lowercase) => "XX",
        _ if text.starts_with(char::is_uppercase) => "Xx",
        _ => "xX",
    }
}

/// The first `letters` characters, or the whole text if it is shorter.
pub fn prefix(text: &str, letters: usize) -> &str {
    text.char_indices().nth(letters).map_or(text, |(end, _)| &text[..end])
}

/// The last `letters` characters, or the whole text if it is shorter.
pub fn suffix(text: &str, letters: usize) -> &str {
    let start = text.char_indices().rev().take(letters).last();
    start.map_or("", |(start, _)| &text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_keeps_the_casing_of_its_stem() {
        let cases = [
            ("McDonald", "mcdonalds", "McDonalds"),
            ("MRI", "mris", "MRIs"),
            ("Property", "properties", "Properties"),
            ("I", "me", "me"),
        ];
        for (lemma, form, expected) in cases {
            assert_eq!(restore(lemma, form), expected);
        }
    }

    #[test]
    fn affixes_count_characters() {
        assert_eq!((prefix("élan", 2), suffix("café", 2), suffix("a", 3), suffix("a", 0)), ("él", "fé", "a", ""));
    }
}
