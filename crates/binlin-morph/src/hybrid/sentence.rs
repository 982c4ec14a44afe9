//! Inflects whole sentences: the grammar's rules, a form for each word, and then its neighbours' influence.

use std::borrow::Cow;

use binlin_core::conventions::{LEXICAL, is_unmarked};
use binlin_core::stage::{Form, Source, StageError, Style};
use binlin_core::{Lexicon, Tree, Upos};
use binlin_grammar::Phase;
use binlin_grammar::engine::Sentence;

use super::Hybrid;
use super::sources::{Candidate, Query};
use super::transducer::Transducer;
use crate::context::Place;

/// Whether a form that nothing attests is still no guess, because the word has nothing to inflect for.
fn is_uninflected(query: &Query, form: &str) -> bool {
    let is_plain = |(name, value)| is_unmarked(name, value) || LEXICAL.contains(&name);
    form == query.word.lemma
        && match query.word.upos {
            Upos::Noun | Upos::Verb | Upos::Adj => false,
            Upos::Punct | Upos::Sym | Upos::X | Upos::Adp | Upos::Cconj | Upos::Sconj | Upos::Intj | Upos::Part => true,
            _ => query.features.iter().all(is_plain),
        }
}

/// Whether a form keeps the digits of its lemma, and all that stands between them, as *MP3s* does.
fn keeps_digits(query: &Query, form: &Form) -> bool {
    let is_other = |sign: char| !sign.is_ascii_digit();
    form.source == Source::User || form.text.contains(query.word.lemma.trim_matches(is_other))
}

impl Hybrid {
    pub(super) fn inflect_sentences(
        &self,
        trees: &[Tree],
        style: Style,
        lexicon: &Lexicon,
    ) -> Result<Vec<Vec<Form>>, StageError> {
        let ruled = |tree| {
            let mut sentence = Sentence::new(&self.grammar, Cow::Borrowed(tree), style);
            self.chooser.iter().for_each(|_| sentence.apply(Phase::Inflection));
            sentence
        };
        let sentences: Vec<_> = trees.iter().map(ruled).collect();
        let words =
            || sentences.iter().map(Sentence::tree).flat_map(|tree| (0..tree.len()).map(move |index| (tree, index)));
        let queries: Vec<_> = words().map(|(tree, index)| self.query(tree, index, style)).collect();
        let mut candidates: Vec<_> = queries.iter().map(|query| query.choose(lexicon)).collect();

        if let Some(Transducer { network, thresholds }) = &self.transducer {
            let unsure = words()
                .enumerate()
                .filter(|&(word, _)| thresholds.asks(queries[word].word, candidates[word].confidence));
            let question = |(word, (tree, index)): (usize, _)| {
                (
                    word,
                    thresholds.query(
                        &self.paradigms,
                        tree,
                        index,
                        &queries[word].stem.inflecting,
                        &queries[word].features,
                    ),
                )
            };
            let (unsure, questions): (Vec<_>, Vec<_>) = unsure.map(question).unzip();
            for (word, form) in unsure.into_iter().zip(network.guess(&questions)?) {
                candidates[word] = queries[word].transduced(&form, &candidates[word]);
            }
        }

        let (mut queries, mut candidates) = (queries.as_slice(), candidates.into_iter());
        let choose = |sentence: &Sentence| {
            let own = queries.split_off(..sentence.tree().len()).unwrap_or_default();
            self.choose_in_context(sentence.tree(), own, candidates.by_ref().take(own.len()).collect(), style, lexicon)
        };
        let forms: Vec<_> = sentences.iter().map(choose).collect();
        let spell = |((sentence, forms), tree)| self.spell(sentence, forms, tree, lexicon);
        Ok(sentences.into_iter().zip(forms).zip(trees).map(spell).collect())
    }

    /// Goes from right to left, because a form depends most on the one after it.
    fn choose_in_context(
        &self,
        tree: &Tree,
        queries: &[Query],
        candidates: Vec<Candidate>,
        style: Style,
        lexicon: &Lexicon,
    ) -> Vec<Form> {
        let is_edited = style == Style::Edited;
        let stand_in = |index: usize| is_edited.then(|| self.grammar.stand_in(tree.word(index))).flatten();
        let mut seen: Vec<&str> =
            (0..).zip(&candidates).map(|(index, own)| stand_in(index).unwrap_or(&own.form.text)).collect();
        let mut chosen = vec![None; tree.len()];
        for (index, (query, candidate)) in queries.iter().zip(&candidates).enumerate().rev() {
            let Some(chooser) = self.chooser.as_ref().filter(|_| candidate.variants.len() > 1) else { continue };
            let place = Place { tree, forms: &seen, index, lemma: &query.lemma };
            let form =
                chooser.choose(&place, candidate.variants, style, self.grammar.sounds(), lexicon).form(&query.lemma);
            let text = query.stem.word(form);
            // The words before it go by how the whole word begins, and by its capitals.
            if query.stem.fixed.is_empty() && text != candidate.form.text {
                seen[index] = form;
            }
            chosen[index] = Some(text);
        }
        let finish = |((Candidate { mut form, .. }, chosen), query): ((Candidate, Option<String>), &Query)| {
            form.text = chosen.unwrap_or(form.text);
            if is_edited && !keeps_digits(query, &form) {
                form.text.clone_from(&query.word.lemma);
            }
            if form.source == Source::Guessed && is_uninflected(query, &form.text) {
                form.source = Source::Attested;
            }
            if is_edited && form.source != Source::User {
                self.grammar.settings().omit_marks(&mut form.text);
            }
            form
        };
        candidates.into_iter().zip(chosen).zip(queries).map(finish).collect()
    }

    /// Applies the rules of spelling, and records what rules did to each word.
    fn spell(&self, sentence: Sentence, forms: Vec<Form>, tree: &Tree, lexicon: &Lexicon) -> Vec<Form> {
        let mut sentence = sentence.with_forms(forms, Some(lexicon));
        if self.chooser.is_some() {
            sentence.apply(Phase::Spelling);
        }
        let mut forms = std::mem::take(&mut sentence.forms);
        for &(word, rule) in &sentence.fired {
            let features = &sentence.tree().word(word).features;
            forms[word].provenance.rules.push(rule);
            forms[word].provenance.features = (*features != tree.word(word).features).then(|| features.clone());
        }
        forms
    }
}
