//! What a treebank tells of each lemma's forms, out of context: the forms that it attests, and rules for the rest.

mod cells;
mod edit;
mod markup;
mod rules;

use std::collections::BTreeMap;
use std::fmt;

use binlin_core::values::is_nonstandard;
use binlin_core::{Features, GoldSentence, Upos, Word, casing};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error, stored_fields};
use rustc_hash::FxHashMap;

use self::cells::{Cell, Cells};
pub(crate) use self::edit::Edit;
use self::markup::Markup;
use self::rules::Rules;

/// One attested form of a lemma in one cell.
#[derive(Debug, Clone)]
pub(crate) struct Variant {
    pub cell: usize,
    /// Empty if it is the lemma itself, as most are.
    form: String,
    pub count: u32,
    /// Whether the edited style may use it.
    pub edited: bool,
}

stored_fields!(Variant { cell, form, count, edited });

impl Variant {
    pub fn form<'a>(&'a self, lemma: &'a str) -> &'a str {
        if self.form.is_empty() { lemma } else { &self.form }
    }
}

/// For each lemma its variants: by cell, and the commonest first.
type Attested = FxHashMap<String, Vec<Variant>>;

fn by_cell(variants: &[Variant]) -> impl Iterator<Item = &[Variant]> {
    variants.chunk_by(|a, b| a.cell == b.cell)
}

#[derive(Debug, Clone)]
pub(crate) struct Paradigms {
    markup: Markup,
    cells: Cells,
    attested: Attested,
    rules: Rules,
}

impl Paradigms {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let words = || treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms()));
        let markup = Markup::train(words().map(|(word, form)| (word.lemma.as_str(), form.as_str())));
        let mut cells = Cells::of(words().map(|(word, _)| word));
        let mut counts = BTreeMap::<(String, usize, String), u32>::new();
        for (word, form) in words() {
            let lemma = casing::fold(&markup.strip(&word.lemma)).into_owned();
            let cell = cells.find(&word.upos, &word.features).unwrap_or(0);
            *counts.entry((lemma, cell, casing::fold(form).into_owned())).or_default() += 1;
        }
        let mut attested = Attested::default();
        for ((lemma, cell, form), count) in counts {
            let form = if form == lemma { String::new() } else { form };
            attested.entry(lemma).or_default().push(Variant { cell, form, count, edited: true });
        }
        attested
            .values_mut()
            .for_each(|variants| variants.sort_by_key(|variant| (variant.cell, u32::MAX - variant.count)));
        cells.relate(&attested);
        let rules = Rules::train(&attested, &cells);
        Self { markup, cells, attested, rules }
    }

    /// The lemma without the marks that the treebank uses only in lemmas.
    pub fn stem<'a>(&self, word: &'a Word) -> std::borrow::Cow<'a, str> {
        self.markup.strip(&word.lemma)
    }

    /// The attested forms that serve for these features, the commonest first. `lemma` is a lower-case stem.
    pub fn attested(&self, lemma: &str, upos: &Upos, features: &Features) -> Option<&[Variant]> {
        let variants = self.attested.get(lemma)?;
        let in_cell = |cell: usize| by_cell(variants).find(|variants| variants[0].cell == cell);
        if let Some(exact) = self.cells.find(upos, features).and_then(in_cell) {
            return Some(exact);
        }
        // The lemmas of a closed class each have cells of their own, so nothing can be learned from the others.
        let nearest_own = upos.is_closed_class().then(|| self.nearest_cell(variants, upos, features, false));
        nearest_own.flatten().or_else(|| {
            let anchor = self.cells.anchor(upos, features)?;
            std::iter::once(anchor).chain(self.cells[anchor].peers.iter().copied()).find_map(in_cell)
        })
    }

    /// The lemma's attested forms that come nearest to these features, even if they contradict some.
    pub fn nearest_attested(&self, lemma: &str, upos: &Upos, features: &Features) -> Option<&[Variant]> {
        self.nearest_cell(self.attested.get(lemma)?, upos, features, true)
    }

    fn nearest_cell<'a>(
        &self,
        variants: &'a [Variant],
        upos: &Upos,
        features: &Features,
        may_conflict: bool,
    ) -> Option<&'a [Variant]> {
        let cells = by_cell(variants).map(|variants| (variants[0].cell, variants[0].count));
        let nearest = self.cells.nearest(upos, features, cells, may_conflict)?;
        by_cell(variants).find(|variants| variants[0].cell == nearest)
    }

    /// The form by rule, and how often that rule was right.
    pub fn by_rule(&self, lemma: &str, upos: &Upos, features: &Features) -> (String, f32) {
        let class = self.cells.anchor(upos, features).map(|anchor| self.cells.class(anchor));
        class.and_then(|class| self.rules.apply(class, lemma)).unwrap_or_else(|| (lemma.to_owned(), 0.0))
    }

    /// The features as the treebank would have them: themselves, or else those of the nearest cell.
    pub fn usual_features<'a>(&'a self, upos: &Upos, features: &'a Features) -> &'a Features {
        let cell = self.cells.find(upos, features).or_else(|| self.cells.anchor(upos, features));
        cell.map_or(features, |cell| &self.cells[cell].features)
    }

    /// The lemma's own cells and, for an open class, those that are common in its class.
    pub fn cells_of(&self, lemma: &str, upos: &Upos) -> Vec<Features> {
        let variants = self.attested.get(lemma).map_or(&[][..], Vec::as_slice);
        let most_lemmas = self.cells.of_class(upos).map(|(_, cell)| cell.lemmas).max().unwrap_or(0);
        let belongs = |(id, cell): &(usize, &Cell)| {
            let is_common = !upos.is_closed_class() && cell.lemmas * 50 >= most_lemmas;
            !cell.features.iter().any(|(name, _)| is_nonstandard(name))
                && (is_common || variants.iter().any(|variant| variant.cell == *id))
        };
        self.cells.of_class(upos).filter(belongs).map(|(_, cell)| cell.features.clone()).collect()
    }

    pub fn for_each_cell_mut(&mut self, mut visit: impl FnMut(&str, &mut [Variant])) {
        for (lemma, variants) in &mut self.attested {
            variants.chunk_by_mut(|a, b| a.cell == b.cell).for_each(|variants| visit(lemma, variants));
        }
    }
}

/// The rules, then the entries that override them.
impl fmt::Display for Paradigms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Rules. The longest ending that fits applies; beside it is how often it is right.")?;
        self.rules.list(&self.cells, f)?;
        writeln!(f, "\n# Lexicon. These entries override the rules.")?;
        for (lemma, variants) in self.attested.iter().collect::<BTreeMap<_, _>>() {
            for commonest in by_cell(variants).map(|variants| &variants[0]) {
                let (cell, form) = (&self.cells[commonest.cell], commonest.form(lemma));
                if self.by_rule(lemma, &cell.upos, &cell.features).0 != form {
                    writeln!(f, "{lemma}\t{cell}\t{form}")?;
                }
            }
        }
        Ok(())
    }
}

impl Encode for Paradigms {
    fn encode(&self, encoder: &mut Encoder) {
        encoder.put(&self.markup).put(&self.cells).put(&self.attested).put(&self.rules);
    }
}

impl Decode for Paradigms {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let paradigms =
            Self { markup: decoder.get()?, cells: decoder.get()?, attested: decoder.get()?, rules: decoder.get()? };
        let in_range = paradigms.attested.values().flatten().all(|variant| variant.cell < paradigms.cells.len());
        if in_range { Ok(paradigms) } else { Err(decoder.malformed("a form belongs to no cell")) }
    }
}
