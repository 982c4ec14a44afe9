use crate::conventions::{AGREEMENT, LEXICAL, is_unmarked};
use crate::{Placement, Relation, Tree, Upos, named_enum};

named_enum! {
    /// How much of a treebank's annotation an input keeps.
    #[derive(Default)]
    pub enum Detail {
        /// Every tag and feature.
        #[default]
        Plain = "plain",
        /// What an application knows: no XPOS, nothing that follows from agreement or government,
        /// no gender or animacy of common nouns.
        Sparse = "sparse",
        /// Sparse, and also without unmarked values and what the lemma or a numeral implies.
        Minimal = "minimal",
    }
}

/// A way of making a realizer's input from a treebank sentence.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Condition {
    /// Which tags and features are kept.
    pub detail: Detail,
    /// Whether punctuation, compounds, names, fixed expressions and conjuncts are ranked, as in SR'19.
    pub hints: bool,
}

const IMPLIED_BY_LEMMA: [&str; 4] = ["PronType", "NumType", "NumForm", "AdpType"];

impl Condition {
    /// A condition with this much detail, with or without hints.
    pub fn new(detail: Detail, hints: bool) -> Self {
        Self { detail, hints }
    }

    /// The input for a tree whose words are in sentence order. Its words keep their indices.
    pub fn apply(self, gold: &Tree) -> Tree {
        let mut input = gold.clone();
        for (index, word) in input.words_mut().iter_mut().enumerate() {
            word.placement = Placement::default();
            if self.detail != Detail::Plain {
                word.xpos = None;
                word.features.retain(|name, value| {
                    let is_unsaid = self.detail == Detail::Minimal && goes_without_saying(gold, index, name, value);
                    !(is_unsaid || follows_from_syntax(gold, index, name))
                });
            }
        }
        if self.hints {
            (0..gold.len()).for_each(|head| rank_children(gold, head, &mut input));
        }
        input
    }
}

fn follows_from_syntax(tree: &Tree, index: usize, name: &str) -> bool {
    let word = tree.word(index);
    let relation = word.relation.universal();
    let clause = crate::conventions::clause(tree, index);
    let agrees = if matches!(relation, "det" | "amod" | "nummod") {
        AGREEMENT.contains(&name) && name != "Person"
    } else {
        matches!(word.upos, Upos::Verb | Upos::Aux | Upos::Adj)
            && tree.child(clause, "nsubj").is_some()
            && AGREEMENT.contains(&name)
    };
    let case_has_meaning = matches!(relation, "obl" | "nmod") && tree.child(index, "case").is_none();
    agrees
        || (word.upos == Upos::Noun && LEXICAL.contains(&name))
        || (name == "Case" && matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Pron) && !case_has_meaning)
}

fn goes_without_saying(tree: &Tree, index: usize, name: &str, value: &str) -> bool {
    // Minimal input still states each tense, person, number and case that does not follow from the syntax.
    (is_unmarked(name, value) && name != "Tense" && !AGREEMENT.contains(&name))
        || (name, value) == ("VerbForm", "Inf")
        || IMPLIED_BY_LEMMA.contains(&name)
        || matches!((&tree.word(index).upos, name), (Upos::Det, "Definite") | (Upos::Adp, "Case"))
        || (name == "Number" && tree.child(index, "nummod").is_some())
}

/// Ranks outward from the head. A lone conjunct after it needs no rank.
fn rank_children(gold: &Tree, head: usize, input: &mut Tree) {
    let is_conjunct = |child: usize| gold.word(child).relation == Relation::Conj;
    let is_ranked = |&child: &usize| {
        is_conjunct(child) || matches!(gold.word(child).relation.universal(), "punct" | "compound" | "flat" | "fixed")
    };
    let ranked = gold.children(head).iter().copied().filter(is_ranked);
    let (before, after): (Vec<_>, Vec<_>) = ranked.partition(|&child| child < head);
    for (rank, &child) in (1..).zip(before.iter().rev()) {
        input.words_mut()[child].placement.rank = Some(-rank);
    }
    if !matches!(after[..], [only] if is_conjunct(only)) {
        for (rank, &child) in (1..).zip(&after) {
            input.words_mut()[child].placement.rank = Some(rank);
        }
    }
}
