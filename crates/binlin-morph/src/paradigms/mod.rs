//! What a treebank tells of each lemma's forms, out of context: the forms that it attests, and rules for the rest.

mod cells;
mod edit;

mod rules;

use std::collections::BTreeMap;
use std::fmt;

use binlin_core::conventions::{is_nonstandard, is_unmarked, overlap};
use binlin_core::{Features, GoldSentence, Upos, casing};
use binlin_store::{Decode, Decoder, Encode, Encoder, Error, stored_fields};
use rustc_hash::FxHashMap;

use self::cells::{Cell, Cells};
pub(crate) use self::edit::Edit;

use self::rules::Rules;

/// One attested form of a lemma in one cell.
#[derive(Debug, Clone)]
pub(crate) struct Variant {
    pub cell: usize,
    /// The cell in which it was counted: its own, unless it is shared.
    pub origin: usize,
    /// Empty if it is the lemma itself, as most are.
    form: String,
    pub count: u32,
    /// Whether the edited style may use it.
    pub edited: bool,
}

stored_fields!(Variant { cell, origin, form, count, edited });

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
    cells: Cells,
    attested: Attested,
    rules: Rules,
}

impl Paradigms {
    pub fn train(treebank: &[GoldSentence]) -> Self {
        let words = || treebank.iter().flat_map(|gold| gold.tree().words().iter().zip(gold.forms()));

        let mut cells = Cells::of(words().map(|(word, _)| word));
        let mut counts = BTreeMap::<(String, usize, String), u32>::new();
        for (word, form) in words() {
            let lemma = casing::fold(&word.lemma).into_owned();
            let cell = cells.find(&word.upos, &word.features).unwrap_or(0);
            *counts.entry((lemma, cell, casing::fold(form).into_owned())).or_default() += 1;
        }
        let mut attested = Attested::default();
        for ((lemma, cell, form), count) in counts {
            let form = if form == lemma { String::new() } else { form };
            attested.entry(lemma).or_default().push(Variant { cell, origin: cell, form, count, edited: true });
        }
        attested
            .values_mut()
            .for_each(|variants| variants.sort_by_key(|variant| (variant.cell, u32::MAX - variant.count)));
        cells.relate(&attested);
        let rules = Rules::train(&attested, &cells);
        Self { cells, attested, rules }
    }

    pub fn features_of(&self, variant: &Variant) -> &Features {
        &self.cells[variant.cell].features
    }

    /// Offers a function word's commonest form of one cell in another, wherever `are_rivals` holds of
    /// the lemma and of the form and features of both cells.
    pub fn share_variants(&mut self, are_rivals: impl Fn(&str, [(&str, &Features); 2]) -> bool) {
        const MIN_COUNT: u32 = 3;
        for (lemma, variants) in &mut self.attested {
            let commonest = || by_cell(variants).map(|variants| &variants[0]);
            let mut shared: Vec<Variant> = Vec::new();
            for own in commonest().filter(|own| self.cells[own.cell].upos.is_closed_class()) {
                for other in commonest().filter(|other| other.count >= MIN_COUNT) {
                    let is_new = |list: &[Variant]| {
                        !list.iter().any(|known| (known.cell, &known.form) == (own.cell, &other.form))
                    };
                    let sides = [own, other].map(|variant| (variant.form(lemma), &self.cells[variant.cell].features));
                    let is_same_class = self.cells[own.cell].upos == self.cells[other.cell].upos;
                    if is_same_class && own.form != other.form && is_new(&shared) && are_rivals(lemma, sides) {
                        shared.push(Variant { cell: own.cell, ..other.clone() });
                    }
                }
            }
            variants.retain(|own| !shared.iter().any(|other| (other.cell, &other.form) == (own.cell, &own.form)));
            variants.extend(shared);
            variants.sort_by_key(|variant| variant.cell);
        }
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

    /// The features as the treebank would write them, if that is otherwise and it contradicts none of them.
    pub fn usual_features(&self, upos: &Upos, features: &Features) -> Option<&Features> {
        let anchor = self.cells.find(upos, features).is_none().then(|| self.cells.anchor(upos, features))??;
        let usual = &self.cells[anchor].features;
        let is_kept = |(name, value)| usual.get(name).map_or(is_unmarked(name, value), |own| overlap(own, value));
        features.iter().all(is_kept).then_some(usual)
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

    /// Each cell, with the number of its lemmas.
    pub fn cells(&self) -> impl Iterator<Item = (&Upos, &Features, usize)> {
        (0..self.cells.len()).map(|id| (&self.cells[id].upos, &self.cells[id].features, self.cells[id].lemmas))
    }

    /// Each lemma with the part of speech, the features and the commonest form of each of its cells.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Upos, &Features, &str)> {
        self.attested.iter().flat_map(move |(lemma, variants)| {
            by_cell(variants).map(move |variants| {
                let cell = &self.cells[variants[0].cell];
                (lemma.as_str(), &cell.upos, &cell.features, variants[0].form(lemma))
            })
        })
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
        encoder.put(&self.cells).put(&self.attested).put(&self.rules);
    }
}

impl Decode for Paradigms {
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Error> {
        let paradigms = Self { cells: decoder.get()?, attested: decoder.get()?, rules: decoder.get()? };
        let in_range = paradigms.attested.values().flatten().all(|variant| variant.cell < paradigms.cells.len());
        if in_range { Ok(paradigms) } else { Err(decoder.malformed("a form belongs to no cell")) }
    }
}
