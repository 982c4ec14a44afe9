use std::hint::black_box;

use binlin::conllu::{Input, Reader, TreeReader};
use binlin::{InflectorKind, Lexicon, Model, Realizer, Style, Tree};
use binlin_store::Decoder;
use criterion::{BenchmarkId, Criterion, Throughput};

fn words(trees: &[Tree]) -> Throughput {
    Throughput::Elements(trees.iter().map(Tree::len).sum::<usize>() as u64)
}

fn everyday_trees() -> Vec<Tree> {
    let input = Input::from_text("everyday", include_str!("../../tests/data/everyday-en.jsonl"));
    TreeReader::new(input).unwrap().map(Result::unwrap).collect()
}

/// `benches/parsers` sets this beside other crates.
pub fn parsing(criterion: &mut Criterion) {
    let text = crate::TOY_TREEBANK.repeat(100);
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("sentences", |bencher| bencher.iter(|| Reader::new(Input::from_text("toy", &text)).count()));
    group.bench_function("trees", |bencher| {
        bencher.iter(|| TreeReader::new(Input::from_text("toy", &text)).unwrap().count())
    });
}

pub fn inflectors(criterion: &mut Criterion) {
    let trees: Vec<_> = crate::toy_treebank().iter().map(|gold| gold.tree().clone()).collect();
    let mut group = criterion.benchmark_group("inflect");
    group.throughput(words(&trees));
    for &kind in InflectorKind::ALL {
        let section =
            crate::trained(20, |data, training| binlin_morph::train(kind, "en", data, data, training).unwrap());
        for (backend, compute) in crate::backends() {
            let inflector = binlin_morph::load(Decoder::new("inflector", section.as_bytes()), &compute).unwrap();
            let inflect = || inflector.inflect(black_box(&trees), Style::Corpus, &Lexicon::new());
            group.bench_function(BenchmarkId::new(kind.as_str(), backend), |bencher| bencher.iter(inflect));
        }
    }
}

pub fn pipeline(criterion: &mut Criterion) {
    let trees = everyday_trees();
    let sentence = trees.iter().find(|tree| tree.word(tree.root()).lemma == "try").unwrap();
    for (backend, _) in crate::backends() {
        let load = || Realizer::on(&Model::pretrained("en").unwrap(), backend).unwrap();
        let realizer = load();
        let mut group = criterion.benchmark_group(format!("english/{backend}"));
        group.bench_function("load", |bencher| bencher.iter(load));
        group.bench_function("one-sentence", |bencher| bencher.iter(|| realizer.realize(black_box(sentence))));
        group.throughput(words(&trees));
        group.bench_function("batch", |bencher| bencher.iter(|| realizer.realize_batch(black_box(&trees))));
    }
}
