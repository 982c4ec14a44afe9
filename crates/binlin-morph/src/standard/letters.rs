use unicode_normalization::UnicodeNormalization;

fn is_vowel(letter: char) -> bool {
    letter != 'й' && std::iter::once(letter).nfd().next().is_some_and(|base| "aeiouæøœаеиоуыэюя".contains(base))
}

/// Whether the letters begin as the pattern does. In it, `V` is a vowel letter, `C` any other letter,
/// `^` allows only consonants from there on, and `$` allows nothing more.
pub(super) fn fit(mut pattern: impl Iterator<Item = char>, mut letters: impl Iterator<Item = char>) -> bool {
    pattern.all(|wanted| match wanted {
        '^' => letters.all(|letter| !is_vowel(letter)),
        '$' => letters.next().is_none(),
        'V' | 'C' => letters.next().is_some_and(|letter| letter.is_alphabetic() && is_vowel(letter) == (wanted == 'V')),
        _ => letters.next() == Some(wanted),
    })
}
