use crate::stage::Form;
use crate::{Features, Realizer, Result, Tree, Upos, Word};

/// Inflection alone.
impl Realizer {
    /// The form of one word, out of context. A noun has its own gender, and other features that are left
    /// out take their unmarked value.
    ///
    /// ```
    /// # use binlin::{Realizer, Upos};
    /// let form = Realizer::english()?.inflect("child", Upos::Noun, "Number=Plur")?;
    /// assert_eq!(form.text, "children");
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn inflect(&self, lemma: &str, upos: impl Into<Upos>, features: &str) -> Result<Form> {
        let (upos, given) = (upos.into(), features.parse::<Features>()?);
        let lexical = self.lexical_features(lemma, &upos, &given)?;
        let tree = single_word(lemma, upos, lexical.iter().chain(given.iter()).collect())?;
        Ok(self.inflected(&[tree])?.swap_remove(0).swap_remove(0))
    }

    /// A lemma's form for each set of features that its part of speech commonly has, commonest first.
    /// It is empty if the inflector keeps no record of them, as those of the BinLin paper do not.
    pub fn paradigm(&self, lemma: &str, upos: impl Into<Upos>) -> Result<Vec<(Features, Form)>> {
        let upos = upos.into();
        let plain = single_word(lemma, upos.clone(), Features::new())?;
        let lexical = self.lexical_features(lemma, &upos, &Features::new())?;
        let mut cells = self.inflector.cells(&plain.word(0).lemma, &upos);
        cells.retain(|cell| lexical.iter().all(|(name, value)| cell.get(name).is_none_or(|own| own == value)));
        let trees = cells.iter().map(|features| single_word(lemma, upos.clone(), features.clone()));
        let forms = self.inflected(&trees.collect::<Result<Vec<_>>>()?)?;
        Ok(cells.into_iter().zip(forms.into_iter().flatten()).collect())
    }

    /// The gender and animacy that a noun would be completed with.
    pub(crate) fn lexical_features(&self, lemma: &str, upos: &Upos, given: &Features) -> Result<Features> {
        if !matches!(upos, Upos::Noun | Upos::Propn) {
            return Ok(Features::new());
        }
        let (completed, _) = self.completed(&[single_word(lemma, upos.clone(), given.clone())?])?;
        Ok(binlin_core::conventions::lexical(&completed[0].word(0).features))
    }
}

pub(crate) fn single_word(lemma: &str, upos: Upos, features: Features) -> Result<Tree> {
    let mut word = Word::new(lemma, upos);
    word.features = features;
    Ok(Tree::new(vec![word])?)
}
