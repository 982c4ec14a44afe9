//! What the network knows of a word of a deep tree. These symbols are part of the model format.

use binlin_core::{StableHash, Tree, Word, casing};

/// The symbols of each word. `is_known` says whether a word's lemma may be used: training hides some, as if they were new.
pub(crate) fn of_tree(tree: &Tree, is_known: impl FnMut(&Word) -> bool) -> Vec<Vec<StableHash>> {
    let (sizes, is_known): (_, Vec<_>) = (tree.subtree_sizes(), tree.words().iter().map(is_known).collect());
    (0..tree.len()).map(|index| of_word(tree, index, &sizes, &is_known)).collect()
}

fn of_word(tree: &Tree, index: usize, sizes: &[usize], is_known: &[bool]) -> Vec<StableHash> {
    let lemma = |index: usize| is_known[index].then(|| casing::lookup_form(&tree.word(index).lemma));
    let word = tree.word(index);
    let (upos, label, spelling) = (word.upos.as_str(), word.relation.as_str(), casing::lookup_form(&word.lemma));
    let size = [1, 2, 3, 4, 6, 9, 14].iter().take_while(|&&bound| bound < sizes[index]).count();
    let role = StableHash::of("role").text(upos).text(label);
    let mut symbols = vec![
        StableHash::of("upos").text(upos),
        StableHash::of("label").text(label),
        role,
        StableHash::of("ending").text(casing::suffix(&spelling, 3)),
        StableHash::of("shape").text(casing::shape(&word.lemma)),
        StableHash::of("size").number(size as u64),
        StableHash::of("features").text(upos).text(word.features.as_str()),
    ];
    symbols.extend(word.features.items().map(|item| StableHash::of("feature").text(item)));
    symbols.extend(word.placement.rank.map(|rank| StableHash::of("rank").number((rank.clamp(-3, 3) + 3) as u64)));
    symbols.extend(lemma(index).iter().flat_map(|own| [StableHash::of("lemma").text(own), role.text(own)]));
    for &child in tree.children(index) {
        let own = tree.word(child);
        let kind = StableHash::of("child").text(own.relation.as_str()).text(own.upos.as_str());
        symbols.push(kind);
        symbols.extend(lemma(child).filter(|_| own.upos.is_closed_class()).map(|own| kind.text(&own)));
    }
    let Some(head) = word.head else { return symbols };
    let under = role.text("under").text(tree.word(head).upos.as_str());
    symbols.extend([under, under.text("as").text(tree.word(head).relation.as_str())]);
    if let Some(governor) = lemma(head) {
        symbols.push(StableHash::of("governor").text(&governor).text(label));
        symbols.extend(lemma(index).map(|own| StableHash::of("pair").text(&governor).text(&own)));
    }
    symbols.extend(lemma(index).map(|own| under.text("lemma").text(&own)));
    let siblings = tree.children(head).iter().filter(|&&other| other != index).map(|&other| tree.word(other));
    let rivals = siblings.filter(|other| other.relation == word.relation).count().min(3);
    symbols.push(StableHash::of("rivals").text(label).number(rivals as u64));
    symbols
}
