//! The edited style's leaning toward a language's neutral order, from its table in `data/`.
//!
//! A treebank's sentences are ordered by what their writers had said before, which a tree does not show.

use binlin_core::{Tree, pattern};
use binlin_linearize::Scorer;
use binlin_store::stored_fields;

#[derive(Debug, Clone, Default)]
pub(crate) struct NeutralOrder {
    rules: Vec<Rule>,
}

#[derive(Debug, Clone)]
struct Rule {
    conditions: String,
    /// The log-odds to add for such a word coming before the others.
    weight: f32,
    /// Universal relations of its siblings, `head`, or `*` for any but a mark or a conjunction.
    others: Vec<String>,
}

stored_fields!(NeutralOrder { rules });
stored_fields!(Rule { conditions, weight, others });

impl NeutralOrder {
    #[cfg(feature = "train")]
    pub fn of_language(language: &str) -> Self {
        const TABLE: &str = include_str!("../data/neutral.tsv");
        let language = binlin_core::primary_language(language);
        let rule = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
            [codes, conditions, weight, others]
                if codes.split(',').any(|code| code == "*" || code.eq_ignore_ascii_case(language)) =>
            {
                let others = others.split(',').map(str::to_owned).collect();
                Some(Rule { conditions: conditions.to_owned(), weight: weight.parse().ok()?, others })
            }
            _ => None,
        };
        Self { rules: TABLE.lines().filter_map(rule).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn over<'a, S>(&'a self, scorer: S, tree: &'a Tree) -> Leaning<'a, S> {
        let fitting = |word| self.rules.iter().filter(|rule| pattern::fits(tree, word, &rule.conditions)).collect();
        Leaning { scorer, tree, rules: (0..tree.len()).map(fitting).collect() }
    }
}

/// A scorer with the leaning added.
pub(crate) struct Leaning<'a, S> {
    scorer: S,
    tree: &'a Tree,
    /// The rules that fit each word.
    rules: Vec<Vec<&'a Rule>>,
}

impl<S> Leaning<'_, S> {
    fn toward_first(&self, head: usize, word: usize, other: usize) -> f32 {
        let role = if other == head { "head" } else { self.tree.word(other).relation.universal() };
        let is_meant = |name: &String| name == role || (name == "*" && !matches!(role, "punct" | "cc" | "mark"));
        let rules = self.rules[word].iter().filter(|rule| word != head && rule.others.iter().any(is_meant));
        rules.map(|rule| rule.weight).sum()
    }
}

impl<S: Scorer> Scorer for Leaning<'_, S> {
    fn precedes(&self, head: usize, a: usize, b: usize) -> f32 {
        self.scorer.precedes(head, a, b) + self.toward_first(head, a, b) - self.toward_first(head, b, a)
    }

    fn adjacent(&self, head: usize, before: Option<usize>, after: Option<usize>) -> f32 {
        self.scorer.adjacent(head, before, after)
    }
}
