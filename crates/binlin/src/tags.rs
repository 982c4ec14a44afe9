//! Tells the caller of tags that the model has never seen, and so ignores.

use std::collections::BTreeSet;
use std::fmt;

use binlin_core::{cited, named_enum, nearest_name};
use binlin_store::stored_fields;

use crate::{Grammar, Realizer, Relation, Tree, Upos, Word};

named_enum! {
    /// What a tag says of a word.
    pub enum TagKind {
        /// Its part of speech.
        Upos = "part of speech",
        /// Its relation to its head.
        Relation = "relation",
        /// One of its features, as `Name=Value`.
        Feature = "feature",
    }
}

/// A tag that means nothing to the model. It displays as a warning.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownTag {
    /// What kind of tag it is.
    pub kind: TagKind,
    /// The tag.
    pub name: String,
    /// The known tag that it most resembles, if any does.
    pub nearest: Option<String>,
    /// The index of the first word that has it.
    pub word: usize,
}

impl fmt::Display for UnknownTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the model does not know the {} `{}`", self.kind, cited(&self.name, 80))?;
        match &self.nearest {
            Some(nearest) => write!(f, "; the nearest that it knows is `{nearest}`"),
            None => write!(f, "; use the tags of its treebank"),
        }
    }
}

/// The tags of a model's treebank, dictionary and grammar, sorted.
#[derive(Debug, Default)]
pub(crate) struct KnownTags {
    upos: Vec<String>,
    relations: Vec<String>,
    features: Vec<String>,
}

stored_fields!(KnownTags { upos, relations, features });

fn tags(word: &Word) -> impl Iterator<Item = (TagKind, &str)> {
    let features = word.features.items().map(|item| (TagKind::Feature, item));
    [(TagKind::Upos, word.upos.as_str()), (TagKind::Relation, word.relation.as_str())].into_iter().chain(features)
}

impl KnownTags {
    #[cfg(feature = "train")]
    pub fn train(treebank: &[crate::GoldSentence], dictionary: Option<&binlin_dictionary::Dictionary>) -> Self {
        let mut all: std::collections::HashSet<_> =
            treebank.iter().flat_map(|gold| gold.tree().words()).flat_map(tags).collect();
        let cells = dictionary.into_iter().flat_map(|dictionary| dictionary.cells());
        all.extend(cells.flat_map(|(_, cell)| cell.items()).map(|item| (TagKind::Feature, item)));
        let of_kind = |kind| {
            let names: BTreeSet<_> = all.iter().filter(|tag| tag.0 == kind).map(|tag| tag.1.to_owned()).collect();
            names.into_iter().collect()
        };
        Self {
            upos: of_kind(TagKind::Upos),
            relations: of_kind(TagKind::Relation),
            features: of_kind(TagKind::Feature),
        }
    }

    pub fn with_tags_of(mut self, grammar: &Grammar) -> Self {
        let known: BTreeSet<_> = grammar.known_features().collect();
        self.features.extend(known.into_iter().map(|(name, value)| format!("{name}={value}")));
        self.relations.extend(grammar.known_relations().filter(|name| name.contains(':')).map(str::to_owned));
        for names in [&mut self.features, &mut self.relations] {
            names.sort();
            names.dedup();
        }
        self
    }

    /// The model's own tags, and the standard ones, which are no mistake even if its treebank has none.
    fn of_kind(&self, kind: TagKind) -> (&[String], &'static [&'static str]) {
        match kind {
            TagKind::Upos => (&self.upos, Upos::NAMES),
            TagKind::Relation => (&self.relations, Relation::NAMES),
            TagKind::Feature => (&self.features, &[]),
        }
    }

    pub(crate) fn knows(&self, kind: TagKind, name: &str) -> bool {
        let (own, standard) = self.of_kind(kind);
        own.binary_search_by(|known| known.as_str().cmp(name)).is_ok() || standard.contains(&name)
    }

    fn nearest(&self, kind: TagKind, name: &str) -> Option<String> {
        let (own, standard) = self.of_kind(kind);
        let known = own.iter().map(String::as_str).chain(standard.iter().copied());
        if kind != TagKind::Feature {
            return nearest_name(name, known).map(str::to_owned);
        }
        // Name and value are matched apart, since a long name in common would make any two values alike.
        let (known, (name, value)) = (known.filter_map(|item| item.split_once('=')), name.split_once('=')?);
        let name = nearest_name(name, known.clone().map(|known| known.0))?;
        let mut values = known.filter(|known| known.0 == name).map(|known| known.1);
        Some(format!("{name}={}", nearest_name(value, values.clone()).or_else(|| values.next())?))
    }
}

/// Checking input.
impl Realizer {
    /// The tree's parts of speech, relations and features that the model does not know, each once.
    ///
    /// Realizing ignores them, so a misspelt one gives a wrong sentence but no error.
    ///
    /// ```
    /// # use binlin::{Realizer, build::noun};
    /// let tree = noun("cat").feature("Number", "Plural").build()?;
    /// let unknown = Realizer::english()?.unknown_tags(&tree);
    /// assert_eq!(unknown[0].nearest.as_deref(), Some("Number=Plur"));
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn unknown_tags(&self, tree: &Tree) -> Vec<UnknownTag> {
        let mut seen = BTreeSet::new();
        let all = tree.words().iter().enumerate().flat_map(|(index, word)| tags(word).map(move |tag| (index, tag)));
        let unknown =
            all.filter(|&(_, (kind, name))| !self.tags.knows(kind, name) && seen.insert((kind.as_str(), name)));
        unknown
            .map(|(word, (kind, name))| UnknownTag {
                kind,
                name: name.to_owned(),
                nearest: self.tags.nearest(kind, name),
                word,
            })
            .collect()
    }
}
