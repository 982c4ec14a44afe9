//! The default orderer: a pairwise classifier over words that have seen their tree.

mod network;
mod symbols;
#[cfg(feature = "train")]
mod training;

use binlin_core::Tree;
use binlin_core::stage::Search;
use binlin_nn::{Arcs, Bags, Compute, Error, Layers, Vocabulary};
use binlin_store::Decoder;
#[cfg(feature = "train")]
pub(crate) use training::train;

use self::network::{Members, Network, Shape};
use crate::families::{Families, Need, pair_index, pairs_within};
use crate::pairwise::{Classifier, Pairwise, in_chunks};
use crate::scores::Scores;

pub(crate) struct TreeClassifier {
    vocabulary: Vocabulary,
    network: Network,
}

pub(crate) fn load(section: &mut Decoder, compute: &Compute) -> Result<Pairwise<TreeClassifier>, Error> {
    let (shape, vocabulary): (Shape, Vocabulary) = section.get()?;
    let network = Network::new(&mut Layers::stored(compute, &section.get()?), shape, vocabulary.size())?;
    // The rules for the neutral order, which the grammar now has.
    section.get_in_format_1::<Vec<(String, (f32, Vec<String>))>>()?;
    let mut orderer = orderer(vocabulary, network, compute);
    orderer.crossings = section.get()?;
    Ok(orderer)
}

fn orderer(vocabulary: Vocabulary, network: Network, compute: &Compute) -> Pairwise<TreeClassifier> {
    Pairwise::new(TreeClassifier { vocabulary, network }, Search::Best, compute)
}

impl Classifier for TreeClassifier {
    type Encoded = Members;

    fn encode(&self, trees: &[&Tree], families: &Families, compute: &Compute) -> Members {
        let mut words = Bags::default();
        for tree in trees {
            for (index, size) in tree.subtree_sizes().into_iter().enumerate() {
                let symbols = symbols::of_word(tree, index, size).map(|(_, symbol)| symbol);
                let hint = tree.word(index).placement.rank.map(symbols::of_hint);
                words.push(symbols.chain(hint).map(|symbol| self.vocabulary.id(symbol)));
            }
        }
        self.network.members(&words, &Arcs::of(trees.iter().copied()), families, compute, None)
    }

    fn score(&self, members: &Members, families: &Families, compute: &Compute) -> Result<Scores, Error> {
        let pairs = in_chunks(families.dense_pairs(), compute, |pairs| self.network.pairs(members, pairs, compute))?;
        Ok(log_probabilities(families, pairs.as_chunks().0, compute.read(members.edges.clone())?.as_chunks().0))
    }

    fn precedes(
        &self,
        members: &Members,
        _: &Families,
        pairs: &[(usize, usize)],
        compute: &Compute,
    ) -> Result<Vec<f32>, Error> {
        let both_ways = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let logits = in_chunks(both_ways, compute, |pairs| self.network.precedence(members, pairs, compute))?;
        Ok(logits.as_chunks().0.iter().map(|[forward, _, backward, _]| forward - backward).collect())
    }
}

/// Makes precedence antisymmetric, and scores a pair's adjacency as the log-probability of the
/// successor plus that of the predecessor.
fn log_probabilities(families: &Families, mut pairs: &[[f32; 2]], edges: &[[f32; 2]]) -> Scores {
    let mut scores = Scores::default();
    let weight = |logit: f32| logit.clamp(-40.0, 40.0).exp();
    let mut totals = Vec::new();

    for (members, &(.., need)) in families.members.iter().zip(&families.heads) {
        if need != Need::AllPairs {
            scores.first.resize(members.end, 0.0);
            scores.last.resize(members.end, 0.0);
            continue;
        }
        let (size, edges) = (members.len(), &edges[members.clone()]);
        let own;
        (own, pairs) = pairs.split_at(size * (size - 1));
        // For each member, the log of the total weight of its predecessors and of its successors.
        totals.clear();
        totals.extend(edges.iter().map(|edge| edge.map(weight)));
        for ((a, b), pair) in pairs_within(0..size).zip(own) {
            let weight = weight(pair[1]);
            totals[a][1] += weight;
            totals[b][0] += weight;
        }
        totals.iter_mut().for_each(|total| *total = total.map(f32::ln));
        for ((a, b), pair) in pairs_within(0..size).zip(own) {
            scores.precedes.push(pair[0] - own[pair_index(size, b, a)][0]);
            scores.adjacent.push(2.0 * pair[1] - totals[a][1] - totals[b][0]);
        }
        for (edge, total) in edges.iter().zip(&totals) {
            scores.first.push(edge[0] - total[0]);
            scores.last.push(edge[1] - total[1]);
        }
    }
    scores
}
