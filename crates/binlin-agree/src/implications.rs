//! Government that a small treebank shows too seldom to teach, from the language's table.

use binlin_core::{Features, Tree, pattern};
use binlin_store::stored_fields;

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
            if pattern::fits(tree, index, conditions) {
                *tree.features_mut(index) =
                    Features::from_column(features).iter().chain(tree.word(index).features.iter()).collect();
            }
        }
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
