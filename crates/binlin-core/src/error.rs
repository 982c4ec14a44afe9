use crate::limits::{MAX_CHILDREN, MAX_JSON_DEPTH, MAX_WORDS};

/// Why some words are not a tree. Fields hold indices from 0; messages count words from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum TreeError {
    /// There are no words.
    #[error("the tree has no words; give it at least one")]
    Empty,
    /// There are too many words.
    #[error("the sentence has {words} words, over the limit of {MAX_WORDS}; split it")]
    TooManyWords { words: usize },
    /// One head has too many children.
    #[error("word {} has {children} children, over the limit of {MAX_CHILDREN}; split the phrase", .word + 1)]
    TooManyChildren { word: usize, children: usize },
    /// A JSON tree is nested too deeply.
    #[error("the JSON tree is nested over the limit of {MAX_JSON_DEPTH} levels; use CoNLL-U for deeper trees")]
    TooDeep,
    /// A head is not a word of the sentence.
    #[error("word {} has head {}, out of range: the sentence has {words} words; correct the head", .word + 1, .head.saturating_add(1))]
    HeadOutOfRange { word: usize, head: usize, words: usize },
    /// Some words never reach the root.
    #[error("{}; attach one word of it to a word outside", cycle(.words))]
    Cycle { words: Vec<usize> },
    /// A lemma is empty or would break the line.
    #[error("word {} has the lemma {lemma:?}; a lemma must not be blank, and has no tab or line break", .word + 1)]
    BadLemma { word: usize, lemma: String },
    /// A word in a JSON tree has no `lemma` or no `upos`.
    #[error("word {} has no `{key}`; every word needs one", .word + 1)]
    MissingKey { word: usize, key: &'static str },
    /// A dependent in a JSON tree has no relation.
    #[error("word {} (`{lemma}`) has no `deprel`; every child needs one", .word + 1)]
    MissingRelation { word: usize, lemma: String },
    /// No order satisfies all placements.
    #[error("the order constraints on word {} (`{lemma}`) and its siblings contradict each other; remove one", .word + 1)]
    Contradiction { word: usize, lemma: String },
    /// An order does not name each word exactly once.
    #[error("the order does not name each of the {words} words exactly once")]
    NotAPermutation { words: usize },
    /// The forms or tokens of a gold sentence do not cover its words.
    #[error("the forms and tokens do not cover the {words} words exactly once")]
    SurfaceMismatch { words: usize },
}

impl TreeError {
    /// The index of the word at fault, if there is one.
    pub fn word(&self) -> Option<usize> {
        match self {
            Self::TooManyChildren { word, .. }
            | Self::HeadOutOfRange { word, .. }
            | Self::BadLemma { word, .. }
            | Self::MissingKey { word, .. }
            | Self::MissingRelation { word, .. }
            | Self::Contradiction { word, .. } => Some(*word),
            Self::Cycle { words } => words.iter().copied().min(),
            _ => None,
        }
    }
}

fn cycle(words: &[usize]) -> String {
    const SHOWN: usize = 12;
    if let [word] = words {
        return format!("word {} is its own head, which is a cycle", word + 1);
    }
    let numbers: Vec<_> = words.iter().take(SHOWN).map(|word| (word + 1).to_string()).collect();
    let more = if words.len() > SHOWN { " and more" } else { "" };
    format!("the heads of words {}{more} form a cycle", numbers.join(", "))
}
