//! CoNLL-U parsers side by side, on the file that `CONLLU_FILE` names. It must have no ranges, empty
//! nodes or DEPS, which some of them cannot read. `scripts/compare_speed.py` makes one and runs this.

use binlin_conllu::{Input, Reader};
use conllu::io::ReadSentence;
use criterion::{Criterion, Throughput};
use rustling::conllu::BaseConllu;

/// Each gives the number of sentences.
const PARSERS: [(&str, fn(&str) -> usize); 5] = [
    ("binlin", |text| Reader::new(Input::from_text("file", text)).map(Result::unwrap).count()),
    ("conll", |text| conll::conllu::parser::parse(text.lines().map(String::from).collect()).unwrap().sentences.len()),
    ("conllu", |text| conllu::io::Reader::new(text.as_bytes()).sentences().map(Result::unwrap).count()),
    ("rs-conllu", |text| text.split_terminator("\n\n").map(|block| rs_conllu::parse_sentence(block).unwrap()).count()),
    ("rustling", |text| {
        rustling::conllu::Conllu::from_strs(vec![text.to_owned()], None, false).unwrap().sentences().len()
    }),
];

fn main() {
    let text = std::fs::read_to_string(std::env::var("CONLLU_FILE").expect("set CONLLU_FILE")).unwrap();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Bytes(text.len() as u64));
    for (name, parse) in PARSERS {
        assert_eq!(parse(&text), text.split_terminator("\n\n").count(), "{name}");
        group.bench_function(name, |bencher| bencher.iter(|| parse(&text)));
    }
}
