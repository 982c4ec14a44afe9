use std::ops::Range;

use crate::{Tree, TreeError, named_enum};

/// A sentence of a treebank: its tree in sentence order, and what the realizer should make of it.
///
/// Forms are kept out of the tree, so that no stage can read the answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GoldSentence {
    tree: Tree,
    forms: Vec<String>,
    tokens: Vec<GoldToken>,
    text: String,
}

/// A surface token: one word, or the several words of a contraction.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoldToken {
    /// The token as written.
    pub form: String,
    /// The indices of its words.
    pub words: Range<usize>,
    /// Whether a space follows.
    pub space_after: bool,
}

impl GoldToken {
    /// A token that stands for `words`.
    pub fn new(form: impl Into<String>, words: Range<usize>, space_after: bool) -> Self {
        Self { form: form.into(), words, space_after }
    }
}

named_enum! {
    /// A way of writing a sentence on one line, for comparison.
    pub enum Reference {
        /// The raw text: the SR'18 protocol.
        Text = "text",
        /// Surface tokens, a contraction counting as one: the SR'19 and SR'20 protocol.
        Tokens = "tokens",
        /// Syntactic words.
        Words = "words",
        /// Lemmas, to judge ordering alone.
        Lemmas = "lemmas",
    }
}

impl GoldSentence {
    /// Checks that there is a form for each word, and that the tokens cover the words in order.
    /// Without `text`, it is spelled from the tokens.
    pub fn new(
        tree: Tree,
        forms: Vec<String>,
        tokens: Vec<GoldToken>,
        text: Option<String>,
    ) -> Result<Self, TreeError> {
        let covered = tokens.iter().try_fold(0, |next, token| {
            (token.words.start == next && !token.words.is_empty()).then_some(token.words.end)
        });
        if forms.len() != tree.len() || covered != Some(tree.len()) || forms.iter().any(String::is_empty) {
            return Err(TreeError::SurfaceMismatch { words: tree.len() });
        }
        let text = text.unwrap_or_else(|| {
            let spaced =
                tokens.iter().flat_map(|token| [token.form.as_str(), if token.space_after { " " } else { "" }]);
            spaced.collect::<String>().trim_end().to_owned()
        });
        Ok(Self { tree, forms, tokens, text })
    }

    /// The tree, with its words in sentence order.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The form of each word.
    pub fn forms(&self) -> &[String] {
        &self.forms
    }

    /// The surface tokens.
    pub fn tokens(&self) -> &[GoldToken] {
        &self.tokens
    }

    /// The sentence on one line.
    pub fn reference(&self, kind: Reference) -> String {
        let items: Vec<&str> = match kind {
            Reference::Text => vec![&self.text],
            Reference::Tokens => self.tokens.iter().map(|token| token.form.as_str()).collect(),
            Reference::Words => self.forms.iter().map(String::as_str).collect(),
            Reference::Lemmas => self.tree.words().iter().map(|word| word.lemma.as_str()).collect(),
        };
        items.join(" ")
    }
}
