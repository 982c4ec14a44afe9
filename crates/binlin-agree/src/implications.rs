//! Government that a small treebank shows too seldom to teach, from the language's table.

use binlin_core::{Features, Tree, casing};
use binlin_store::stored_fields;

use crate::controller::{clause, dependents};

#[derive(Debug, Clone, Default)]
pub(crate) struct Implications {
    /// Conditions, and the features that they call for, as the table writes them.
    rules: Vec<(String, String)>,
}

stored_fields!(Implications { rules });

impl Implications {
    #[cfg(feature = "train")]
    pub fn of_language(language: &str) -> Self {
        let rule = |[conditions, features]: [&str; 2]| (conditions.to_owned(), features.to_owned());
        Self { rules: crate::tables::rows(language, "implies").map(rule).collect() }
    }

    /// Adds to one word the features that it lacks, of each rule that fits.
    pub fn apply(&self, tree: &mut Tree, index: usize) {
        for (conditions, features) in &self.rules {
            if conditions.split(' ').all(|condition| holds(tree, index, condition)) {
                *tree.features_mut(index) =
                    Features::from_column(features).iter().chain(tree.word(index).features.iter()).collect();
            }
        }
    }
}

/// A condition is a path of steps, such as `head.aux.lemma`, then `=` or `!=`, and the values that will do.
fn holds(tree: &Tree, index: usize, condition: &str) -> bool {
    let Some((path, values)) = condition.split_once('=') else { return false };
    match path.strip_suffix('!') {
        Some(path) => !reaches(tree, index, path, values, MAX_STEPS),
        None => reaches(tree, index, path, values, MAX_STEPS),
    }
}

const MAX_STEPS: usize = 3;

fn reaches(tree: &Tree, index: usize, path: &str, values: &str, steps_left: usize) -> bool {
    let word = tree.word(index);
    let fits = |value: &str| {
        let ends_so = |wanted: &str| wanted.strip_prefix('*').is_some_and(|ending| value.ends_with(ending));
        values.split(',').any(|wanted| wanted == value || ends_so(wanted))
    };
    let Some((step, rest)) = path.split_once('.') else {
        return match path {
            "upos" => fits(word.upos.as_str()),
            "lemma" => fits(&casing::lookup_form(&word.lemma)),
            "deprel" => fits(word.relation.as_str()) || fits(word.relation.universal()),
            name => word.features.get(name).is_some_and(fits),
        };
    };
    let onward = |next| steps_left > 0 && reaches(tree, next, rest, values, steps_left - 1);
    match step {
        "head" => word.head.is_some_and(onward),
        "clause" => onward(clause(tree, index)),
        relation => dependents(tree, index, &[relation]).any(onward),
    }
}

#[cfg(test)]
mod tests {
    use binlin_core::build::{noun, verb};

    use super::*;

    #[test]
    fn a_rule_adds_only_what_is_not_given() {
        let rule = ("upos=NOUN nummod.lemma=*2 head.Polarity!=Neg".to_owned(), "Case=Gen|Number=Sing".to_owned());
        let implications = Implications { rules: vec![rule] };
        let completed = |object| {
            let mut tree = verb("see").object(object).build().unwrap();
            let index = tree.child(tree.root(), "obj").unwrap();
            implications.apply(&mut tree, index);
            tree.word(index).features.to_string()
        };
        assert_eq!(completed(noun("cat").count(22).plural()), "Case=Gen|Number=Plur");
        assert!(!completed(noun("cat").count(25)).contains("Gen"));
    }
}
