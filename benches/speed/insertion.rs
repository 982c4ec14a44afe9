//! Insertions a second. An insertion is one child finding its place in its family.

use std::hint::black_box;

use binlin::stage::OrderRequest;
use binlin::{OrdererKind, Search, Tree, Word};
use binlin_core::StableHash;
use binlin_linearize::linearize;
use binlin_store::{Container, Decoder};
use criterion::{BenchmarkId, Criterion, Throughput};

const SEARCHES: [Search; 3] = [Search::Insertion, Search::EasyFirst, Search::Best];

/// Single families of each size, then trees of 1,000 words in each shape.
fn trees() -> Vec<(String, Tree)> {
    let words = [
        ("cat", "NOUN", "nsubj"),
        ("the", "DET", "det"),
        ("old", "ADJ", "amod"),
        ("in", "ADP", "case"),
        ("see", "VERB", "conj"),
    ];
    let tree = |size: usize, children: usize| {
        let word = |(index, (lemma, upos, relation)): (usize, (&str, &str, &str))| match index {
            0 => Word::new(lemma, upos),
            _ => Word::new(lemma, upos).attached((index - 1) / children, relation),
        };
        Tree::new(words.into_iter().cycle().take(size).enumerate().map(word).collect()).unwrap().canonical().0
    };
    let families = [2, 4, 8, 32, 128, 1_000].map(|size| (format!("family-{size}"), tree(size, size)));
    let shapes =
        [("chain", 1), ("binary", 2), ("bushy", 5)].map(|(name, children)| (name.to_owned(), tree(1_000, children)));
    let varied = [128, 1_000].map(|size| (format!("varied-{size}"), varied_family(size)));
    families.into_iter().chain(varied).chain(shapes).collect()
}

/// A family whose members differ. Equal ones tie, and so make the binary tree a list.
fn varied_family(size: usize) -> Tree {
    let treebank = crate::toy_treebank();
    let words: Vec<_> = treebank.iter().flat_map(|gold| gold.tree().words()).collect();
    let word = |index: usize| {
        let pick = |what: &str| words[StableHash::of(what).number(index as u64).value() as usize % words.len()];
        let word = Word::new(&pick("lemma").lemma, pick("upos").upos.clone());
        if index == 0 { word } else { word.attached(0, pick("relation").relation.clone()) }
    };
    Tree::new((0..size).map(word).collect()).unwrap().canonical().0
}

pub fn with_a_table(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("order/table");
    for (name, tree) in trees() {
        let size = tree.len();
        let place = |word: usize| (StableHash::of("place").number(word as u64).value() % 10_000) as f32 / 1_000.0;
        let table: Vec<f32> = (0..size * size).map(|cell| place(cell % size) - place(cell / size)).collect();
        let scorer = |a: usize, b: usize| table[a * size + b];
        group.throughput(Throughput::Elements(size as u64 - 1));
        for search in SEARCHES {
            let id = BenchmarkId::new(search.as_str(), &name);
            group.bench_function(id, |bencher| bencher.iter(|| linearize(black_box(&tree), &scorer, search)));
        }
    }
}

pub fn with_classifiers(criterion: &mut Criterion) {
    // The default orderer's size follows its data, so a toy treebank would flatter it.
    let english = Container::from_bytes(binlin::Model::pretrained("en").unwrap().as_bytes().to_vec()).unwrap();
    for kind in [OrdererKind::Tree, OrdererKind::SynMlp, OrdererKind::AxPairwise] {
        let section =
            crate::trained(10, |data, training| binlin_order::train(kind, "und", data, data, training).unwrap());
        for (backend, compute) in crate::backends() {
            let section = match kind {
                OrdererKind::Tree => english.section("orderer").unwrap(),
                _ => Decoder::new("orderer", section.as_bytes()),
            };
            let orderer = binlin_order::load(section, &compute).unwrap();
            let mut group = criterion.benchmark_group(format!("order/{kind}/{backend}"));
            for (name, tree) in trees() {
                // Small trees come in batches, as they do from a file.
                let batch = vec![tree.clone(); 1_000 / tree.len()];
                group.throughput(Throughput::Elements((batch.len() * (tree.len() - 1)) as u64));
                for search in SEARCHES {
                    let (id, request) = (BenchmarkId::new(search.as_str(), &name), OrderRequest::new(Some(search), 1));
                    group.bench_function(id, |bencher| bencher.iter(|| orderer.order(black_box(&batch), request)));
                }
            }
        }
    }
}
