//! The stages of realization. Each takes a batch, and any of them can be replaced.
//!
//! ```text
//! deep tree -> Expander -> tree -> Completer -> Orderer -> Inflector -> Finisher -> text
//! ```

use std::ops::Range;

use crate::{Aside, Features, Lexicon, Provenance, Tree, Upos, named_enum, serde_by_name};

/// Why a stage could not do its work.
pub type StageError = Box<dyn std::error::Error + Send + Sync>;

/// The lemma of a pronoun that a deep tree has for an unspoken subject.
pub const DUMMY: &str = "_";

/// Puts back the function words and the punctuation that a tree of the shared tasks' deep track lacks.
pub trait Expander: Send + Sync {
    /// For each deep tree, a tree of Universal Dependencies that has each of its words once. Only a [`DUMMY`] may go.
    fn expand(&self, trees: &[Tree]) -> Result<Vec<Expansion>, StageError>;
}

/// What an [`Expander`] makes of one deep tree.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansion {
    /// The tree with all its words.
    pub tree: Tree,
    /// For each of them its index in the deep tree, or `None` if it was added.
    pub sources: Vec<Option<usize>>,
}

impl Expansion {
    /// A tree, with where each of its words comes from.
    pub fn new(tree: Tree, sources: Vec<Option<usize>>) -> Self {
        Self { tree, sources }
    }
}

/// Fills in the features that an input leaves out.
pub trait Completer: Send + Sync {
    /// Adds features to the words. A feature that is there must stay as it is.
    fn complete(&self, trees: &mut [Tree]) -> Result<(), StageError>;

    /// The same for a style. In the edited one, a grammar may also rewrite a word's lemma and tags.
    fn complete_in_style(&self, trees: &mut [Tree], _style: Style) -> Result<(), StageError> {
        self.complete(trees)
    }
}

/// Puts words in order.
pub trait Orderer: Send + Sync {
    /// For each canonical tree, from one to `request.count` orders, best first.
    fn order(&self, trees: &[Tree], request: OrderRequest) -> Result<Vec<Vec<Order>>, StageError>;
}

/// Turns lemmas into forms.
pub trait Inflector: Send + Sync {
    /// For each tree, whose words are in sentence order, the form of each word.
    fn inflect(&self, trees: &[Tree], style: Style, lexicon: &Lexicon) -> Result<Vec<Vec<Form>>, StageError>;

    /// The sets of features that a lemma inflects for, commonest first, if the inflector knows them.
    fn cells(&self, _lemma: &str, _upos: &Upos) -> Vec<Features> {
        Vec::new()
    }

    /// Whether any word of this part of speech can have this feature. An inflector that cannot tell says yes.
    fn can_express(&self, _upos: &Upos, _name: &str, _value: &str) -> bool {
        true
    }
}

/// Joins forms into text: contraction, casing and spacing.
pub trait Finisher: Send + Sync {
    /// For each tree, whose words are in sentence order and have these forms, its text.
    fn finish(&self, trees: &[Tree], forms: &[Vec<Form>], style: Style) -> Result<Vec<Finished>, StageError>;
}

named_enum! {
    /// What kind of text to write.
    #[derive(Default)]
    pub enum Style {
        /// Prose fit to print, even if the treebank is web text.
        #[default]
        Edited = "edited",
        /// As the treebank's authors wrote. Scores use this.
        Corpus = "corpus",
    }
}

named_enum! {
    /// How pairwise scores become an order.
    pub enum Search {
        /// The order with the best total: exact for small families, by a beam for larger ones.
        Best = "best",
        /// BinLin's insertion into a binary tree, in canonical order.
        Insertion = "insertion",
        /// Insertion of the most confident word first.
        EasyFirst = "easy-first",
        /// Sorting by the summed probability of coming first, as in AX Semantics' System 2.
        Votes = "votes",
    }
}

named_enum! {
    /// Where a form came from.
    pub enum Source {
        /// The caller's lexicon, a verbatim word or, in the edited style, a number.
        User = "user",
        /// The form is known: the dictionary, the treebank or the grammar has it, or the word does not inflect.
        Attested = "attested",
        /// It was made by analogy with other words, and may be wrong.
        Guessed = "guessed",
    }
}

serde_by_name!(Style, Search, Source);

/// What an [`Orderer`] is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderRequest {
    /// The search to use, or `None` for the orderer's own.
    pub search: Option<Search>,
    /// The most orders wanted for a tree.
    pub count: usize,
    /// Whether every phrase must stay in one piece, so that no arcs cross.
    pub projective: bool,
    /// The kind of text to write.
    pub style: Style,
}

impl OrderRequest {
    /// A request for up to `count` orders, in the corpus style.
    pub fn new(search: Option<Search>, count: usize) -> Self {
        Self { search, count, projective: false, style: Style::Corpus }
    }

    /// The same request, for orders with or without crossing arcs.
    #[must_use]
    pub fn with_projective(self, projective: bool) -> Self {
        Self { projective, ..self }
    }

    /// The same request, in this style.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

impl Default for OrderRequest {
    fn default() -> Self {
        Self::new(None, 1)
    }
}

/// One order of a tree's words.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// Word indices, first word first.
    pub words: Vec<usize>,
    /// Higher is better. Only scores of one tree are comparable.
    pub score: f32,
    /// Each word that a rule, by its number, acted on.
    #[doc(hidden)]
    pub fired: Aside<Vec<(usize, usize)>>,
}

impl Order {
    /// An order with its score.
    pub fn new(words: Vec<usize>, score: f32) -> Self {
        Self { words, score, fired: Aside::default() }
    }
}

/// An inflected word.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// The form.
    pub text: String,
    /// Where it came from.
    pub source: Source,
    #[doc(hidden)]
    pub provenance: Aside<Provenance>,
}

impl Form {
    /// A form with its source.
    pub fn new(text: impl Into<String>, source: Source) -> Self {
        Self { text: text.into(), source, provenance: Aside::default() }
    }
}

/// A finished sentence.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// The text.
    pub text: String,
    /// The form of each word, with its final casing.
    pub forms: Vec<String>,
    /// The surface tokens, which cover the words in order.
    pub tokens: Vec<Token>,
    /// Each word that a rule, by its number, acted on.
    #[doc(hidden)]
    pub fired: Aside<Vec<(usize, usize)>>,
}

impl Finished {
    /// Appends one token, written `surface`, that stands for words with these forms.
    pub fn push(&mut self, space_before: bool, surface: &str, forms: impl IntoIterator<Item = String>) {
        if space_before && !self.text.is_empty() {
            self.text.push(' ');
        }
        let (first_byte, first_word) = (self.text.len(), self.forms.len());
        self.text.push_str(surface);
        self.forms.extend(forms);
        self.tokens.push(Token { span: first_byte..self.text.len(), words: first_word..self.forms.len() });
    }
}

/// A surface token: one word, or the several words of a contraction.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// The positions of its words in the sentence.
    pub words: Range<usize>,
}
