//! How the parts of a compound are joined: directly, by a linking letter or by a hyphen.

use std::collections::BTreeMap;

use binlin_core::{StableHash, Upos, Word, casing};
use binlin_maxent::{Candidate, Choice, Model};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::paradigms::Edit;

const MIN_COMPOUNDS: usize = 3;
/// How many bytes a joint can add or take away.
const MAX_SHIFT: usize = 4;

#[derive(Debug, Clone, Default)]
pub(super) struct Joints {
    /// What a part can undergo before the next one.
    edits: Vec<Edit>,
    model: Model,
    /// For the treebank's compounds that the model gets wrong, what comes before the last part.
    exceptions: FxHashMap<u64, String>,
}

stored_fields!(Joints { edits, model, exceptions });

/// Where the last part of a compound begins in its form.
pub(super) fn last_part_at(parts: &[&str], word: &Word, form: &str) -> Option<usize> {
    let (last, firsts) = parts.split_last()?;
    let (last, firsts) = (casing::fold(last), casing::fold(&firsts.concat()).into_owned());
    let shared =
        |start: usize| casing::fold(&form[start..]).chars().zip(last.chars()).take_while(|(a, b)| a == b).count();
    let starts = form.char_indices().map(|(start, _)| start).skip(1);
    let plain = starts.clone().find(|&start| casing::fold(&form[..start]) == firsts);
    let near = starts.filter(|start| start.abs_diff(firsts.len()) <= MAX_SHIFT && shared(*start) >= 2);
    let best = near.max_by_key(|&start| (shared(start), std::cmp::Reverse(start.abs_diff(firsts.len()))));
    // What follows a verb's particle may begin with a prefix of its own.
    plain.filter(|_| word.upos == Upos::Verb).or(best).or(plain)
}

fn key(parts: &[&str]) -> u64 {
    parts.iter().fold(StableHash::of(""), |hash, part| hash.text(part)).value()
}

impl Joints {
    pub fn train<'a>(words: impl Iterator<Item = (Vec<&'a str>, &'a Word, &'a str)>) -> Self {
        let mut counts = BTreeMap::<(Vec<&str>, &str), BTreeMap<String, usize>>::new();
        for (parts, word, form) in words.filter(|(parts, ..)| parts.len() > 1) {
            if let Some(cut) = last_part_at(&parts, word, form) {
                let written = casing::restore(&parts.concat(), &casing::fold(&form[..cut]));
                *counts.entry((parts, word.upos.as_str())).or_default().entry(written).or_default() += 1;
            }
        }
        let commonest = |(compound, written): (_, BTreeMap<String, usize>)| {
            Some((compound, written.into_iter().max_by_key(|&(_, count)| count)?.0))
        };
        let compounds: Vec<_> = counts.into_iter().filter_map(commonest).collect();
        let pairs = compounds.iter().filter_map(|((parts, upos), written)| match parts[..] {
            [first, last] => Some((first, last, *upos, Edit::between(first, written))),
            _ => None,
        });

        let mut edits = BTreeMap::<Edit, usize>::new();
        pairs.clone().for_each(|(.., edit)| *edits.entry(edit).or_default() += 1);
        edits.retain(|edit, count| *count >= MIN_COMPOUNDS && edit.prefix.is_empty());
        let mut joints = Self { edits: edits.into_keys().collect(), ..Self::default() };
        let examples = pairs.filter_map(|(first, last, upos, edit)| {
            let (choice, edits) = joints.choice(first, last, upos);
            Some((choice, edits.into_iter().position(|other| *other == edit)?))
        });
        joints.model = Model::train(&examples.collect::<Vec<_>>());

        let wrong = compounds.iter().filter(|((parts, upos), written)| joints.join(parts, &(*upos).into()) != *written);
        joints.exceptions = wrong.map(|((parts, _), written)| (key(parts), written.clone())).collect();
        joints
    }

    /// These features are part of the model format.
    fn choice(&self, first: &str, next: &str, upos: &str) -> (Choice, Vec<&Edit>) {
        let (folded, following) = (casing::fold(first), casing::fold(next));
        let (left, right) = (casing::suffix(&folded, 1), casing::prefix(&following, 1));
        let mut context = vec![
            StableHash::of("bias"),
            StableHash::of("upos").text(upos),
            StableHash::of("first").text(&folded),
            StableHash::of("first with tag").text(&folded).text(upos),
            StableHash::of("next").text(&following),
            StableHash::of("shape").text(casing::shape(first)),
            StableHash::of("shapes").text(casing::shape(first)).text(casing::shape(next)),
            StableHash::of("letters").text(left).text(right),
            StableHash::of("same letter").number(u64::from(left == right)),
        ];
        context.extend((1..=4).map(|letters| StableHash::of("ending").text(casing::suffix(&folded, letters))));
        let edits: Vec<_> = self.edits.iter().filter(|edit| first.ends_with(&edit.strip)).collect();
        let candidate = |edit: &&Edit| Candidate::labelled(StableHash::of(&edit.strip).text(&edit.append).value());
        (Choice { context, candidates: edits.iter().map(candidate).collect() }, edits)
    }

    /// All parts but the last, as they are written before it.
    pub fn join(&self, parts: &[&str], upos: &Upos) -> String {
        let joined = |pair: &[&str]| {
            let (choice, edits) = self.choice(pair[0], pair[1], upos.as_str());
            edits.get(self.model.choose(&choice)).and_then(|edit| edit.apply(pair[0])).unwrap_or(pair[0].to_owned())
        };
        self.exceptions.get(&key(parts)).cloned().unwrap_or_else(|| parts.windows(2).map(joined).collect())
    }
}
