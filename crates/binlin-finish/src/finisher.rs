use binlin_core::stage::{Finished, Finisher, Form, StageError, Style};
use binlin_core::{GoldSentence, Tree};
use binlin_store::stored_fields;

use crate::capitals::Capitals;
use crate::contractions::Contractions;
use crate::gaps::{Gap, Gaps, Sentence};
use crate::marks::Marks;
use crate::quotes::Quotes;
use crate::{clitics, pairs};

/// A [`Finisher`] that writes as a treebank does.
#[derive(Debug, Clone)]
pub struct TreebankFinisher {
    gaps: Gaps,
    marks: Marks,
    contractions: Contractions,
    capitals: Capitals,
    quotes: Quotes,
}

stored_fields!(TreebankFinisher { gaps, marks, contractions, capitals, quotes });

impl TreebankFinisher {
    /// Learns from a treebank's multiword tokens, spacing and letter case. `language` is a code such as
    /// `pt`, for the table of contractions.
    pub fn train(treebank: &[GoldSentence], language: &str) -> Self {
        Self {
            gaps: Gaps::train(treebank),
            marks: Marks::train(treebank),
            contractions: Contractions::train(treebank, language),
            capitals: Capitals::train(treebank),
            quotes: Quotes::train(treebank),
        }
    }

    fn finish_one(&self, tree: &Tree, forms: &[Form], style: Style) -> Finished {
        let mut cased = self.capitals.recase(tree, forms, style);
        let familiar = self.quotes.made_familiar(&cased);
        let sentence = Sentence::new(tree, &familiar);
        let mut gaps = self.gaps.predict(&sentence);
        self.marks.enforce(&sentence, &mut gaps, style);
        self.contractions.settle(tree, &cased, &mut gaps, style);
        if style == Style::Edited {
            clitics::attach(tree, &cased, &mut gaps);
            pairs::space(tree, &cased, &mut gaps, self.quotes.is_roomy);
        }

        let mut tokens = Vec::with_capacity(tree.len());
        let mut start = 0;
        while start < tree.len() {
            let end = (start + 1..tree.len()).find(|&word| gaps[word] != Gap::Fused).unwrap_or(tree.len());
            let contraction = self.contractions.get(&tree.word(start).upos, &cased[start..end]);
            if end - start > 1 && tree.words()[start..end].iter().any(|word| word.verbatim) {
                // Nothing may change a verbatim word, so only a clitic that simply runs on attaches to it.
                let is_spaced = |word| if word == start { gaps[word] == Gap::Space } else { contraction.is_some() };
                tokens.extend((start..end).map(|word| (is_spaced(word), cased[word].clone(), word..word + 1)));
            } else {
                tokens.push((
                    gaps[start] == Gap::Space,
                    contraction.unwrap_or_else(|| cased[start..end].concat()),
                    start..end,
                ));
            }
            start = end;
        }

        // An abbreviation's stop also ends the sentence.
        if let [.., (_, before, words), (_, mark, _)] = &mut tokens[..]
            && style == Style::Edited
            && mark == "."
            && before.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
            && !tree.word(words.end).verbatim
        {
            words.end = tree.len();
            tokens.pop();
        }

        let opening = tokens.iter_mut().find(|(_, surface, _)| surface.chars().any(char::is_alphanumeric));
        if let Some((_, surface, words)) = opening.filter(|(_, _, words)| !tree.word(words.start).verbatim) {
            self.capitals.open_sentence(surface);
            self.capitals.open_sentence(&mut cased[words.start]);
        }
        let (mut finished, mut cased) = (Finished::default(), cased.into_iter());
        for (space_before, surface, words) in tokens {
            finished.push(space_before, &surface, cased.by_ref().take(words.len()));
        }
        finished
    }
}

impl Finisher for TreebankFinisher {
    fn finish(&self, trees: &[Tree], forms: &[Vec<Form>], style: Style) -> Result<Vec<Finished>, StageError> {
        if !trees.iter().map(Tree::len).eq(forms.iter().map(Vec::len)) {
            return Err("the finisher needs exactly one form for each word".into());
        }
        Ok(trees.iter().zip(forms).map(|(tree, forms)| self.finish_one(tree, forms, style)).collect())
    }
}
