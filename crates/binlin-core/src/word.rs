use crate::{Aside, Features, Notes, Relation, Upos, named_enum, serde_by_name};

/// One node of a dependency tree.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The dictionary form.
    pub lemma: String,
    /// The part of speech.
    pub upos: Upos,
    /// The treebank's own tag. It is never required.
    pub xpos: Option<String>,
    /// The morphological features.
    pub features: Features,
    /// The index of the head, or `None` for the root.
    pub head: Option<usize>,
    /// The relation to the head.
    pub relation: Relation,
    /// Hard constraints on where the word goes among its head and its siblings.
    pub placement: Placement,
    /// Whether the lemma is to appear byte for byte.
    pub verbatim: bool,
    /// The caller's name for the word, to find it in the result. It never affects the text.
    pub id: Option<String>,
    #[doc(hidden)]
    pub notes: Aside<Notes>,
}

impl Word {
    /// A root with no features.
    pub fn new(lemma: impl Into<String>, upos: impl Into<Upos>) -> Self {
        Self {
            lemma: lemma.into(),
            upos: upos.into(),
            xpos: None,
            features: Features::new(),
            head: None,
            relation: Relation::Root,
            placement: Placement::default(),
            verbatim: false,
            id: None,
            notes: Aside::default(),
        }
    }

    /// The same word as a dependent of the word at index `head`.
    #[must_use]
    pub fn attached(mut self, head: usize, relation: impl Into<Relation>) -> Self {
        self.head = Some(head);
        self.relation = relation.into();
        self
    }
}

/// Constraints on the place of a word, with its dependents, among its head and its siblings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Placement {
    /// The shared tasks' `lin`: ranked siblings ascend, with their head as 0.
    pub rank: Option<i32>,
    /// Siblings of one `group` that have an `order` ascend, wherever their head is.
    pub order: Option<i32>,
    /// Keeps separate runs of `order` apart.
    pub group: u32,
    /// Before or after the head.
    pub side: Option<Side>,
    /// Before or after the head and all siblings.
    pub edge: Option<Edge>,
}

impl Placement {
    /// Whether nothing is constrained.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.rank.is_none() && self.order.is_none() && self.side.is_none() && self.edge.is_none()
    }
}

named_enum! {
    /// A side of the head.
    pub enum Side {
        /// Earlier than the head.
        Before = "before",
        /// Later than the head.
        After = "after",
    }
}

named_enum! {
    /// An end of the head's phrase.
    pub enum Edge {
        /// Its start.
        First = "first",
        /// Its end.
        Last = "last",
    }
}

serde_by_name!(Side, Edge);
