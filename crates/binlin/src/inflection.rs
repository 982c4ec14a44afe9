use crate::stage::Form;
use crate::{Features, Realizer, Result, Tree, Upos, Word};

/// Inflection alone.
impl Realizer {
    /// The form of one word, out of context. Features that are left out take their unmarked value.
    ///
    /// ```
    /// # use binlin::{Realizer, Upos};
    /// let form = Realizer::english()?.inflect("child", Upos::Noun, "Number=Plur")?;
    /// assert_eq!(form.text, "children");
    /// # Ok::<(), binlin::Error>(())
    /// ```
    pub fn inflect(&self, lemma: &str, upos: impl Into<Upos>, features: &str) -> Result<Form> {
        let tree = single_word(lemma, upos.into(), features.parse()?)?;
        Ok(self.inflected(&[tree])?.swap_remove(0).swap_remove(0))
    }

    /// A lemma's form for each set of features that its part of speech commonly has, commonest first.
    /// It is empty if the inflector keeps no record of them, as those of the BinLin paper do not.
    pub fn paradigm(&self, lemma: &str, upos: impl Into<Upos>) -> Result<Vec<(Features, Form)>> {
        let upos = upos.into();
        let plain = single_word(lemma, upos.clone(), Features::new())?;
        let cells = self.inflector.cells(&plain.word(0).lemma, &upos);
        let trees = cells.iter().map(|features| single_word(lemma, upos.clone(), features.clone()));
        let forms = self.inflected(&trees.collect::<Result<Vec<_>>>()?)?;
        Ok(cells.into_iter().zip(forms.into_iter().flatten()).collect())
    }
}

fn single_word(lemma: &str, upos: Upos, features: Features) -> Result<Tree> {
    let mut word = Word::new(lemma, upos);
    word.features = features;
    Ok(Tree::new(vec![word])?)
}
