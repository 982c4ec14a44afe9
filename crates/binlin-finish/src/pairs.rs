//! The edited style's spacing of marks that open and close, which goes by the end that a mark is at.

use binlin_core::{Tree, Upos};
use binlin_grammar::engine::Settings;

use crate::gaps::Gap;

/// For each word, the gap before it, if a paired mark settles that.
pub(crate) fn gaps(tree: &Tree, forms: &[String], settings: &Settings) -> Vec<Option<Gap>> {
    let mut gaps = vec![None; tree.len()];
    let is_mark = |word: usize| tree.word(word).upos == Upos::Punct;
    let among = |marks: &[String]| -> Vec<_> {
        (0..tree.len()).filter(|&word| is_mark(word) && marks.contains(&forms[word])).collect()
    };
    // An odd mark belongs to a quotation that runs over several sentences, and stays as it was predicted.
    let paired = [&settings.double_quotes, &settings.single_quotes].map(|marks| among(marks));
    let paired = paired.into_iter().filter(|marks| marks.len().is_multiple_of(2));
    let ends = paired.flat_map(|marks| marks.into_iter().zip([true, false].into_iter().cycle()));
    for (word, opens) in ends.chain(among(&settings.opening_marks).into_iter().map(|word| (word, true))) {
        let (inside, outside, neighbour) =
            if opens { (word + 1, word, word.wrapping_sub(1)) } else { (word, word + 1, word + 1) };
        if let Some(gap) = gaps.get_mut(inside) {
            *gap = Some(if settings.spaced_quotes.contains(&forms[word]) { Gap::Space } else { Gap::Nothing });
        }
        // A clitic, such as an elided article, may touch the mark.
        let is_word =
            neighbour < tree.len() && !is_mark(neighbour) && forms[neighbour].chars().all(char::is_alphanumeric);
        if is_word && forms[neighbour].chars().count() > 1 {
            gaps[outside] = Some(Gap::Space);
        }
    }
    gaps
}
