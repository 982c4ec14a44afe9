use binlin_core::conventions::COMPOUND_MARKS;
use binlin_core::{Features, Upos, casing};
use rustc_hash::FxHashMap;

/// The forms of one lemma, each with the number of its cell.
#[derive(Debug, Clone)]
pub(crate) struct Paradigm {
    lemma: String,
    pub upos: Upos,
    pub forms: Vec<(usize, String)>,
}

/// Full paradigms, to learn a [`Dictionary`](crate::Dictionary) from.
#[derive(Debug, Clone, Default)]
pub struct Paradigms {
    pub(crate) cells: Vec<Features>,
    pub(crate) list: Vec<Paradigm>,
    cell_numbers: FxHashMap<Features, usize>,
    numbers: FxHashMap<(String, Upos), usize>,
}

impl Paradigms {
    /// No paradigms.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a form. Of several in one cell, the first is the usual one.
    pub fn insert(&mut self, lemma: &str, upos: Upos, features: Features, form: &str) {
        let cell = *self.cell_numbers.entry(features).or_insert_with_key(|features| {
            self.cells.push(features.clone());
            self.cells.len() - 1
        });
        let number = *self.numbers.entry((lemma.to_owned(), upos)).or_insert_with_key(|(lemma, upos)| {
            self.list.push(Paradigm { lemma: lemma.clone(), upos: upos.clone(), forms: Vec::new() });
            self.list.len() - 1
        });
        self.list[number].forms.push((cell, casing::fold(form).into_owned()));
    }

    /// The number of lemmas.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there are no lemmas.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl Paradigm {
    /// The lemma as an application writes it: a compound with its linking letter, and nothing with markup.
    pub fn plain_lemma(&self) -> String {
        let plain = casing::lookup_form(&self.lemma);
        let last = self.lemma.rsplit_once(COMPOUND_MARKS).map(|(_, last)| casing::lookup_form(last));
        let forms = || self.forms.iter().map(|(_, form)| form.as_str());
        let linked = last.filter(|_| !forms().any(|form| form == plain)).and_then(|last| {
            forms().find(|form| form.ends_with(&*last) && casing::prefix(form, 2) == casing::prefix(&plain, 2))
        });
        linked.unwrap_or(&plain).to_owned()
    }
}
