//! What must be predicted for each word of a deep tree, and how a shallow tree is built from that.

use binlin_core::stage::{DUMMY, Expansion};
use binlin_core::{Features, Side, Tree, TreeError, Upos, Word};
use binlin_store::stored_fields;

/// The decisions for one word, in the order in which they are made.
pub(crate) const SLOTS: usize = 9;
pub(crate) const AUXILIARIES: usize = 0;
pub(crate) const FEATURES: usize = 1;
pub(crate) const RELATION: usize = 2;
/// Expletives and relative pronouns.
pub(crate) const PRONOUNS: usize = 3;
/// The features in which it follows another word. They would split the labels of the other features.
pub(crate) const AGREEING: usize = 4;
/// Prepositions and conjunctions.
pub(crate) const MARKERS: usize = 5;
pub(crate) const ARTICLE: usize = 6;
pub(crate) const OPENING_MARKS: usize = 7;
pub(crate) const CLOSING_MARKS: usize = 8;
const ADDING: [usize; 6] = [AUXILIARIES, PRONOUNS, MARKERS, ARTICLE, OPENING_MARKS, CLOSING_MARKS];

/// What the logit of a slot's empty label is lowered by. Several labels share the weight of adding something, so the
/// likeliest alone would make the text too short.
pub(crate) fn reluctance(slot: usize) -> f32 {
    match slot {
        RELATION => 100.0,
        _ if ADDING.contains(&slot) => 1.0,
        _ => 0.0,
    }
}

/// A word to add or, in a slot that adds none, what the word itself gets.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Item {
    pub lemma: String,
    pub upos: String,
    pub relation: String,
    pub features: String,
}

stored_fields!(Item { lemma, upos, relation, features });

/// One answer for one slot. Words are in sentence order.
pub(crate) type Label = Vec<Item>;

/// Whether a deep word's feature is also one of the shallow word, rather than a trace of the words that were dropped.
fn is_own(word: &Word, name: &str, value: &str) -> bool {
    match name {
        "ClauseType" | "Tense" | "Mood" | "Aspect" | "Voice" => false,
        "Definite" | "Person" => matches!(word.upos, Upos::Det | Upos::Pron),
        _ => value != "-",
    }
}

pub(crate) fn own_features(word: &Word) -> impl Iterator<Item = (&str, &str)> {
    word.features.iter().filter(|(name, value)| is_own(word, name, value))
}

fn added_word(item: &Item, head: usize, slot: usize, order: i32) -> Word {
    let mut word = Word::new(&item.lemma, item.upos.as_str()).attached(head, item.relation.as_str());
    word.features = Features::from_column(if item.features.is_empty() { "_" } else { &item.features });
    (word.placement.order, word.placement.group) = (Some(order), slot as u32);
    word.placement.side = match slot {
        OPENING_MARKS => Some(Side::Before),
        CLOSING_MARKS => Some(Side::After),
        _ => (item.relation == "fixed").then_some(Side::After),
    };
    word
}

fn is_dummy(deep: &Tree, index: usize) -> bool {
    let word = deep.word(index);
    word.lemma == DUMMY && word.upos == Upos::Pron && word.head.is_some() && deep.children(index).is_empty()
}

/// The shallow tree for these answers, of which there are some for each word.
pub(crate) fn expanded(deep: &Tree, labels: &[[&Label; SLOTS]]) -> Result<Expansion, TreeError> {
    let kept: Vec<_> = (0..deep.len()).filter(|&index| !is_dummy(deep, index)).collect();
    let (mut words, mut added) = (Vec::new(), Vec::new());
    for (place, &index) in kept.iter().enumerate() {
        let (mut word, labels) = (deep.word(index).clone(), labels[index]);
        let predicted = [FEATURES, AGREEING]
            .map(|slot| Features::from_column(labels[slot].first().map_or("_", |item| &item.features)));
        word.features = predicted.iter().flat_map(Features::iter).chain(own_features(deep.word(index))).collect();
        word.head = word.head.map(|head| kept.partition_point(|&other| other < head));
        word.relation = match (word.head, labels[RELATION].first()) {
            (None, _) => "root",
            (_, Some(item)) if item.relation != "root" => &item.relation,
            _ => "dep",
        }
        .into();
        words.push(word);
        for slot in ADDING {
            added.extend(labels[slot].iter().zip(0..).map(|(item, order)| added_word(item, place, slot, order)));
        }
    }
    let sources = kept.into_iter().map(Some).chain(added.iter().map(|_| None)).collect();
    words.append(&mut added);
    Ok(Expansion::new(Tree::new(words)?, sources))
}
