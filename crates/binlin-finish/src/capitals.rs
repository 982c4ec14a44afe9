use std::collections::BTreeMap;

use binlin_core::stage::{Form, Source, Style};
use binlin_core::{GoldSentence, StableHash, Tree, Upos, Word, casing};
use binlin_store::stored_fields;
use icu_casemap::CaseMapper;
use icu_casemap::options::{LeadingAdjustment, TitlecaseOptions, TrailingCase};
use icu_locale_core::LanguageIdentifier;
use rustc_hash::FxHashMap;

/// The letter case that lemmas do not show.
#[derive(Debug, Clone)]
pub(crate) struct Capitals {
    opens_with_capital: bool,
    /// First letters whose capital is not Unicode's default, as in Turkish.
    special: BTreeMap<String, String>,
    /// Words with a lower-case lemma that are written otherwise, and whether that is so almost always.
    words: FxHashMap<u64, (String, bool)>,
}

stored_fields!(Capitals { opens_with_capital, special, words });

fn key(word: &Word, form: &str) -> u64 {
    StableHash::of(form).text(word.upos.as_str()).value()
}

fn title_case(word: &str, language: &LanguageIdentifier) -> String {
    let mut options = TitlecaseOptions::default();
    (options.trailing_case, options.leading_adjustment) =
        (Some(TrailingCase::Unchanged), Some(LeadingAdjustment::None));
    CaseMapper::new().titlecase_segment_with_only_case_data_to_string(word, language, options).into_owned()
}

type Tally<K> = BTreeMap<K, BTreeMap<String, usize>>;

/// For each key, the commonest value, its count and the total.
fn winners<K>(tally: Tally<K>) -> impl Iterator<Item = (K, String, usize, usize)> {
    tally.into_iter().filter_map(|(key, counts)| {
        let total = counts.values().sum();
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, count)| (key, value, count, total))
    })
}

impl Capitals {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let (mut words, mut letters, mut opening_balance) = (Tally::new(), Tally::new(), 0i64);
        for gold in treebank {
            let mut tokens = gold.tokens().iter().skip_while(|token| !token.form.chars().any(char::is_alphanumeric));
            if let Some(opening) = tokens.next() {
                let (letter, lemma) = (casing::prefix(&opening.form, 1), &gold.tree().word(opening.words.start).lemma);
                let is_capital = letter.starts_with(char::is_uppercase);
                opening_balance += i64::from(is_capital) - i64::from(letter.starts_with(char::is_lowercase));
                if is_capital && lemma.starts_with(&*casing::fold(letter)) {
                    *letters
                        .entry(casing::fold(letter).into_owned())
                        .or_default()
                        .entry(letter.to_owned())
                        .or_default() += 1;
                }
            }
            for index in tokens.flat_map(|token| token.words.clone()) {
                let (word, form) = (gold.tree().word(index), &gold.forms()[index]);
                if casing::fold(&word.lemma) == word.lemma {
                    *words.entry(key(word, &casing::fold(form))).or_default().entry(form.clone()).or_default() += 1;
                }
            }
        }
        let special = winners(letters)
            .filter(|(letter, capital, ..)| title_case(letter, &LanguageIdentifier::UNKNOWN) != *capital);
        let words = winners(words).filter(|(_, form, count, _)| *count >= 2 && casing::fold(form) != *form);
        Self {
            opens_with_capital: opening_balance > 0,
            special: special.map(|(letter, capital, ..)| (letter, capital)).collect(),
            words: words
                .map(|(key, form, count, total)| (key, (form, count >= 10 && count * 10 >= total * 9)))
                .collect(),
        }
    }

    /// The forms as they are written inside a sentence. The caller's own forms stay as they are.
    pub fn recase(&self, tree: &Tree, forms: &[Form], style: Style) -> Vec<String> {
        let recase = |(word, form): (&Word, &Form)| {
            let learned =
                self.words.get(&key(word, &form.text)).filter(|_| form.source != Source::User && !word.verbatim);
            let trusted = learned.filter(|(_, always)| style == Style::Corpus || *always || word.upos == Upos::Propn);
            trusted.map_or(&form.text, |(written, _)| written).clone()
        };
        tree.words().iter().zip(forms).map(recase).collect()
    }

    pub fn opens_with_capital(&self) -> bool {
        self.opens_with_capital
    }

    /// Capitalises a word, unless it has a capital of its own, as *iPhone* does.
    pub fn capitalize(&self, word: &mut String, language: &str) {
        if !word.chars().any(char::is_uppercase) {
            let letter = casing::prefix(word, 1);
            match self.special.get(letter) {
                Some(capital) => word.replace_range(..letter.len(), capital),
                None => *word = title_case(word, &language.parse().unwrap_or(LanguageIdentifier::UNKNOWN)),
            }
        }
    }
}
