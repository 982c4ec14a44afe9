//! The edited style's spacing of marks that open and close, which goes by the end that a mark is at.

use binlin_core::{Tree, Upos};

use crate::gaps::Gap;
use crate::quotes::{DOUBLE, SINGLE};

const ALWAYS_OPENING: [&str; 2] = ["¿", "¡"];
const GUILLEMETS: [&str; 2] = ["«", "»"];

/// `is_roomy` is for a language that keeps its guillemets apart from what they enclose.
pub(crate) fn space(tree: &Tree, forms: &[String], gaps: &mut [Gap], is_roomy: bool) {
    let is_mark = |word: usize| tree.word(word).upos == Upos::Punct;
    let among = |marks: &'static [&'static str]| {
        (0..tree.len()).filter(move |&word| is_mark(word) && marks.contains(&forms[word].as_str()))
    };
    // An odd mark belongs to a quotation that runs over several sentences, and stays as it was predicted.
    let paired = [&DOUBLE[..], &SINGLE].into_iter().filter(|marks| among(marks).count().is_multiple_of(2));
    let ends = paired.flat_map(|marks| among(marks).zip([true, false].into_iter().cycle()));
    for (word, opens) in ends.chain(among(&ALWAYS_OPENING).map(|word| (word, true))) {
        let (inside, outside, neighbour) =
            if opens { (word + 1, word, word.wrapping_sub(1)) } else { (word, word + 1, word + 1) };
        if let Some(gap) = gaps.get_mut(inside) {
            *gap = if is_roomy && GUILLEMETS.contains(&forms[word].as_str()) { Gap::Space } else { Gap::Nothing };
        }
        // A clitic, such as an elided article, may touch the mark.
        let is_word =
            neighbour < tree.len() && !is_mark(neighbour) && forms[neighbour].chars().all(char::is_alphanumeric);
        if is_word && forms[neighbour].chars().count() > 1 {
            gaps[outside] = Gap::Space;
        }
    }
}
