use binlin_core::{StableHash, Tree, Word, casing};

/// Which paper's features a word has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum System {
    /// Lemma, XPOS, UPOS and relation of the word, of its head and of one child.
    SynMlp,
    /// The same, with each lemma in its own letter case.
    PublishedSynMlp,
    /// UPOS and relation of the word and of its head, and its level in the tree.
    Ax,
}

impl System {
    pub fn slot_count(self) -> usize {
        match self {
            Self::SynMlp | Self::PublishedSynMlp => 12,
            Self::Ax => 5,
        }
    }

    /// The symbol in each slot of each word. Matching fields share their symbols, and so their embeddings.
    pub fn slots(self, tree: &Tree) -> Vec<StableHash> {
        let mut slots = Vec::with_capacity(tree.len() * self.slot_count());
        for ((index, word), depth) in tree.words().iter().enumerate().zip(tree.depths()) {
            let head = word.head.map(|head| tree.word(head));
            match self {
                Self::SynMlp | Self::PublishedSynMlp => {
                    // The paper takes any child. The first of a canonical tree says nothing of the answer.
                    let child = tree.children(index).first().map(|&child| tree.word(child));
                    for word in [Some(word), head, child] {
                        slots.extend(lexical(word, self == Self::PublishedSynMlp).into_iter().chain(syntactic(word)));
                    }
                }
                Self::Ax => {
                    slots.extend([Some(word), head].into_iter().flat_map(syntactic));
                    slots.push(StableHash::of("level").number(depth as u64));
                }
            }
        }
        slots
    }
}

fn lexical(word: Option<&Word>, keeps_case: bool) -> [StableHash; 2] {
    let lemma = word.map_or("", |word| &word.lemma);
    [
        StableHash::of("lemma").text(&if keeps_case { lemma.into() } else { casing::fold(lemma) }),
        StableHash::of("xpos").text(word.and_then(|word| word.xpos.as_deref()).unwrap_or("")),
    ]
}

fn syntactic(word: Option<&Word>) -> [StableHash; 2] {
    [
        StableHash::of("upos").text(word.map_or("", |word| word.upos.as_str())),
        StableHash::of("relation").text(word.map_or("", |word| word.relation.as_str())),
    ]
}
