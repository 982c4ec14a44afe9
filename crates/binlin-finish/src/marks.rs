//! Settled spacing. Where a treebank's writers mostly agree, the edited style takes the rest to have
//! slipped; where nearly all do, the corpus style too.

use std::collections::BTreeMap;

use binlin_core::stage::Style;
use binlin_core::{GoldSentence, StableHash, Upos};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::gaps::{Gap, Sentence, gold_gaps};

const MIN_COUNT: usize = 5;
const MIN_AGREEMENT: f32 = 0.85;
const NEAR_CERTAIN: f32 = 0.97;

#[derive(Debug, Clone)]
pub(crate) struct Marks {
    /// Whether there is a space, and whether that is near certain, for each situation in which it is settled.
    spaced: FxHashMap<u64, (bool, bool)>,
}

stored_fields!(Marks { spaced });

fn between_words() -> StableHash {
    StableHash::of("words")
}

/// The situation at the gap before word `right`: a mark and a word, or two content words.
fn situation(sentence: &Sentence, right: usize) -> Option<u64> {
    let [a, b] = [right - 1, right].map(|word| &sentence.tree.word(word).upos);
    let mark =
        |side, word: usize| StableHash::of(side).text(&sentence.words[word].form).number(sentence.words[word].role);
    let is_plain = |word: usize| sentence.words[word].form.chars().all(char::is_alphanumeric);
    let situation = match (a, b) {
        (Upos::Punct, Upos::Punct) => mark("between marks", right).text(&sentence.words[right - 1].form),
        (_, Upos::Punct) => mark("before", right),
        (Upos::Punct, _) => mark("after", right - 1),
        _ if is_plain(right - 1) && is_plain(right) => between_words(),
        _ => return None,
    };
    Some(situation.value())
}

impl Marks {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let mut counts = BTreeMap::<u64, [usize; 2]>::new();
        for gold in treebank {
            let sentence = Sentence::new(gold.tree(), gold.forms());
            for (right, gap) in gold_gaps(gold).into_iter().enumerate().skip(1).filter(|(_, gap)| *gap != Gap::Fused) {
                if let Some(situation) = situation(&sentence, right) {
                    counts.entry(situation).or_default()[usize::from(gap == Gap::Space)] += 1;
                }
            }
        }
        let settled = counts.into_iter().filter(|&(_, [touching, spaced])| {
            let total = touching + spaced;
            total >= MIN_COUNT && touching.max(spaced) as f32 >= MIN_AGREEMENT * total as f32
        });
        let verdict = |(situation, [touching, spaced]): (u64, [usize; 2])| {
            let is_about_a_mark = situation != between_words().value();
            let is_near_certain = touching.max(spaced) as f32 >= NEAR_CERTAIN * (touching + spaced + 1) as f32;
            (situation, (spaced > touching, is_about_a_mark && is_near_certain))
        };
        Self { spaced: settled.map(verdict).collect() }
    }

    /// The gap before word `right`, if the treebank settles it well enough for the style.
    pub fn settled(&self, sentence: &Sentence, right: usize, style: Style) -> Option<Gap> {
        let &(spaced, is_near_certain) = self.spaced.get(&situation(sentence, right)?)?;
        (is_near_certain || style == Style::Edited).then_some(if spaced { Gap::Space } else { Gap::Nothing })
    }
}
