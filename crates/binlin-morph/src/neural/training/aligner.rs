//! Aligns the letters of a lemma with those of its form, for the hard-attention decoder to follow.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Same(char),
    Replace(char),
    Delete,
    Insert(char),
}

/// An alignment of least edit distance. Of equals it takes the one that matches earliest, so that
/// the stem lines up with the stem and affixes are learned in one place.
pub(super) fn align(lemma: &str, form: &str) -> Vec<Link> {
    let (lemma, form): (Vec<char>, Vec<char>) = (lemma.chars().collect(), form.chars().collect());
    let width = form.len() + 1;
    // The cost and first link of aligning `lemma[i..]` with `form[j..]`.
    let mut rest = vec![(0, None); (lemma.len() + 1) * width];
    for (i, j) in (0..=lemma.len()).rev().flat_map(|i| (0..width).rev().map(move |j| (i, j))) {
        let cost = |i: usize, j: usize| rest[i * width + j].0;
        let ways = [
            lemma.get(i).zip(form.get(j)).map(|(&a, &b)| match a == b {
                true => (cost(i + 1, j + 1), Some(Link::Same(b))),
                false => (cost(i + 1, j + 1) + 3, Some(Link::Replace(b))),
            }),
            lemma.get(i).map(|_| (cost(i + 1, j) + 2, Some(Link::Delete))),
            form.get(j).map(|&b| (cost(i, j + 1) + 2, Some(Link::Insert(b)))),
        ];
        rest[i * width + j] = ways.into_iter().flatten().min_by_key(|way| way.0).unwrap_or((0, None));
    }
    let (mut links, mut at) = (Vec::new(), 0);
    while let Some(link) = rest[at].1 {
        at += match link {
            Link::Delete => width,
            Link::Insert(_) => 1,
            _ => width + 1,
        };
        links.push(link);
    }
    links
}

#[cfg(test)]
mod tests {
    use super::Link::*;
    use super::*;

    #[test]
    fn the_stem_is_matched_and_the_affix_inserted_after_it() {
        assert_eq!(align("sit", "sitting")[2..4], [Same('t'), Insert('t')]);
        assert_eq!(align("sing", "sang"), [Same('s'), Replace('a'), Same('n'), Same('g')]);
        assert_eq!(align("ab", "a"), [Same('a'), Delete]);
    }
}
