//! The conditions in language tables, such as `upos=NOUN head.aux.lemma!=ei`.
//!
//! A condition is a path, then `=` or `!=`, and the values that will do, with commas between. The path
//! has any steps (`head`, `clause`, or a dependent's universal relation) and ends in `upos`, `lemma`,
//! `deprel` or a feature's name. A value that begins with `*` fits whatever ends as it does.

use crate::short_text::cut;
use crate::{Tree, casing};

const MAX_STEPS: usize = 4;
/// A huge family must not make each of its words look at all the others.
const MAX_DEPENDENTS: usize = 24;

/// Whether all the conditions, which have spaces between them, hold of a word.
pub fn fits(tree: &Tree, index: usize, conditions: &str) -> bool {
    conditions.split(' ').all(|condition| {
        cut(condition, b'=').is_some_and(|(path, values)| match path.strip_suffix('!') {
            Some(path) => !reaches(tree, index, path, values, MAX_STEPS),
            None => reaches(tree, index, path, values, MAX_STEPS),
        })
    })
}

fn reaches(tree: &Tree, index: usize, path: &str, values: &str, steps_left: usize) -> bool {
    let word = tree.word(index);
    let will_do = |value: &str| {
        let ends_so = |wanted: &str| wanted.strip_prefix('*').is_some_and(|ending| value.ends_with(ending));
        values.split(',').any(|wanted| wanted == value || ends_so(wanted))
    };
    let Some((step, rest)) = cut(path, b'.') else {
        return match path {
            "upos" => will_do(word.upos.as_str()),
            "lemma" => will_do(&casing::lookup_form(&word.lemma)),
            "deprel" => will_do(word.relation.as_str()) || will_do(word.relation.universal()),
            name => word.features.get(name).is_some_and(|value| value.split(',').any(will_do)),
        };
    };
    let onward = |next| steps_left > 0 && reaches(tree, next, rest, values, steps_left - 1);
    match step {
        "head" => word.head.is_some_and(onward),
        "clause" => onward(crate::conventions::clause(tree, index)),
        relation => {
            let children = tree.children(index).iter().copied().take(MAX_DEPENDENTS);
            children.filter(|&child| tree.word(child).relation.universal() == relation).any(onward)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::{noun, verb};

    #[test]
    fn a_condition_follows_its_path() {
        let tree = verb("see").past().object(noun("cat").count(22)).build().unwrap();
        let holds = |conditions| fits(&tree, tree.child(tree.root(), "obj").unwrap(), conditions);
        assert!(holds("upos=NOUN,PROPN nummod.lemma=*2 head.Tense=* head.aux.lemma!=*"));
        assert!(!holds("upos=NOUN nummod.lemma=*5") && !holds("head.obj.lemma!=cat") && !holds("upos"));
    }
}
