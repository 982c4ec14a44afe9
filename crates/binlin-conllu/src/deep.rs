//! The layout of the shared tasks' deep track (T2).

use binlin_core::stage::DUMMY;
use binlin_core::{Tree, Word};

use crate::layout::{Layout, ORIGINAL_ID};
use crate::row::parse_number;
use crate::{Column, Error, Row, Sentence};

/// The labels that name no argument.
const OTHER_LABELS: [&str; 9] =
    ["ROOT", "NAME", "LIST", "PARATAXIS", "ADDRESSEE", "DEP", "AUX", "GOESWITH", "REPARANDUM"];

/// `id1`, `id2` and so on point into the shallow-track file.
fn is_pointer(name: &str) -> bool {
    name.split_at_checked(2)
        .is_some_and(|(start, number)| start.eq_ignore_ascii_case("id") && parse_number(number).is_some())
}

impl Sentence {
    /// Whether it is input of the shared tasks' deep track, which [`to_tree`](Self::to_tree) refuses.
    pub fn is_deep(&self) -> bool {
        let is_argument = |label: &str| matches!(label.trim_end_matches("INV").as_bytes(), [b'A', b'0'..=b'9' | b'M']);
        let labels = || self.words().map(|row| row.field(Column::Deprel));
        self.word_count() > 0
            && self.lacks(Column::Lemma)
            && (labels().any(is_argument)
                || (self.lacks(Column::Xpos) && labels().all(|label| OTHER_LABELS.contains(&label))))
    }

    /// The tree of a deep-track sentence, with its words in file order. Its labels are in lower case, as all
    /// relations are.
    pub fn to_deep_tree(&self) -> Result<Tree, Error> {
        let mut words = self.tree_words(Layout::Treebank)?;
        words.iter_mut().for_each(|word| word.features.retain(|name, value| !is_pointer(name) && value != "-"));
        Tree::new(words).map_err(|cause| self.blame_word(&cause))
    }

    /// For each word of deep-track training data, its index in the original sentence. A dummy has none.
    pub fn original_indices(&self) -> Vec<Option<usize>> {
        let index = |row: Row<'_>| {
            let position =
                row.feature(ORIGINAL_ID).filter(|_| row.field(Column::Form) != DUMMY).and_then(parse_number)?;
            (position as usize).checked_sub(1)
        };
        self.words().map(index).collect()
    }

    /// A deep tree as the shared tasks write it: the lemma in column 2, and the labels in capitals.
    pub fn from_deep_tree(tree: &Tree) -> Self {
        Self::from_words(tree, |word: &Word| {
            [word.lemma.clone(), "_".to_owned(), word.relation.as_str().to_uppercase()]
        })
    }
}
