use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::limits::{MAX_CHILDREN, MAX_WORDS};
use crate::short_text::{is_one_line, trim};
use crate::{Features, Precedence, Relation, TreeError, Upos, Word};

/// A dependency tree: one root, no cycle, and order constraints that can be met.
///
/// Words are addressed by index. Methods that take an index panic if it is not below [`len`](Self::len).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tree {
    words: Vec<Word>,
    root: usize,
    /// The children of word `i` are `children[starts[i]..starts[i + 1]]`.
    children: Vec<usize>,
    starts: Vec<usize>,
}

impl Tree {
    /// Checks that the words form a tree.
    ///
    /// Lemmas that are not verbatim are trimmed and normalised to NFC. Of several roots, the one with the most
    /// descendants stays the root and the others become its dependents.
    pub fn new(mut words: Vec<Word>) -> Result<Self, TreeError> {
        check_words(&mut words)?;
        let mut tree = Self::link(words);
        let roots: Vec<_> = (0..tree.len()).filter(|&word| tree.words[word].head.is_none()).collect();
        let reached = tree.descend_from(roots.clone());
        if reached.len() < tree.len() {
            return Err(tree.cycle_outside(&reached));
        }
        if roots.len() > 1 {
            tree = tree.join_roots(&roots, &reached);
        }
        for head in 0..tree.len() {
            let children = tree.children(head).len();
            if children > MAX_CHILDREN {
                return Err(TreeError::TooManyChildren { word: head, children });
            }
            if let Some(member) = Precedence::of(&tree, head).contradicted_member() {
                let word = tree.member(head, member);
                return Err(TreeError::Contradiction { word, lemma: tree.words[word].lemma.clone() });
            }
        }
        Ok(tree)
    }

    fn link(words: Vec<Word>) -> Self {
        let mut starts = vec![0; words.len() + 1];
        for head in words.iter().filter_map(|word| word.head) {
            starts[head] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut children = vec![0; starts[words.len()]];
        let mut root = 0;
        for (index, word) in words.iter().enumerate().rev() {
            match word.head {
                Some(head) => {
                    starts[head] -= 1;
                    children[starts[head]] = index;
                }
                None => root = index,
            }
        }
        Self { words, root, children, starts }
    }

    fn descend_from(&self, mut reached: Vec<usize>) -> Vec<usize> {
        reached.reserve(self.len());
        let mut next = 0;
        while let Some(&word) = reached.get(next) {
            reached.extend(self.children(word));
            next += 1;
        }
        reached
    }

    fn cycle_outside(&self, reached: &[usize]) -> TreeError {
        let mut seen = vec![false; self.len()];
        reached.iter().for_each(|&word| seen[word] = true);
        let mut word = seen.iter().position(|&seen| !seen).unwrap_or(0);
        let mut path = Vec::new();
        while !std::mem::replace(&mut seen[word], true) {
            path.push(word);
            word = self.words[word].head.unwrap_or(word);
        }
        let start = path.iter().position(|&other| other == word).unwrap_or(0);
        TreeError::Cycle { words: path.split_off(start) }
    }

    fn join_roots(mut self, roots: &[usize], top_down: &[usize]) -> Self {
        let (sizes, hashes) = (self.sizes_along(top_down), self.hashes_along(top_down));
        let weight = |&root: &usize| (sizes[root], self.words[root].upos != Upos::Punct, hashes[root]);
        let main = roots.iter().copied().max_by_key(weight).unwrap_or(0);
        for &root in roots.iter().filter(|&&root| root != main) {
            let word = &mut self.words[root];
            word.head = Some(main);
            word.relation = if word.upos == Upos::Punct { Relation::Punct } else { Relation::Parataxis };
        }
        Self::link(self.words)
    }

    /// The number of words, which is at least 1.
    #[allow(clippy::len_without_is_empty, reason = "a tree is never empty")]
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// All words.
    #[inline]
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// Takes the words out, to change them and make a new tree.
    pub fn into_words(self) -> Vec<Word> {
        self.words
    }

    /// One word.
    #[inline]
    pub fn word(&self, index: usize) -> &Word {
        &self.words[index]
    }

    /// The features of one word, to change them.
    #[inline]
    pub fn features_mut(&mut self, index: usize) -> &mut Features {
        &mut self.words[index].features
    }

    /// The index of the root.
    pub fn root(&self) -> usize {
        self.root
    }

    /// The indices of a word's dependents, ascending.
    #[inline]
    pub fn children(&self, index: usize) -> &[usize] {
        &self.children[self.starts[index]..self.starts[index + 1]]
    }

    /// The first dependent whose relation, without its subtype, is `universal`.
    pub fn child(&self, index: usize, universal: &str) -> Option<usize> {
        let mut children = self.children(index).iter().copied();
        children.find(|&child| self.words[child].relation.universal() == universal)
    }

    /// A member of the family of `head`: member 0 is the head, and its children follow.
    #[inline]
    pub fn member(&self, head: usize, member: usize) -> usize {
        member.checked_sub(1).map_or(head, |child| self.children(head)[child])
    }

    /// All indices, breadth first, so that each head comes before its dependents.
    pub fn top_down(&self) -> Vec<usize> {
        self.descend_from(vec![self.root])
    }

    /// For each word, the number of words in its subtree.
    pub fn subtree_sizes(&self) -> Vec<usize> {
        self.sizes_along(&self.top_down())
    }

    fn sizes_along(&self, top_down: &[usize]) -> Vec<usize> {
        let mut sizes = vec![1; self.len()];
        for &word in top_down.iter().rev() {
            if let Some(head) = self.words[word].head {
                sizes[head] += sizes[word];
            }
        }
        sizes
    }

    /// For each word, the number of arcs between it and the root.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.len()];
        for word in self.top_down() {
            depths[word] = self.words[word].head.map_or(0, |head| depths[head] + 1);
        }
        depths
    }

    /// Whether every subtree is an unbroken run of indices, so that no arcs cross.
    pub fn is_projective(&self) -> bool {
        let mut spans: Vec<_> = (0..self.len()).map(|word| (word, word)).collect();
        for word in self.top_down().into_iter().rev() {
            if let Some(head) = self.words[word].head {
                spans[head] = (spans[head].0.min(spans[word].0), spans[head].1.max(spans[word].1));
            }
        }
        spans.iter().zip(self.subtree_sizes()).all(|(&(first, last), size)| last - first + 1 == size)
    }

    /// The same tree with its words rearranged: word `i` of the result is word `order[i]` of this one.
    pub fn reordered(&self, order: &[usize]) -> Result<Self, TreeError> {
        self.clone().into_reordered(order)
    }

    /// The same as [`reordered`](Self::reordered), without copying the words.
    #[doc(hidden)]
    pub fn into_reordered(self, order: &[usize]) -> Result<Self, TreeError> {
        let mut seen = vec![false; self.len()];
        let is_new = |&word: &usize| seen.get_mut(word).is_some_and(|seen| !std::mem::replace(seen, true));
        if order.len() != self.len() || !order.iter().all(is_new) {
            return Err(TreeError::NotAPermutation { words: self.len() });
        }
        Ok(self.permuted(order))
    }

    pub(crate) fn permuted(self, order: &[usize]) -> Self {
        let mut new_index = vec![0; self.len()];
        for (new, &old) in order.iter().enumerate() {
            new_index[old] = new;
        }
        let mut words: Vec<_> = self.words.into_iter().map(Some).collect();
        let moved = order.iter().filter_map(|&old| words[old].take());
        let moved = moved.map(|word| Word { head: word.head.map(|head| new_index[head]), ..word });
        Self::link(moved.collect())
    }

    /// For edits that leave the heads alone and add no contradiction.
    pub(crate) fn words_mut(&mut self) -> &mut [Word] {
        &mut self.words
    }
}

/// Edits for a grammar's rules. The caller keeps the words a tree.
#[doc(hidden)]
impl Tree {
    /// Leaves no words behind, so a tree must be put back before this one is used again.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { words: Vec::new(), root: 0, children: Vec::new(), starts: Vec::new() })
    }

    /// The word's head, relation and placement must stay as they are.
    #[inline]
    pub fn word_mut(&mut self, index: usize) -> &mut Word {
        &mut self.words[index]
    }

    /// Order constraints depend on relations, so a change that would make them contradictory is not made.
    pub fn relabel(&mut self, index: usize, relation: Relation) {
        let earlier = std::mem::replace(&mut self.words[index].relation, relation);
        if self.words[index].head.is_some_and(|head| Precedence::of(self, head).contradicted_member().is_some()) {
            self.words[index].relation = earlier;
        }
    }

    /// `head` must be outside the word's phrase, and the word must have no placement.
    pub fn reattach(&mut self, index: usize, head: usize) {
        self.words[index].head = Some(head);
        *self = Self::link(std::mem::take(&mut self.words));
    }
}

fn check_words(words: &mut [Word]) -> Result<(), TreeError> {
    let count = words.len();
    match count {
        0 => return Err(TreeError::Empty),
        1..=MAX_WORDS => {}
        _ => return Err(TreeError::TooManyWords { words: count }),
    }
    for (index, word) in words.iter_mut().enumerate() {
        if let Some(head) = word.head.filter(|&head| head >= count) {
            return Err(TreeError::HeadOutOfRange { word: index, head, words: count });
        }
        if !word.verbatim && (!is_nfc(&word.lemma) || trim(&word.lemma) != word.lemma) && !trim(&word.lemma).is_empty()
        {
            word.lemma = trim(&word.lemma).nfc().collect();
        }
        if !is_one_line(&word.lemma) || word.lemma.is_empty() || (!word.verbatim && trim(&word.lemma).is_empty()) {
            return Err(TreeError::BadLemma { word: index, lemma: word.lemma.clone() });
        }
    }
    Ok(())
}
