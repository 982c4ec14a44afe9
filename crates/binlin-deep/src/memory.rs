//! Log-linear classifiers beside the network. They remember which preposition a word has taken, however seldom it
//! was seen, where the network generalises too soon.

use binlin_core::{StableHash, Tree, casing};
use binlin_maxent::{Candidate, Choice};

use crate::labels::RELATION;

/// They choose among this many of a slot's commonest labels.
pub(crate) const MAX_CANDIDATES: usize = 28;

/// The decision for one word's next slot. `chosen` has, for each earlier slot, the label of each word of the tree.
pub(crate) fn choice(tree: &Tree, index: usize, symbols: &[StableHash], chosen: &[&[u32]], labels: usize) -> Choice {
    let (word, lemma) = (tree.word(index), |index: usize| casing::lookup_form(&tree.word(index).lemma));
    let mut context = symbols.to_vec();
    for (slot, labels) in (0..).zip(chosen) {
        context.push(StableHash::of("own").number(slot).number(labels[index].into()));
        context.extend(word.head.map(|head| StableHash::of("head's").number(slot).number(labels[head].into())));
    }
    let role = StableHash::of("as").number(chosen.get(RELATION).map_or(0, |labels| labels[index].into()));
    let definite = word.features.get("Definite").unwrap_or("");
    context.extend([
        role.text(&lemma(index)),
        role.text(&lemma(index)).text(definite),
        role.text(word.upos.as_str()).text(definite),
    ]);
    if let Some(head) = word.head {
        let (governor, has_object) = (role.text("of").text(&lemma(head)), tree.child(head, "a2").is_some());
        context.extend([governor, governor.text(word.upos.as_str()), governor.number(has_object.into())]);
        context.push(StableHash::of("head's ending").text(casing::suffix(&lemma(head), 3)).number(role.value()));
    }
    context.extend(tree.children(index).iter().take(8).map(|&child| StableHash::of("with").text(&lemma(child))));
    Choice { context, candidates: (0..labels.min(MAX_CANDIDATES) as u64).map(Candidate::labelled).collect() }
}

fn normalise(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let total = highest + logits.iter().map(|logit| (logit - highest).exp()).sum::<f32>().ln();
    logits.iter_mut().for_each(|logit| *logit -= total);
}

/// Averages a classifier's scores with the network's logits, of which they cover the first.
pub(crate) fn blend(logits: &mut [f32], mut scores: Vec<f32>) {
    normalise(logits);
    normalise(&mut scores);
    logits.iter_mut().zip(scores).for_each(|(logit, score)| *logit = logit.midpoint(score));
}
