//! Forms that the next word dictates: *l'* for *le*, *ve* for *v*, *buen* for *bueno*.

use binlin_core::{Sound, StableHash, Upos, casing};
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use super::letters;
use crate::context::Place;
use crate::tables;

#[derive(Debug, Clone, Default)]
pub(crate) struct Liaison {
    /// For each form and part of speech, its conditions with the form that each calls for.
    rules: FxHashMap<u64, Vec<(String, String)>>,
}

stored_fields!(Liaison { rules });

fn key(form: &str, upos: &str) -> u64 {
    StableHash::of(form).text(upos).value()
}

impl Liaison {
    pub(super) fn of_language(language: &str) -> Self {
        let mut liaison = Self::default();
        for [classes, conditions, changes] in tables::rows(language, "liaison") {
            for (from, to) in changes.split(' ').filter_map(|change| change.split_once(':')) {
                for upos in classes.split(',') {
                    liaison.rules.entry(key(from, upos)).or_default().push((conditions.to_owned(), to.to_owned()));
                }
            }
        }
        liaison
    }

    /// The form that replaces the one at `place`. `next_sound` is called only if a rule asks for it.
    pub fn adjust(&self, place: &Place, next_sound: impl Fn() -> Option<Sound>) -> Option<&str> {
        let &Place { tree, forms, index, .. } = place;
        let word = tree.word(index);
        let rules = self.rules.get(&key(&casing::fold(forms[index]), word.upos.as_str()))?;
        // A mark between two words parts them.
        let next = Some(index + 1).filter(|&next| next < tree.len() && tree.word(next).upos != Upos::Punct);
        let spelling = casing::fold(next.map_or("", |next| forms[next]));
        let holds = |condition: &str| match condition {
            "*" => true,
            _ if next.is_none() => false,
            "vowel" | "consonant" => next_sound().is_some_and(|sound| sound.as_str() == condition),
            "head" => word.head > Some(index) && matches!(word.relation.universal(), "amod" | "det" | "nummod"),
            tag if Upos::NAMES.contains(&tag) => next.is_some_and(|next| tree.word(next).upos.as_str() == tag),
            beginning => letters::fit(beginning.chars(), spelling.chars()),
        };
        let all_hold = |conditions: &str| conditions.split('&').all(holds);
        rules.iter().find(|(conditions, _)| conditions.split(' ').any(all_hold)).map(|(_, form)| form.as_str())
    }
}
