//! Settles each gap once, by the strongest of those who have an opinion on it.

use binlin_core::stage::Style;
use binlin_core::{Tree, Upos};
use binlin_grammar::engine::{self, Spacing, is_value};

use crate::gaps::{Gap, Sentence};
use crate::{TreebankFinisher, pairs};

/// A pronoun that a small treebank seldom shows joined: after another that is, or after its own hyphen.
fn clitic(tree: &Tree, forms: &[String], word: usize, previous: Spacing, usual: Gap) -> Option<Gap> {
    let is_clitic = |word: usize| {
        let own = tree.word(word);
        own.upos == Upos::Pron && !own.verbatim && tree.children(word).is_empty() && own.relation.universal() != "nsubj"
    };
    let has_host = |clitic: usize| tree.word(clitic).head == Some(word.wrapping_sub(2)) && is_clitic(clitic);
    if previous == Spacing::Fused && has_host(word - 1) && has_host(word) {
        return Some(Gap::Fused);
    }
    let has_hyphen = forms[word].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    (has_hyphen && tree.word(word).upos == Upos::Pron && usual == Gap::Space).then_some(Gap::Nothing)
}

/// Whether the last word is a full stop after an abbreviation, whose own stop ends the sentence.
fn is_needless_stop(tree: &Tree, forms: &[String], word: usize) -> bool {
    let follows_abbreviation =
        forms[word - 1].strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    word + 1 == tree.len() && forms[word] == "." && follows_abbreviation && !tree.word(word).verbatim
}

impl TreebankFinisher {
    fn contracts(&self, tree: &Tree, forms: &[String], word: usize) -> bool {
        let (left, right) = (tree.word(word - 1), tree.word(word));
        let is_one_phrase = left.upos == Upos::Adp || left.head == right.head;
        left.upos.is_closed_class()
            && is_one_phrase
            && self.grammar.contractions().get(&forms[word - 1..=word]).is_some()
    }

    /// What stands before each word. `ruled` has been through the grammar's rules for spacing.
    pub(crate) fn spacing(&self, ruled: &engine::Sentence, forms: &[String], style: Style) -> Vec<Spacing> {
        let (tree, is_edited) = (ruled.tree(), style == Style::Edited);
        let mut seen = self.quotes.made_familiar(forms);
        for (index, word) in tree.words().iter().enumerate().filter(|_| is_edited) {
            self.grammar.stand_in(word).into_iter().for_each(|stand_in| stand_in.clone_into(&mut seen.to_mut()[index]));
        }
        let sentence = Sentence::new(tree, &seen);
        let predicted = self.gaps.predict(&sentence, |word| ruled.gaps.get(&word) == Some(&Spacing::Space));
        let paired = if is_edited { pairs::gaps(tree, forms, self.grammar.settings()) } else { Vec::new() };

        let mut settled = vec![Spacing::Space; tree.len()];
        for word in (1..tree.len()).filter(|word| ruled.gaps.get(word) != Some(&Spacing::Space)) {
            let usual = match predicted[word] {
                Gap::Fused if self.contractions.are_mostly_apart(&forms[word - 1..=word]) => Gap::Space,
                Gap::Fused if is_edited && is_value(tree.word(word)) && !tree.word(word).verbatim => Gap::Space,
                Gap::Fused => Gap::Fused,
                other => self.marks.settled(&sentence, word, style).unwrap_or(other),
            };
            let edited = || {
                paired[word]
                    .or_else(|| self.contracts(tree, forms, word).then_some(Gap::Fused))
                    .or_else(|| clitic(tree, forms, word, settled[word - 1], usual))
            };
            settled[word] = match (ruled.gaps.get(&word), is_edited.then(edited).flatten().unwrap_or(usual)) {
                (Some(Spacing::Absorbed), _) if tree.word(word).verbatim => Spacing::Nothing,
                _ if is_edited && is_needless_stop(tree, forms, word) => Spacing::Absorbed,
                (Some(&spacing), _) => spacing,
                (None, Gap::Space) => Spacing::Space,
                (None, Gap::Nothing) => Spacing::Nothing,
                (None, Gap::Fused) => Spacing::Fused,
            };
        }
        settled
    }
}
