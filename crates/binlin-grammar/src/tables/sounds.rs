//! `sounds.tsv`: how words begin when they are spoken.

use std::collections::BTreeMap;

use binlin_core::{Sound, casing};
use unicode_normalization::UnicodeNormalization;

use super::{for_each_row, wrong_columns};
use crate::Error;
use crate::folder::File;
use crate::settings::Settings;

const MAX_PREFIX: usize = 10;

/// Each pattern, with whether it begins with a vowel.
#[derive(Debug, Default)]
pub struct Sounds {
    prefixes: BTreeMap<String, bool>,
    letters: BTreeMap<String, bool>,
    numbers: BTreeMap<String, bool>,
    semivowels: String,
}

impl Sounds {
    /// A later entry overrides an earlier one.
    pub(crate) fn read<'a>(files: impl Iterator<Item = &'a File>, settings: &Settings) -> Result<Self, Error> {
        let mut sounds = Self { semivowels: settings.semivowels.clone(), ..Self::default() };
        for file in files {
            for_each_row(Some(file), |_, columns| {
                let [kind, pattern, sound] = columns else {
                    return Err(wrong_columns("a kind, a spelling and a sound", columns));
                };
                let patterns = match *kind {
                    "prefix" if pattern.chars().count() > MAX_PREFIX => {
                        return Err(format!("a prefix has at most {MAX_PREFIX} letters; shorten it"));
                    }
                    "prefix" => &mut sounds.prefixes,
                    "letter" => &mut sounds.letters,
                    "number" => &mut sounds.numbers,
                    _ => return Err(format!("unknown kind `{kind}`; use prefix, letter or number")),
                };
                let sound = sound.parse::<Sound>().map_err(|error| error.to_string())?;
                patterns.insert(casing::fold(pattern).into_owned(), sound == Sound::Vowel);
                Ok(())
            })?;
        }
        Ok(sounds)
    }

    /// The sound that the word's first letter usually has.
    pub fn of_first_letter(&self, word: &str) -> Sound {
        let letter: String = casing::fold(casing::prefix(word, 1)).nfd().take(1).collect();
        sound(self.prefixes.get(&letter))
    }

    pub fn of(&self, word: &str) -> Sound {
        let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
        let run = |belongs: fn(char) -> bool| word.split(|c| !belongs(c)).next().unwrap_or("");
        let (digits, letters) = (run(char::is_numeric), run(char::is_alphabetic));
        if !digits.is_empty() {
            return sound(self.numbers.iter().find(|(pattern, _)| fits(pattern, digits)).map(|(_, vowel)| vowel));
        }
        let folded = casing::fold(letters) + "$";
        let spelled = self.letters.get(casing::prefix(&folded, 1)).filter(|_| self.is_spelled_out(letters));
        let listed = || (2..=MAX_PREFIX).rev().find_map(|length| self.prefixes.get(casing::prefix(&folded, length)));
        spelled.or_else(listed).map_or_else(|| self.of_first_letter(word), |vowel| sound(Some(vowel)))
    }

    /// Whether letters are read one by one: MRI and mp3, but not NASA.
    fn is_spelled_out(&self, letters: &str) -> bool {
        let is_vowel = |letter: char| {
            self.semivowels.contains(letter) || self.of_first_letter(letter.encode_utf8(&mut [0; 4])) == Sound::Vowel
        };
        let capitals: Vec<bool> = letters.chars().take_while(|letter| letter.is_uppercase()).map(is_vowel).collect();
        let is_pronounceable = match capitals[..] {
            [false, true, _, _, ..] => true,
            [_, _, _, _, _, ..] => !capitals.windows(3).any(|run| run == [false; 3]),
            _ => false,
        };
        letters.chars().count() == 1 || !letters.chars().any(is_vowel) || (capitals.len() >= 2 && !is_pronounceable)
    }
}

fn sound(is_vowel: Option<&bool>) -> Sound {
    if is_vowel == Some(&true) { Sound::Vowel } else { Sound::Consonant }
}

fn fits(pattern: &str, digits: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => digits.starts_with(start),
        None => pattern.len() == digits.len() && digits.starts_with(pattern.trim_end_matches('?')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_words_begin_as_they_are_spoken() {
        let english = crate::Grammar::built_in("en");
        let sounds = english.sounds();
        let vowels = "apple hour honestly umbrella unimportant uninformed onerous MRI FBI HTML MRIs x-ray mp3 8 82 18 11,000 $8 1800s élan";
        let consonants =
            "pear house university user European one-time UX U-turn NASA SCUBA UNESCO 110 180 1,800 7 year rhythm";
        for (words, expected) in [(vowels, Sound::Vowel), (consonants, Sound::Consonant)] {
            words.split(' ').for_each(|word| assert_eq!(sounds.of(word), expected, "{word}"));
        }
    }

    #[test]
    fn another_language_goes_by_its_letters() {
        assert_eq!(crate::Grammar::built_in("fr").sounds().of("université"), Sound::Vowel);
    }
}
