use crate::values::FeatureValue;
use crate::{Edge, Relation, Side, Tree, TreeError, Upos, Word};

/// A word with its dependents, on the way to becoming a [`Tree`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Phrase {
    /// The head first, then each dependent's words in the order in which it was added.
    words: Vec<Word>,
}

/// Any word, feature or relation.
impl Phrase {
    /// A single word.
    pub fn new(lemma: impl Into<String>, upos: impl Into<Upos>) -> Self {
        Self { words: vec![Word::new(lemma, upos)] }
    }

    fn edit(mut self, change: impl FnOnce(&mut Word)) -> Self {
        change(&mut self.words[0]);
        self
    }

    /// Sets a typed feature, such as `Tense::Past`.
    pub fn with(self, value: impl FeatureValue) -> Self {
        let (name, value) = value.pair();
        self.feature(name, value)
    }

    /// Sets any feature, such as `("Case", "Ine")`.
    pub fn feature(self, name: &str, value: &str) -> Self {
        self.edit(|word| word.features.set(name, value))
    }

    /// Keeps the lemma byte for byte: it is never inflected, recased, contracted or split.
    pub fn verbatim(self) -> Self {
        self.edit(|word| word.verbatim = true)
    }

    /// Names the word, so that it can be found in the result.
    pub fn id(self, id: impl Into<String>) -> Self {
        self.edit(|word| word.id = Some(id.into()))
    }

    /// Adds a dependent. The relation is a [`Relation`] or a label such as `"obl:arg"`.
    pub fn child(mut self, relation: impl Into<Relation>, child: Phrase) -> Self {
        let offset = self.words.len();
        self.words.extend(child.words);
        for word in &mut self.words[offset..] {
            word.head = Some(word.head.map_or(0, |head| head + offset));
        }
        self.words[offset].relation = relation.into();
        self
    }

    /// Checks the phrase and makes it a tree, whose words are numbered in the order of writing.
    pub fn build(self) -> Result<Tree, TreeError> {
        Tree::new(self.words)
    }
}

/// Order control. What is left open, the model decides.
impl Phrase {
    /// Adds dependents that stay in this order. Others, and the head, may come between them.
    pub fn in_order<R: Into<Relation>>(mut self, children: impl IntoIterator<Item = (R, Phrase)>) -> Self {
        let group = self.dependents().map(|word| word.placement.group).max().unwrap_or(0) + 1;
        for (order, (relation, child)) in (1..).zip(children) {
            let child = child.edit(|word| (word.placement.group, word.placement.order) = (group, Some(order)));
            self = self.child(relation, child);
        }
        self
    }

    /// Puts this phrase before its head and all its siblings. A punctuation mark or conjunction
    /// that is also first goes before it.
    pub fn first(self) -> Self {
        self.edit(|word| word.placement.edge = Some(Edge::First))
    }

    /// Puts this phrase after its head and all its siblings. A punctuation mark that is also last
    /// goes after it.
    pub fn last(self) -> Self {
        self.edit(|word| word.placement.edge = Some(Edge::Last))
    }

    /// Puts this phrase somewhere before its head.
    pub fn before_head(self) -> Self {
        self.edit(|word| word.placement.side = Some(Side::Before))
    }

    /// Puts this phrase somewhere after its head.
    pub fn after_head(self) -> Self {
        self.edit(|word| word.placement.side = Some(Side::After))
    }

    fn dependents(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| word.head == Some(0))
    }
}

impl TryFrom<Phrase> for Tree {
    type Error = TreeError;

    fn try_from(phrase: Phrase) -> Result<Self, TreeError> {
        phrase.build()
    }
}
