//! Finds the treebank sentence behind a shuffled tree, by the tree matching of AX Semantics (SR'18).

use std::cmp::Reverse;

use binlin_core::{Condition, Detail, GoldSentence, StableHash, Tree, Word};
use rustc_hash::{FxHashMap, FxHashSet};

/// Matches shuffled trees to the sentences of a treebank, by content alone.
///
/// Words are paired from the root down, by the relation, lemma and UPOS of their whole subtrees.
/// Features and XPOS break ties, and ranks tell identical subtrees apart. Failing that, it accepts
/// the same shape with a few other lemmas, or the same lemmas in another shape.
#[derive(Debug)]
pub struct Aligner<'a> {
    treebank: &'a [GoldSentence],
    by_signature: FxHashMap<u64, Vec<usize>>,
}

/// Where a shuffled tree came from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alignment {
    /// The index of the sentence in the treebank. Of sentences that fit equally well, it is the first.
    pub sentence: usize,
    /// The indices of the input's words, in the order of that sentence.
    pub order: Vec<usize>,
}

impl<'a> Aligner<'a> {
    /// Indexes a treebank.
    pub fn new(treebank: &'a [GoldSentence]) -> Self {
        let mut by_signature = FxHashMap::<_, Vec<_>>::default();
        let mut seen = FxHashSet::default();
        for (index, gold) in treebank.iter().enumerate() {
            if seen.insert(hash_in_order(gold)) {
                signatures(gold.tree()).into_iter().for_each(|key| by_signature.entry(key).or_default().push(index));
            }
        }
        Self { treebank, by_signature }
    }

    /// `None` if no sentence has as many words, and over two thirds of its lemmas in matching places.
    pub fn align(&self, input: &Tree) -> Option<Alignment> {
        signatures(input).iter().find_map(|signature| {
            let candidates = self.by_signature.get(signature)?.iter().filter_map(|&sentence| {
                let gold = &self.treebank[sentence];
                let order = Matching::new(input, gold)?.complete()?;
                Some((fit(input, gold, &order)?, Alignment { sentence, order }))
            });
            candidates.min_by_key(|&(fit, _)| Reverse(fit)).map(|(_, alignment)| alignment)
        })
    }
}

fn essentials(word: &Word) -> StableHash {
    StableHash::of(&word.lemma).text(word.upos.as_str()).text(word.relation.as_str())
}

fn annotation(word: &Word) -> StableHash {
    essentials(word).text(word.xpos.as_deref().unwrap_or("")).text(word.features.as_str())
}

fn ranked_essentials(word: &Word) -> StableHash {
    essentials(word).number(word.placement.rank.map_or(u64::MAX, |rank| rank.cast_unsigned().into()))
}

fn shape(word: &Word) -> StableHash {
    StableHash::of(word.upos.as_str()).text(word.relation.universal())
}

fn spelling(text: &str) -> StableHash {
    StableHash::of(&text.to_lowercase())
}

/// Keys that do not depend on word order, strictest first.
fn signatures(tree: &Tree) -> [u64; 3] {
    let mut lemmas: Vec<_> = tree.words().iter().map(|word| spelling(&word.lemma).value()).collect();
    lemmas.sort_unstable();
    let bag = lemmas.into_iter().fold(StableHash::of(""), StableHash::number).value();
    [tree.subtree_hashes(essentials)[tree.root()], bag, tree.subtree_hashes(shape)[tree.root()]]
}

fn hash_in_order(gold: &GoldSentence) -> u64 {
    let words = gold.tree().words().iter().zip(gold.forms());
    let hashes =
        words.map(|(word, form)| annotation(word).text(form).number(word.head.map_or(0, |head| head as u64 + 1)));
    hashes.map(StableHash::value).fold(StableHash::of(""), StableHash::number).value()
}

/// How well an order explains the input, to be compared; `None` if it is likelier to be chance.
fn fit(input: &Tree, gold: &GoldSentence, order: &[usize]) -> Option<[usize; 3]> {
    let mut position = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &word)| position[word] = place);
    let (mut same_lemmas, mut kept_ranks, mut same_details) = (0, 0, 0);
    for (place, &index) in order.iter().enumerate() {
        let (word, original) = (input.word(index), gold.tree().word(place));
        let spellings = [&original.lemma, &gold.forms()[place]].map(|text| spelling(text));
        same_lemmas += usize::from(spellings.contains(&spelling(&word.lemma)));
        same_details += usize::from(word.head.map(|head| position[head]) == original.head)
            + usize::from(word.xpos == original.xpos)
            + usize::from(word.features == original.features);
        if let (Some(head), Some(rank)) = (word.head, word.placement.rank) {
            let siblings =
                input.children(head).iter().filter_map(|&other| Some((other, input.word(other).placement.rank?)));
            let mut ranked = siblings.chain([(head, 0)]);
            kept_ranks +=
                usize::from(ranked.all(|(other, its)| its == rank || (its < rank) == (position[other] < place)));
        }
    }
    (3 * same_lemmas > 2 * order.len()).then_some([same_lemmas, kept_ranks, same_details])
}

/// A key for each word of the two trees. Words with equal keys may be paired.
struct Criterion {
    input: Vec<u64>,
    gold: Vec<u64>,
}

/// Strictest first.
fn criteria(input: &Tree, gold: &GoldSentence) -> Vec<Criterion> {
    let by_subtree = |gold: &Tree, label: fn(&Word) -> StableHash| Criterion {
        input: input.subtree_hashes(label),
        gold: gold.subtree_hashes(label),
    };
    let lemmas = |tree: &Tree| tree.words().iter().map(|word| spelling(&word.lemma).value()).collect();
    let forms = gold.forms().iter().map(|form| spelling(form).value()).collect();
    let mut criteria = vec![
        by_subtree(gold.tree(), annotation),
        by_subtree(gold.tree(), essentials),
        Criterion { input: lemmas(input), gold: lemmas(gold.tree()) },
        Criterion { input: lemmas(input), gold: forms },
        by_subtree(gold.tree(), shape),
    ];

    // If the input is ranked as this sentence would be, ranks deep inside a subtree identify it too.
    let ranks = by_subtree(&Condition::new(Detail::Plain, true).apply(gold.tree()), ranked_essentials);
    if ranks.input[input.root()] == ranks.gold[gold.tree().root()] {
        let combine = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| a ^ b).collect();
        let both = Criterion {
            input: combine(&ranks.input, &criteria[0].input),
            gold: combine(&ranks.gold, &criteria[0].gold),
        };
        criteria.splice(..0, [both, ranks]);
    }
    criteria
}

struct Matching<'a> {
    input: &'a Tree,
    gold: &'a Tree,
    criteria: Vec<Criterion>,
    is_paired: Vec<bool>,
    /// For each gold word, its input word.
    partners: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    fn new(input: &'a Tree, gold: &'a GoldSentence) -> Option<Self> {
        (input.len() == gold.tree().len()).then(|| Self {
            input,
            gold: gold.tree(),
            criteria: criteria(input, gold),
            is_paired: vec![false; input.len()],
            partners: vec![None; input.len()],
        })
    }

    fn complete(mut self) -> Option<Vec<usize>> {
        // Beyond the root, only a word that hangs elsewhere in the treebank is still unpaired here.
        let gold_top_down = self.gold.top_down();
        for word in self.input.top_down() {
            if self.is_paired[word] {
                continue;
            }
            let mut pending = Vec::new();
            self.pair(&[word], &gold_top_down, &mut pending);
            while let Some((head, original)) = pending.pop() {
                let mut children = self.input.children(head).to_vec();
                children.sort_by_key(|&child| self.input.word(child).placement.rank.unwrap_or(0));
                self.pair(&children, self.gold.children(original), &mut pending);
            }
        }
        self.partners.into_iter().collect()
    }

    /// Among equals the first goes with the first, so ascending ranks meet ascending positions.
    fn pair(&mut self, words: &[usize], originals: &[usize], new_pairs: &mut Vec<(usize, usize)>) {
        for criterion in &self.criteria {
            for &word in words {
                if self.is_paired[word] {
                    continue;
                }
                let fits = |&original: &usize| {
                    self.partners[original].is_none() && criterion.gold[original] == criterion.input[word]
                };
                if let Some(original) = originals.iter().copied().find(fits) {
                    (self.is_paired[word], self.partners[original]) = (true, Some(word));
                    new_pairs.push((word, original));
                }
            }
        }
    }
}
