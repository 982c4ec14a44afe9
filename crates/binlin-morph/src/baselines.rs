//! BinLin's two baselines, and the frame in which its models stand alone.

use binlin_core::stage::{Form, Inflector, Source, StageError, Style};
use binlin_core::{Lexicon, Tree, Word, casing};
use binlin_grammar::engine::is_value;
use binlin_store::stored_fields;
use rustc_hash::FxHashMap;

use crate::guesser::Guesser;

/// An inflector that asks its guesser about every word: no attested forms, no context.
pub(crate) struct Alone<G>(pub G);

impl<G: Guesser> Inflector for Alone<G> {
    fn inflect(&self, trees: &[Tree], style: Style, lexicon: &Lexicon) -> Result<Vec<Vec<Form>>, StageError> {
        let queries: Vec<_> = trees.iter().flat_map(Tree::words).map(folded).collect();
        let mut guesses = self.0.guess(&queries)?.into_iter();
        let form = |(word, guess): (&Word, String)| match lexicon.form(word) {
            Some(form) => Form::new(form, Source::User),
            None if style == Style::Edited && is_value(word) => Form::new(&word.lemma, Source::User),
            None => Form::new(casing::restore(&word.lemma, &guess), Source::Guessed),
        };
        Ok(trees.iter().map(|tree| tree.words().iter().zip(&mut guesses).map(form).collect()).collect())
    }
}

pub(crate) fn folded(word: &Word) -> Word {
    let mut word = word.clone();
    word.lemma = casing::fold(&word.lemma).into_owned();
    word
}

/// MAJOR: each lemma's commonest form, and an unknown lemma itself. With no entries, it is LEMMA.
#[derive(Default)]
pub(crate) struct Major {
    forms: FxHashMap<String, String>,
}

stored_fields!(Major { forms });

impl Major {
    #[cfg(feature = "train")]
    pub fn train(treebank: &[binlin_core::GoldSentence]) -> Self {
        let mut counts = std::collections::BTreeMap::<_, usize>::new();
        for (word, form) in treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms())) {
            *counts.entry((casing::fold(&word.lemma), casing::fold(form))).or_default() += 1;
        }
        let mut ascending: Vec<_> = counts.into_iter().collect();
        ascending.sort_by_key(|((lemma, form), count)| (*count, lemma == form));
        let mut forms: FxHashMap<_, _> =
            ascending.into_iter().map(|((lemma, form), _)| (lemma.into_owned(), form.into_owned())).collect();
        forms.retain(|lemma, form| lemma != form);
        Self { forms }
    }
}

impl Guesser for Major {
    fn guess(&self, words: &[Word]) -> Result<Vec<String>, StageError> {
        Ok(words.iter().map(|word| self.forms.get(&word.lemma).unwrap_or(&word.lemma).clone()).collect())
    }
}
