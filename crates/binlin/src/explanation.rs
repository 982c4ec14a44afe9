//! Why each word of a sentence came out as it did.

use std::fmt;

use serde::Serialize;

use crate::{Features, Realization, RealizedWord, Realizer, Source};

/// How the words of a sentence came about, in its order. It displays as a few lines for each.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The words.
    pub words: Vec<WordExplanation>,
}

/// How one word came about. Its texts are for people, and may be worded otherwise in another release.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WordExplanation {
    /// Its form.
    pub form: String,
    /// Its lemma.
    pub lemma: String,
    /// The features that it was inflected for.
    #[serde(rename = "feats")]
    pub features: Features,
    /// Whether its form is the caller's, known or guessed.
    pub source: Source,
    /// What supplied the form, such as `the dictionary` or `forms.tsv:12`.
    pub origin: String,
    /// The name and the place of each rule that acted on it, in turn.
    pub rules: Vec<(String, String)>,
}

impl RealizedWord {
    /// The numbers of the grammar's rules that acted on it, each once.
    pub(crate) fn rules(&self) -> Vec<usize> {
        let mut rules = self.provenance.rules.clone();
        rules.sort_unstable();
        rules.dedup();
        rules
    }
}

impl Realizer {
    /// For each word of one of this realizer's sentences, the rules that fired and where its form came from.
    ///
    /// ```
    /// # use binlin::{Realizer, build::noun};
    /// let realizer = Realizer::english()?;
    /// let sentence = realizer.realize(&noun("mouse").plural().build()?)?;
    /// assert_eq!(realizer.explain(&sentence).words[0].origin, "the dictionary");
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn explain(&self, sentence: &Realization) -> Explanation {
        let rules = self.model().grammar().rules();
        let explain = |word: &RealizedWord| WordExplanation {
            form: word.form.clone(),
            lemma: word.lemma.clone(),
            features: word.provenance.features.as_ref().unwrap_or(&word.features).clone(),
            source: word.source,
            origin: match (word.provenance.origin, word.provenance.line) {
                ("", _) => "the inflector".to_owned(),
                (file, Some(line)) => format!("{file}:{line}"),
                (origin, None) => origin.to_owned(),
            },
            rules: word
                .rules()
                .into_iter()
                .filter_map(|rule| rules.get(rule))
                .map(|rule| (rule.name().to_owned(), rule.place()))
                .collect(),
        };
        Explanation { words: sentence.order().iter().map(|&word| explain(&sentence.words()[word])).collect() }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for WordExplanation { form, lemma, features, source, origin, rules } in &self.words {
            writeln!(f, "  {form} <- {lemma} {features} ({source}: {origin})")?;
            rules.iter().try_for_each(|(name, place)| writeln!(f, "      {name} ({place})"))?;
        }
        Ok(())
    }
}
