//! Reads off a treebank what its deep trees have lost.

use binlin_core::conventions::{self, AGREEMENT, is_nonstandard};
use binlin_core::{Features, Tree, Upos};

use crate::labels::{
    AGREEING, ARTICLE, AUXILIARIES, CLOSING_MARKS, FEATURES, Item, Label, MARKERS, OPENING_MARKS, PRONOUNS, RELATION,
    SLOTS, own_features,
};

/// The features of an added word that the completer could not find by agreement.
fn unforeseeable(tree: &Tree, index: usize) -> String {
    let word = tree.word(index);
    let clause = conventions::clause(tree, index);
    let has_own_person = word.upos == Upos::Pron
        || (word.features.get("VerbForm") == Some("Fin")
            && word.relation.universal() != "conj"
            && tree.child(clause, "nsubj").is_none());
    let is_needed = |&(name, _): &(&str, &str)| (has_own_person || !AGREEMENT.contains(&name)) && !is_nonstandard(name);
    word.features.iter().filter(is_needed).collect::<Features>().as_str().to_owned()
}

/// The right answers for each word of a deep tree. `sources` has their indices in `shallow`, which is in sentence order.
pub(super) fn answers(shallow: &Tree, deep: &Tree, sources: &[Option<usize>]) -> Vec<[Label; SLOTS]> {
    let mut places = vec![None; shallow.len()];
    let mut all = vec![<[Label; SLOTS]>::default(); deep.len()];
    for (place, index) in sources.iter().enumerate().filter_map(|(place, index)| Some((place, (*index)?))) {
        places[index] = Some(place);
        let known: Features = own_features(deep.word(place)).collect();
        let lost = || {
            shallow.word(index).features.iter().filter(|(name, _)| known.get(name).is_none() && !is_nonstandard(name))
        };
        for (slot, agrees) in [(FEATURES, false), (AGREEING, true)] {
            let lost = lost().filter(|(name, _)| AGREEMENT.contains(name) == agrees).collect::<Features>();
            let item = Item { features: lost.as_str().to_owned(), ..Item::default() };
            all[place][slot].extend((item != Item::default()).then_some(item));
        }
        all[place][RELATION].push(Item { relation: shallow.word(index).relation.to_string(), ..Item::default() });
    }
    for (index, word) in shallow.words().iter().enumerate().filter(|&(index, _)| places[index].is_none()) {
        let Some((head, place)) = word.head.and_then(|head| Some((head, places[head]?))) else { continue };
        let slot = match word.relation.universal() {
            "case" | "mark" | "fixed" => MARKERS,
            "det" => ARTICLE,
            "aux" | "cop" => AUXILIARIES,
            "punct" if index < head => OPENING_MARKS,
            "punct" => CLOSING_MARKS,
            _ => PRONOUNS,
        };
        let features = if slot == MARKERS { String::new() } else { unforeseeable(shallow, index) };
        all[place][slot].push(Item {
            lemma: word.lemma.clone(),
            upos: word.upos.to_string(),
            relation: word.relation.to_string(),
            features,
        });
    }
    all
}
