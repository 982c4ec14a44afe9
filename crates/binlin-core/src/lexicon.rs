use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::short_text::{is_one_line, trim};
use crate::values::{FeatureValue, Gender};
use crate::{Features, FeaturesError, Tree, Upos, Word, casing, named_enum, serde_by_name};

named_enum! {
    /// How a word begins when it is spoken. It decides *a* or *an*, *le* or *l'*.
    pub enum Sound {
        /// As in *hour*.
        Vowel = "vowel",
        /// As in *university*.
        Consonant = "consonant",
    }
}

serde_by_name!(Sound);

/// What the caller knows about one lemma. It overrides the model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub(crate) lemma: String,
    pub(crate) upos: Option<Upos>,
    pub(crate) gender: Option<String>,
    pub(crate) sound: Option<Sound>,
    pub(crate) forms: BTreeMap<Features, String>,
}

impl Entry {
    /// An entry for this lemma in any part of speech.
    pub fn new(lemma: &str) -> Self {
        Self { lemma: trim(lemma).nfc().collect(), upos: None, gender: None, sound: None, forms: BTreeMap::new() }
    }

    /// Limits the entry to one part of speech.
    #[must_use]
    pub fn upos(mut self, upos: impl Into<Upos>) -> Self {
        self.upos = Some(upos.into());
        self
    }

    /// Sets the gender, for words that are not given one.
    #[must_use]
    pub fn gender(mut self, gender: Gender) -> Self {
        self.gender = Some(gender.pair().1.to_owned());
        self
    }

    /// Sets the initial sound.
    #[must_use]
    pub fn sound(mut self, sound: Sound) -> Self {
        self.sound = Some(sound);
        self
    }

    /// Sets the form for words that have all of `features`, such as `"Number=Plur"`.
    /// Of several that fit, the one that names the most features counts.
    pub fn form(mut self, features: &str, form: &str) -> Result<Self, EntryError> {
        if !is_spelling(form) {
            return Err(EntryError::BadForm { lemma: self.lemma, form: form.to_owned() });
        }
        let features = features.parse().map_err(|cause| EntryError::Features { lemma: self.lemma.clone(), cause })?;
        self.forms.insert(features, trim(form).nfc().collect());
        Ok(self)
    }
}

/// Whether it can be written as a word.
pub(crate) fn is_spelling(text: &str) -> bool {
    !trim(text).is_empty() && is_one_line(trim(text))
}

/// Why a form cannot go into an [`Entry`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum EntryError {
    /// The features are malformed.
    #[error("in the entry for `{lemma}`: {cause}")]
    Features {
        lemma: String,
        #[source]
        cause: FeaturesError,
    },
    /// The form is empty or would break the line.
    #[error("the entry for `{lemma}` has the form {form:?}; a form must be non-empty, with no tab or line break")]
    BadForm { lemma: String, form: String },
}

/// The caller's own entries, which override forms, gender and initial sound without retraining.
///
/// An entry in lower case also serves the capitalised lemma. Later entries win over earlier ones.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lexicon {
    by_lemma: FxHashMap<String, Vec<Entry>>,
}

impl Lexicon {
    /// An empty lexicon.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an entry.
    pub fn insert(&mut self, entry: Entry) {
        self.by_lemma.entry(entry.lemma.clone()).or_default().push(entry);
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.by_lemma.is_empty()
    }

    /// Each lemma with the features of each of its forms, sorted.
    pub fn cells(&self) -> Vec<(&str, &Features)> {
        let entries = self.by_lemma.values().flatten();
        let mut cells: Vec<_> =
            entries.flat_map(|entry| entry.forms.keys().map(|features| (entry.lemma.as_str(), features))).collect();
        cells.sort_unstable();
        cells
    }

    /// The entries that apply to a word, strongest first.
    fn entries<'a>(&'a self, word: &'a Word) -> impl Iterator<Item = &'a Entry> {
        let folded = if self.is_empty() { None } else { self.by_lemma.get(&*casing::fold(&word.lemma)) };
        let entries =
            [self.by_lemma.get(&word.lemma), folded].into_iter().flatten().flat_map(|entries| entries.iter().rev());
        entries.filter(|entry| entry.upos.as_ref().is_none_or(|upos| *upos == word.upos))
    }

    /// The caller's form for a word. A verbatim word is its own.
    pub fn form(&self, word: &Word) -> Option<String> {
        if word.verbatim {
            return Some(word.lemma.clone());
        }
        self.entries(word).find_map(|entry| {
            let fitting = entry.forms.iter().filter(|(features, _)| word.features.includes(features));
            let (_, form) = fitting.max_by_key(|(features, _)| features.items().count())?;
            Some(if entry.lemma == word.lemma { form.clone() } else { casing::restore(&word.lemma, form) })
        })
    }

    /// The caller's gender for a word.
    pub fn gender<'a>(&'a self, word: &'a Word) -> Option<&'a str> {
        self.entries(word).find_map(|entry| entry.gender.as_deref())
    }

    /// Gives the caller's gender to each word that has none.
    pub fn fill_genders(&self, tree: &mut Tree) {
        for index in (0..tree.len()).take_while(|_| !self.is_empty()) {
            let word = tree.word(index);
            if let Some(gender) = self.gender(word).filter(|_| word.features.get("Gender").is_none()).map(str::to_owned)
            {
                tree.features_mut(index).set("Gender", &gender);
            }
        }
    }

    /// The caller's initial sound for a word.
    pub fn sound(&self, word: &Word) -> Option<Sound> {
        self.entries(word).find_map(|entry| entry.sound)
    }
}

impl FromIterator<Entry> for Lexicon {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut lexicon = Self::new();
        entries.into_iter().for_each(|entry| lexicon.insert(entry));
        lexicon
    }
}
