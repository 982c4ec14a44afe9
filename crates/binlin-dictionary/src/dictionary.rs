use std::collections::BTreeMap;
use std::sync::Arc;

use binlin_core::conventions::LEXICAL;
use binlin_core::{Features, Upos, casing};
use binlin_store::{Decoder, Error, stored_fields};

use crate::Paradigms;
use crate::cells::CONFLICT;
use crate::word_class::WordClass;

/// In letters. A shorter last part is more often a suffix that looks like a noun.
const MIN_LAST_PART: usize = 4;
const MIN_FIRST_PART: usize = 3;
const MAX_COMPOUND: usize = 80;

/// A part of speech has more feature values than a dictionary can tell apart.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the dictionary's {0} forms have over 128 different feature values; keep only the features that inflect")]
pub struct TooManyFeatures(Upos);

/// Inflection classes, and which lemmas are in them. Lemmas may have any letter case and a treebank's
/// markup; forms come in lower case.
#[derive(Debug, Clone)]
pub struct Dictionary {
    by_upos: Arc<BTreeMap<String, WordClass>>,
}

stored_fields!(Dictionary { by_upos });

/// What a lemma has by itself, if all its cells agree: the features, and the values that count.
fn inherent(upos: &Upos) -> &'static [(&'static str, Option<&'static str>)] {
    match upos {
        Upos::Noun => &[("Gender", None), ("Animacy", None), ("Number", Some("Plur"))],
        Upos::Propn => &[("Gender", None), ("Animacy", None)],
        Upos::Verb => &[("Aspect", None), ("Voice", Some("Mid"))],
        _ => &[],
    }
}

impl Dictionary {
    /// The name of its section in a model file.
    pub const SECTION: &str = "dictionary";

    /// Groups the lemmas into inflection classes.
    pub fn train(paradigms: &Paradigms) -> Result<Self, TooManyFeatures> {
        let mut groups = BTreeMap::<&str, Vec<_>>::new();
        paradigms.list.iter().for_each(|paradigm| groups.entry(paradigm.upos.as_str()).or_default().push(paradigm));
        let train = |(upos, own): (&str, Vec<_>)| {
            let class = WordClass::train(&own, &paradigms.cells).ok_or_else(|| TooManyFeatures(upos.into()))?;
            Ok((upos.to_owned(), class))
        };
        Ok(Self { by_upos: Arc::new(groups.into_iter().map(train).collect::<Result<_, _>>()?) })
    }

    /// The dictionary in the same model file as another section, if there is one.
    pub fn beside(section: &Decoder) -> Result<Option<Self>, Error> {
        section.get_shared(Self::SECTION)
    }

    /// An auxiliary conjugates as the verb does.
    fn word_class(&self, upos: &Upos) -> Option<&WordClass> {
        self.by_upos.get(upos.as_str()).or_else(|| self.by_upos.get("VERB").filter(|_| *upos == Upos::Aux))
    }

    /// Whether it can say anything of this part of speech.
    pub fn covers(&self, upos: &Upos) -> bool {
        self.word_class(upos).is_some() || (*upos == Upos::Propn && self.covers(&Upos::Noun))
    }

    /// Whether the lemma was trained on.
    pub fn knows(&self, lemma: &str, upos: &Upos) -> bool {
        self.word_class(upos).is_some_and(|own| own.class_of(&casing::lookup_form(lemma)).is_some())
    }

    /// Splits an unknown noun before the longest known one that it ends in, as German *Warn-streik*.
    pub fn split_compound<'a>(&self, lemma: &'a str) -> Option<(&'a str, &'a str)> {
        let letters = lemma.chars().count();
        let starts = lemma.char_indices().take(letters.checked_sub(MIN_LAST_PART)? + 1).skip(MIN_FIRST_PART);
        let mut splits = starts.map(|(start, _)| lemma.split_at(start));
        let is_unknown = letters <= MAX_COMPOUND && !self.knows(lemma, &Upos::Noun);
        is_unknown.then(|| splits.find(|(_, last)| self.knows(last, &Upos::Noun)))?
    }

    /// Whether any cell of this part of speech has a value of this feature.
    pub fn has_feature(&self, upos: &Upos, name: &str) -> bool {
        self.word_class(upos).is_some_and(|own| own.cells.has_feature(name))
    }

    /// Every cell, with its part of speech.
    pub fn cells(&self) -> impl Iterator<Item = (&str, &Features)> {
        self.by_upos.iter().flat_map(|(upos, own)| own.cells.list.iter().map(move |cell| (upos.as_str(), cell)))
    }

    /// The cells of a known lemma.
    pub fn cells_of(&self, lemma: &str, upos: &Upos) -> Vec<Features> {
        let Some(own) = self.word_class(upos) else { return Vec::new() };
        let class = own.class_of(&casing::lookup_form(lemma)).unwrap_or_default();
        let is_new = |&(index, slot): &(usize, &(u32, u32))| class[..index].iter().all(|other| other.0 != slot.0);
        class.iter().enumerate().filter(is_new).map(|(_, slot)| own.cells.list[slot.0 as usize].clone()).collect()
    }

    /// What a known lemma has in all its forms: a noun's gender, a verb's aspect, the plural of *trousers*.
    pub fn lexical_features(&self, lemma: &str, upos: &Upos) -> Option<Features> {
        let own = self.word_class(upos).filter(|_| !inherent(upos).is_empty())?;
        let lemma = casing::lookup_form(lemma);
        let class = own.class_of(&lemma)?;
        let values = own.values_of(class);
        let value = |&(name, wanted): &(&'static str, Option<&str>)| {
            let value =
                own.cells.only_value(name, values).filter(|&value| wanted.is_none_or(|wanted| wanted == value))?;
            // A noun whose singular is merely missing is not its own plural.
            let costs = || own.cells.costs([(name, value)].into_iter());
            (name != "Number" || own.forms(class, &lemma, &costs()).any(|form| form == lemma)).then_some((name, value))
        };
        Some(inherent(upos).iter().filter_map(value).collect())
    }

    /// The usual gender and animacy of a known noun, or else those of the nouns that end like it.
    pub fn guess_gender(&self, lemma: &str) -> Option<Features> {
        let own = self.word_class(&Upos::Noun).filter(|own| own.cells.has_feature("Gender"))?;
        let lemma = casing::lookup_form(lemma);
        // Of a noun with both genders, the lemma is one's own form or, failing that, the masculine's.
        let usual = |class: &[(u32, u32)]| {
            let gender = |cell: u32| own.cells.only_value("Gender", own.cells.set(cell as usize));
            let gendered = class.iter().filter(|slot| gender(slot.0).is_some());
            let &(cell, _) =
                gendered.min_by_key(|&&(cell, edit)| (!own.is_identity(edit), gender(cell) != Some("Masc")))?;
            let set = own.cells.set(cell as usize);
            Some(LEXICAL.map(|name| Some((name, own.cells.only_value(name, set)?))))
        };
        let values = match own.class_of(&lemma) {
            Some(class) => usual(class)?,
            None => own.vote(&lemma, usual)?.0,
        };
        Some(values.into_iter().flatten().collect())
    }

    /// The forms of a known lemma for these features, the usual one first.
    pub fn forms(&self, lemma: &str, upos: &Upos, features: &Features) -> Vec<String> {
        let lemma = casing::lookup_form(lemma);
        let Some((own, class)) = self.word_class(upos).and_then(|own| Some((own, own.class_of(&lemma)?))) else {
            return Vec::new();
        };
        let forms = |costs: Vec<u32>| own.forms(class, &lemma, &costs).collect::<Vec<_>>();
        let exact = forms(own.cells.costs(features.iter()));
        if !exact.is_empty() {
            return exact;
        }
        // The lemma overrules a wrong aspect or animacy. Another gender, though, may ask for another word.
        let lexical = self.lexical_features(&lemma, upos).unwrap_or_default();
        forms(own.cells.costs(features.iter().filter(|&(name, _)| name == "Gender" || lexical.get(name).is_none())))
    }

    /// The form that the lemmas with the same ending suggest, and how sure they are, from 0 to 1.
    /// A name goes by common nouns if the dictionary has no names with such a form.
    pub fn guess(&self, lemma: &str, upos: &Upos, features: &Features) -> Option<(String, f32)> {
        let lemma = casing::lookup_form(lemma);
        let guess = |upos| {
            let own = self.word_class(upos)?;
            let costs =
                Some(own.cells.costs(features.iter())).filter(|costs| costs.iter().any(|&cost| cost != CONFLICT))?;
            own.vote(&lemma, |class| own.forms(class, &lemma, &costs).next())
        };
        guess(upos).or_else(|| guess(&Upos::Noun).filter(|_| *upos == Upos::Propn))
    }
}
