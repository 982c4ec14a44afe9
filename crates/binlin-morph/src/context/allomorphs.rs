//! Some treebanks give the forms that go by sound different features: French *l'* has no gender, and
//! Czech *ve* an `AdpType` of its own. Features come before order and so cannot know the next sound.
//! Such forms are therefore offered in each other's cells.

use binlin_core::{Features, GoldSentence, Sound, casing};
use binlin_grammar::engine::Sounds;
use rustc_hash::FxHashMap;

use crate::paradigms::Paradigms;

const MIN_COUNT: usize = 5;
const PHONETIC_FEATURE: &str = "AdpType";

pub(super) fn share(treebank: &[GoldSentence], sounds: &Sounds, paradigms: &mut Paradigms) {
    let mut counts = FxHashMap::<(String, String), [usize; 2]>::default();
    for gold in treebank {
        let words = gold.tree().words().iter().zip(gold.forms().windows(2));
        for (word, forms) in words.filter(|(word, _)| word.upos.is_closed_class()) {
            let key = (casing::fold(&word.lemma).into_owned(), casing::fold(&forms[0]).into_owned());
            counts.entry(key).or_default()[usize::from(sounds.of(&forms[1]) == Sound::Vowel)] += 1;
        }
    }
    let needs_vowel = |lemma: &str, form: &str| {
        let [consonants, vowels] = *counts.get(&(lemma.to_owned(), form.to_owned()))?;
        (consonants.max(vowels) >= MIN_COUNT + 9 * consonants.min(vowels)).then_some(vowels > consonants)
    };
    paradigms.share_variants(|lemma, [(own, ours), (other, theirs)]| {
        let differ_in_sound = needs_vowel(lemma, own).zip(needs_vowel(lemma, other)).is_some_and(|(a, b)| a != b);
        (differ_in_sound && (ours.includes(theirs) || theirs.includes(ours))) || differ_only_phonetically(ours, theirs)
    });
}

fn differ_only_phonetically(a: &Features, b: &Features) -> bool {
    let is_grammar = |(name, _): &(&str, &str)| *name != PHONETIC_FEATURE;
    a.iter().filter(is_grammar).eq(b.iter().filter(is_grammar))
}
