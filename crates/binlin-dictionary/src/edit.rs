//! How a form differs from its lemma, written so that it carries over to other lemmas.
//!
//! An edit is two patterns with a tab between: `*o??r` and `*ue??` turn *contar* into *cuenta*. `*` is the
//! first run of letters that the two words share, of any length, and `?` is any other shared letter.

const STEM: char = '\u{1}';
const LETTER: char = '\u{2}';

/// The start in each of the longest run that they share, and its length. Of equals, the earliest.
fn longest_shared(a: &[char], b: &[char]) -> (usize, usize, usize) {
    let mut best = (0, 0, 0);
    for i in 0..a.len() {
        for j in 0..b.len() {
            let length = a[i..].iter().zip(&b[j..]).take_while(|(a, b)| a == b).count();
            if length > best.2 {
                best = (i, j, length);
            }
        }
    }
    best
}

fn describe(lemma: &[char], form: &[char], patterns: &mut [String; 2]) {
    let (i, j, length) = longest_shared(lemma, form);
    if length == 0 {
        patterns[0].extend(lemma);
        return patterns[1].extend(form);
    }
    describe(&lemma[..i], &form[..j], patterns);
    let shared = if patterns[0].contains(STEM) { vec![LETTER; length] } else { vec![STEM] };
    patterns.iter_mut().for_each(|pattern| pattern.extend(&shared));
    describe(&lemma[i + length..], &form[j + length..], patterns);
}

pub(crate) fn between(lemma: &str, form: &str) -> String {
    let mut patterns = Default::default();
    describe(&Vec::from_iter(lemma.chars()), &Vec::from_iter(form.chars()), &mut patterns);
    patterns.join("\t")
}

/// The form, if the lemma fits the edit.
pub(crate) fn apply(edit: &str, lemma: &str) -> Option<String> {
    let (from, to) = edit.split_once('\t')?;
    let Some((before, after)) = from.split_once(STEM) else { return (from == lemma).then(|| to.to_owned()) };
    let rest = lemma.strip_prefix(before)?;
    let ending = binlin_core::casing::suffix(rest, after.chars().count());
    let stem = &rest[..rest.len() - ending.len()];
    let pairs = || after.chars().zip(ending.chars());
    if stem.is_empty() || !pairs().all(|(wanted, letter)| wanted == LETTER || wanted == letter) {
        return None;
    }
    let mut kept = pairs().filter(|&(wanted, _)| wanted == LETTER).map(|(_, letter)| letter);
    let mut form = String::with_capacity(lemma.len() + to.len());
    for sign in to.chars() {
        match sign {
            STEM => form.push_str(stem),
            LETTER => form.push(kept.next()?),
            letter => form.push(letter),
        }
    }
    Some(form)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_carries_over_to_another_lemma() {
        for [lemma, form, other, expected] in [
            ["contar", "cuenta", "apostar", "apuesta"],
            ["werken", "gewerkt", "danken", "gedankt"],
            ["go", "went", "go", "went"],
        ] {
            assert_eq!(apply(&between(lemma, form), lemma).as_deref(), Some(form));
            assert_eq!(apply(&between(lemma, form), other).as_deref(), Some(expected));
        }
        assert_eq!(apply(&between("carry", "carries"), "walk"), None);
    }
}
