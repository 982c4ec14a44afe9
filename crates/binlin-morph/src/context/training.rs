//! Learns the choice of form twice: as the treebank's writers made it, and as an editor would.
//!
//! An editor keeps a variant only if its context all but dictates it, as with *an*. One that is the
//! writer's whim or slip, as with *n't*, cannot be predicted, and so gives way to the standard form.

use binlin_core::{GoldSentence, Lexicon, Sound, Tree, casing};
use binlin_grammar::engine::Sounds;
use binlin_maxent::{Choice, Model};
use rustc_hash::FxHashMap;

use super::{Chooser, Onset, Place, allomorphs, candidate, context, key};
use crate::paradigms::Paradigms;

/// The F-score, on held-out sentences, that makes a variant predictable.
const PREDICTABLE: f32 = 0.8;
/// The same for a form that leans on the word before, if a free-standing one exists.
const PREDICTABLE_CLITIC: f32 = 0.95;

/// A word of the treebank that had several forms to choose from.
struct Occasion {
    example: (Choice, usize),
    /// The key of each candidate.
    variants: Vec<u64>,
    touches_previous: bool,
    next_sound: Option<Sound>,
    /// The commonest candidate that differs from the answer at most in the shape of its apostrophe.
    usual_spelling: usize,
    /// The variant of the next word, if that touches this one and had a choice too.
    clitic: Option<u64>,
}

impl Occasion {
    fn answer(&self) -> u64 {
        self.variants[self.example.1]
    }
}

#[derive(Clone, Copy, Default)]
struct Record {
    occurred: f32,
    predicted: f32,
    right: f32,
    touching: f32,
}

impl Record {
    fn f_score(self) -> f32 {
        2.0 * self.right / (self.occurred + self.predicted + 0.5)
    }

    fn is_clitic(self) -> bool {
        2.0 * self.touching > self.occurred
    }
}

impl Chooser {
    /// Also marks the variants that the edited style may use.
    pub fn train(treebank: &[GoldSentence], sounds: &Sounds, paradigms: &mut Paradigms) -> Self {
        allomorphs::share(treebank, sounds, paradigms);
        let all = |view: fn(&Tree) -> Tree| -> Vec<_> {
            treebank.iter().flat_map(|gold| occasions(gold, &view(gold.tree()), sounds, paradigms)).collect()
        };
        // XPOS may give the form away, but an application's input has none.
        let (tagged, mut occasions) = (all(Tree::clone), all(without_xpos));
        let corpus = Model::train(tagged.iter().chain(&occasions).map(|occasion| &occasion.example));

        occasions.iter_mut().for_each(|occasion| occasion.example.1 = occasion.usual_spelling);
        // The host of a dropped clitic goes with it: without "n't" there is no "ca".
        let allowed = mark_edited(paradigms, &cross_validate(&occasions));
        occasions.retain(|occasion| occasion.clitic.is_none_or(|clitic| allowed[&clitic]));
        let mut records = cross_validate(&occasions);
        records.iter_mut().filter(|(key, _)| !allowed[*key]).for_each(|(_, record)| record.right = 0.0);
        let allowed = mark_edited(paradigms, &records);

        let needs_vowel = sound_requirements(&occasions);
        let edited_examples = occasions.into_iter().filter(|occasion| allowed[&occasion.answer()]).map(|occasion| {
            let Occasion { example: (mut choice, answer), variants, .. } = occasion;
            let mut keep = variants.iter().map(|key| allowed[key]);
            choice.candidates.retain(|_| keep.next() == Some(true));
            (choice, variants[..answer].iter().filter(|&key| allowed[key]).count())
        });
        Self { corpus, needs_vowel, edited: Model::train(&edited_examples.collect::<Vec<_>>()) }
    }
}

pub(crate) fn without_xpos(tree: &Tree) -> Tree {
    let mut words = tree.words().to_vec();
    words.iter_mut().for_each(|word| word.xpos = None);
    Tree::new(words).unwrap_or_else(|_| tree.clone())
}

fn occasions(gold: &GoldSentence, tree: &Tree, sounds: &Sounds, paradigms: &Paradigms) -> Vec<Occasion> {
    let lemmas: Vec<_> = tree.words().iter().map(|word| casing::fold(&word.lemma).into_owned()).collect();
    let variants = |index: usize| {
        paradigms.attested(&lemmas[index], &tree.word(index).upos, &tree.word(index).features).unwrap_or(&[])
    };
    let commonest = |index: usize| variants(index).first().map_or("", |variant| variant.form(&lemmas[index]));
    let mut touches_previous = vec![true; tree.len()];
    touches_previous[0] = false;
    for pair in gold.tokens().windows(2) {
        let follows_word = pair[0].form.ends_with(char::is_alphanumeric);
        touches_previous[pair[1].words.start] = !pair[0].space_after && follows_word;
    }

    let mut forms: Vec<&str> = (0..tree.len()).map(commonest).collect();
    let (mut occasions, mut clitic) = (Vec::new(), None);
    for index in (0..tree.len()).rev() {
        let (lemma, variants) = (lemmas[index].as_str(), variants(index));
        let form = casing::fold(&gold.forms()[index]);
        let answer = variants.iter().position(|variant| variant.form(lemma) == form).filter(|_| variants.len() > 1);
        if let Some(answer) = answer {
            let place = Place { tree, forms: &forms, index, lemma };
            let onset = Onset::after(&place, sounds, &Lexicon::new());
            let (context, next_sound) = (context(&place, &onset), onset.sound);
            let straight = |form: &str| form.replace('’', "'");
            let usual_spelling =
                variants.iter().position(|variant| straight(variant.form(lemma)) == straight(&form)).unwrap_or(answer);
            let candidates = variants.iter().map(|variant| candidate(lemma, variant)).collect();
            let variants = variants.iter().map(|variant| key(lemma, variant)).collect();
            occasions.push(Occasion {
                example: (Choice { context, candidates }, answer),
                variants,
                touches_previous: touches_previous[index],
                next_sound,
                usual_spelling,
                clitic,
            });
        }
        clitic = answer.filter(|_| touches_previous[index]).map(|answer| key(lemma, &variants[answer]));
        forms[index] = &gold.forms()[index];
    }
    occasions
}

/// The variants that keep to one sound, where a rival keeps to the other.
fn sound_requirements(occasions: &[Occasion]) -> FxHashMap<u64, bool> {
    let mut counts = FxHashMap::<u64, [usize; 2]>::default();
    for occasion in occasions.iter().filter(|occasion| occasion.next_sound.is_some()) {
        counts.entry(occasion.answer()).or_default()[usize::from(occasion.next_sound == Some(Sound::Vowel))] += 1;
    }
    let requirement = |key: &u64| {
        let [consonants, vowels] = *counts.get(key)?;
        (consonants.max(vowels) >= 10 + 15 * consonants.min(vowels)).then_some((*key, vowels > consonants))
    };
    let requirements =
        occasions.iter().map(|occasion| occasion.variants.iter().filter_map(requirement).collect::<Vec<_>>());
    requirements.filter(|rivals| rivals.iter().any(|rival| rival.1 != rivals[0].1)).flatten().collect()
}

/// Predicts each half of the occasions from the other.
fn cross_validate(occasions: &[Occasion]) -> FxHashMap<u64, Record> {
    let mut records = FxHashMap::<u64, Record>::default();
    let (first, second) = occasions.split_at(occasions.len() / 2);
    for (known, held_out) in [(first, second), (second, first)] {
        let model = Model::train(known.iter().map(|occasion| &occasion.example));
        for occasion in held_out {
            let predicted = occasion.variants[model.choose(&occasion.example.0)];
            records.entry(predicted).or_default().predicted += 1.0;
            let record = records.entry(occasion.answer()).or_default();
            record.occurred += 1.0;
            record.right += f32::from(predicted == occasion.answer());
            record.touching += f32::from(occasion.touches_previous);
        }
    }
    records
}

/// Allows each cell's standard form and its predictable variants. Returns the verdict on each.
fn mark_edited(paradigms: &mut Paradigms, records: &FxHashMap<u64, Record>) -> FxHashMap<u64, bool> {
    let mut allowed = FxHashMap::default();
    paradigms.for_each_cell_mut(|lemma, variants| {
        let records: Vec<_> =
            variants.iter().map(|variant| records.get(&key(lemma, variant)).copied().unwrap_or_default()).collect();
        let total: f32 = records.iter().map(|record| record.occurred).sum();
        let free = records.iter().position(|record| !record.is_clitic() && 10.0 * record.occurred >= total);
        // Of forms that are equally common, the lemma itself is the least likely to be a slip.
        let tied_lemma =
            variants.iter().position(|variant| variant.form(lemma) == lemma && variant.count == variants[0].count);
        let standard = tied_lemma.or(free).unwrap_or(0);
        for (index, (variant, record)) in variants.iter_mut().zip(records).enumerate() {
            let needed = if record.is_clitic() && free.is_some() { PREDICTABLE_CLITIC } else { PREDICTABLE };
            variant.edited = index == standard || record.f_score() >= needed;
            allowed.insert(key(lemma, variant), variant.edited);
        }
    });
    allowed
}
