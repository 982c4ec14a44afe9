//! Chooses among a lemma's attested forms by its neighbours: *a* or *an*, *le* or *l'*, *is* or *'s*.

mod allomorphs;

mod surroundings;
mod training;

use std::borrow::Cow;
use std::collections::BTreeMap;

use binlin_core::stage::Style;
use binlin_core::{Lexicon, Sound, StableHash, Tree, casing};
use binlin_grammar::engine::{Sounds, is_value};
use binlin_maxent::{Candidate, Choice, Model};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error};
use rustc_hash::FxHashMap;

#[cfg(feature = "train")]
pub(crate) use self::surroundings::SURROUNDINGS;
use self::surroundings::surroundings;
pub(crate) use self::surroundings::with_surroundings;
#[cfg(feature = "train")]
pub(crate) use self::training::without_xpos;
use crate::paradigms::{Edit, Variant};

/// The next sound may lie behind a quotation mark or a currency sign.
const MAX_SILENT_WORDS: usize = 3;

#[derive(Debug, Clone)]
pub(crate) struct Chooser {
    corpus: Model,
    edited: Model,
    /// The variants that the edited style uses only before a vowel (`true`) or only before a consonant.
    needs_vowel: FxHashMap<u64, bool>,
}

impl Encode for Chooser {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.corpus).put(&self.edited).put(&self.needs_vowel);
    }
}

impl Decode for Chooser {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        // The three tables of initial sounds, which the grammar now has.
        (0..3).try_for_each(|_| decoder.get_in_format_1::<BTreeMap<String, bool>>().map(drop))?;
        Ok(Self { corpus: decoder.get()?, edited: decoder.get()?, needs_vowel: decoder.get()? })
    }
}

/// A word in its sentence. The forms after it are final; those before it are their commonest.
pub(crate) struct Place<'a> {
    pub tree: &'a Tree,
    pub forms: &'a [&'a str],
    pub index: usize,
    /// The word's stem, in lower case.
    pub lemma: &'a str,
}

impl Chooser {
    /// The best of the variants that the style allows, of which there is at least one.
    pub fn choose<'a>(
        &self,
        place: &Place,
        variants: &'a [Variant],
        style: Style,
        sounds: &Sounds,
        lexicon: &Lexicon,
    ) -> &'a Variant {
        let is_edited = style == Style::Edited;
        let onset = Onset::after(place, sounds, lexicon);
        let suits_sound = |variant| {
            let needs_vowel = self.needs_vowel.get(&key(place.lemma, variant));
            needs_vowel.zip(onset.sound).is_none_or(|(&vowel, sound)| vowel == (sound == Sound::Vowel))
        };
        let allowed: Vec<_> =
            variants.iter().filter(|variant| !is_edited || (variant.edited && suits_sound(variant))).collect();
        if allowed.len() < 2 {
            return allowed.first().copied().unwrap_or(&variants[0]);
        }
        let candidates = allowed.iter().map(|variant| candidate(place.lemma, variant)).collect();
        let choice = Choice { context: context(place, &onset), candidates };
        allowed[if is_edited { &self.edited } else { &self.corpus }.choose(&choice)]
    }
}

/// How the next spoken word begins.
struct Onset<'a> {
    sound: Option<Sound>,
    spelling: Cow<'a, str>,
}

impl<'a> Onset<'a> {
    fn after(&Place { tree, forms, index, .. }: &Place<'a>, sounds: &Sounds, lexicon: &Lexicon) -> Self {
        let mut following = (index + 1..tree.len()).take(MAX_SILENT_WORDS);
        let Some(next) = following.find(|&other| forms[other].chars().any(char::is_alphanumeric)) else {
            return Self { sound: None, spelling: "".into() };
        };
        // A value's form may be a stand-in, which sounds otherwise.
        let word = tree.word(next);
        let sound =
            lexicon.sound(word).unwrap_or_else(|| sounds.of(if is_value(word) { &word.lemma } else { forms[next] }));
        // Letters that belie the sound would outvote it, so letters that agree stand in for them.
        let spelling = match sound {
            _ if sound == sounds.of_first_letter(forms[next]) => casing::fold(forms[next]),
            Sound::Vowel => "a".into(),
            _ => "t".into(),
        };
        Self { sound: Some(sound), spelling }
    }
}

fn key(lemma: &str, variant: &Variant) -> u64 {
    StableHash::of(lemma).text(variant.form(lemma)).number(variant.origin as u64).value()
}

fn candidate(lemma: &str, variant: &Variant) -> Candidate {
    let Edit { prefix, strip, append } = Edit::between(lemma, variant.form(lemma));
    Candidate {
        label: StableHash::of(lemma).text(variant.form(lemma)).value(),
        class: Some(StableHash::of(&prefix).text(&strip).text(&append).value()),
        prior: (variant.count as f32).ln(),
    }
}

/// These features are part of the model format.
fn context(&Place { tree, forms, index, .. }: &Place, Onset { sound, spelling }: &Onset) -> Vec<StableHash> {
    let word = tree.word(index);
    let (previous, next) = (index.checked_sub(1), Some(index + 1).filter(|&next| next < tree.len()));
    let form = |other: Option<usize>| casing::fold(other.map_or("", |other| forms[other]));
    let tag = |other: Option<usize>| other.map_or("", |other| tree.word(other).upos.as_str());
    let features = |other: Option<usize>| other.map_or("", |other| tree.word(other).features.as_str());

    let onset = StableHash::of("sound").text(sound.map_or("", Sound::as_str));
    let (before, head) = (form(previous), word.head);
    let determiner = tree.child(head.unwrap_or(index), "det");
    let mut context = vec![
        StableHash::of("bias"),
        onset,
        onset.text(word.upos.as_str()),
        onset.text(word.relation.as_str()),
        StableHash::of("next letter").text(casing::prefix(spelling, 1)),
        StableHash::of("next letters").text(casing::prefix(spelling, 2)),
        StableHash::of("next").text(spelling),
        StableHash::of("next three letters").text(casing::prefix(spelling, 3)),
        StableHash::of("next tag").text(tag(next)).text(word.relation.as_str()),
        StableHash::of("previous").text(&before),
        StableHash::of("previous letter").text(casing::suffix(&before, 1)),
        StableHash::of("previous letter and features").text(casing::suffix(&before, 1)).text(features(previous)),
        StableHash::of("previous tag").text(tag(previous)).text(word.relation.as_str()),
        StableHash::of("previous and next tag").text(&before).text(tag(next)),
        StableHash::of("two before").text(&before).text(&form(index.checked_sub(2))),
        StableHash::of("relation").text(word.relation.as_str()).number(u64::from(head > Some(index))),
        StableHash::of("head").text(&form(head)),
        StableHash::of("head features").text(features(head)).text(word.relation.as_str()),
        StableHash::of("determiner").text(&form(determiner)).text(features(head)),
        StableHash::of("subject").text(&form(tree.child(index, "nsubj").or_else(|| tree.child(head?, "nsubj")))),
        StableHash::of("last").text(&form(Some(tree.len() - 1))),
    ];
    if !word.upos.is_closed_class() {
        context.extend(surroundings(tree, index).into_iter().map(|(name, value)| StableHash::of(&name).text(value)));
    }
    context.extend(word.xpos.iter().map(|xpos| StableHash::of("xpos").text(xpos)));
    context
}
