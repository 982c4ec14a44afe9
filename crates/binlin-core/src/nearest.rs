//! Finds the name that a misspelt one was meant to be.

/// Names are short, so letters beyond these only count as differences.
const COMPARED_LETTERS: usize = 64;
/// These lose ties: `subj` is as near to `csubj` as to `nsubj`, but seldom means it.
const RARE: [&str; 2] = ["csubj", "csubj:pass"];

/// The known name that `name` most resembles, ignoring letter case, or `None` if none is close.
///
/// A name that begins the other is close however much is left over. Of equally close names, the first
/// usually wins.
///
/// ```
/// use binlin_core::nearest_name;
///
/// assert_eq!(nearest_name("Plural", ["Sing", "Dual", "Plur"]), Some("Plur"));
/// assert_eq!(nearest_name("weight", ["Sing", "Dual", "Plur"]), None);
/// ```
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = Folded::new(name);
    let rated = known.into_iter().filter_map(|candidate| Some((name.remoteness(&Folded::new(candidate))?, candidate)));
    rated.min_by_key(|&(remoteness, candidate)| (remoteness, RARE.contains(&candidate))).map(|(_, candidate)| candidate)
}

struct Folded {
    letters: String,
    length: usize,
}

impl Folded {
    fn new(name: &str) -> Self {
        let letters = || name.trim().chars().flat_map(char::to_lowercase);
        Self { letters: letters().take(COMPARED_LETTERS).collect(), length: letters().count() }
    }

    /// A key that is least for the best match.
    fn remoteness(&self, other: &Self) -> Option<[usize; 3]> {
        let (shorter, longer) = (self.length.min(other.length), self.length.max(other.length));
        let edits = strsim::osa_distance(&self.letters, &other.letters) + longer.saturating_sub(COMPARED_LETTERS);
        let common = self.letters.chars().zip(other.letters.chars()).take_while(|(a, b)| a == b).count();
        let is_prefix = common == shorter && shorter >= 3;
        let cost = if is_prefix { edits.min(1) } else { edits };
        // A letter is likelier to be dropped or added than replaced: `dobj` is `obj`, not `iobj`.
        let replaced = edits.saturating_sub(longer - shorter);
        (is_prefix || 2 * edits < longer + usize::from(common > 0)).then_some([cost, replaced, edits])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Relation, Upos};

    #[test]
    fn slips_and_longer_spellings_find_their_name() {
        let relation = |name| nearest_name(name, Relation::NAMES.iter().copied());
        assert_eq!(["subj", "nsbuj", "object", "dobj"].map(relation), ["nsubj", "nsubj", "obj", "obj"].map(Some));
        let upos = |name| nearest_name(name, Upos::NAMES.iter().copied());
        assert_eq!(["adjective", "nuon", "CONJ", "Adv"].map(upos), ["ADJ", "NOUN", "CCONJ", "ADV"].map(Some));
        assert_eq!(nearest_name("Present", ["Past", "Pres", "Fut"]), Some("Pres"));
    }

    #[test]
    fn strangers_find_nothing() {
        for name in ["", "7", "banana", &"é".repeat(10_000)] {
            assert_eq!(nearest_name(name, Upos::NAMES.iter().copied()), None);
        }
        assert_eq!(nearest_name("Plur", []), None);
    }
}
