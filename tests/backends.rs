//! ndarray and wgpu compute what flex does, for every model. wgpu may use a software adapter.

#[allow(dead_code, reason = "shared with the facade's tests")]
#[path = "facade/toy.rs"]
mod toy;

use std::sync::{LazyLock, Mutex, mpsc};

use binlin::conllu::{Input, TreeReader};
use binlin::stage::{Completer, Expander, OrderRequest};
use binlin::{Backend, Device, GoldSentence, InflectorKind, Lexicon, Model, OrdererKind, Realizer, Style, Tree};
use binlin_agree::TreeCompleter;
use binlin_deep::{Example, Pruned, TreeExpander};
use binlin_nn::{Compute, Progress, Training};
use binlin_store::{Decoder, Encoder};

const OTHERS: [Backend; 2] = [Backend::Ndarray, Backend::Wgpu];

static TREEBANK: LazyLock<Vec<GoldSentence>> = LazyLock::new(|| toy::treebank("backends", 4));

fn open(backend: Backend) -> Compute {
    Compute::open(backend, true).unwrap()
}

fn assert_close(backend: Backend, what: &str, ours: &[f32], flex: &[f32], tolerance: impl Fn(f32) -> f32) {
    assert!(!flex.is_empty() && ours.len() == flex.len(), "{backend}: {} {what} against {}", ours.len(), flex.len());
    for (ours, &flex) in ours.iter().zip(flex) {
        assert!((ours - flex).abs() <= tolerance(flex), "{backend}: {what} {ours} against {flex}");
    }
}

/// Trains a few steps on each backend, then runs one set of weights on all of them.
fn check(train: impl Fn(Training) -> Encoder, run: impl Fn(Decoder, &Compute, Vec<Tree>)) {
    let trained = |backend| {
        let losses = Mutex::new(Vec::new());
        let progress = |progress: &Progress| losses.lock().unwrap().push(progress.loss);
        let compute = open(backend);
        let mut training = Training::new(&compute);
        (training.epochs, training.progress) = (Some(3), &progress);
        let section = train(training);
        (section, losses.into_inner().unwrap())
    };
    let outputs = |section: &Encoder, backend| {
        let (observer, outputs) = mpsc::channel();
        let trees = TREEBANK.iter().map(|gold| gold.tree().canonical().0).collect();
        run(Decoder::new("test", section.as_bytes()), &open(backend).observed(observer), trees);
        outputs.try_iter().flatten().collect::<Vec<f32>>()
    };
    let (_, flex_losses) = trained(Backend::Flex);
    for backend in OTHERS {
        let (section, losses) = trained(backend);
        assert_close(backend, "losses", &losses, &flex_losses, |loss| 0.01 * loss.abs() + 1e-4);
        // The relative part is for logits that a mask has made huge.
        let tolerance = |output: f32| (2e-7 * output.abs()).max(1e-4);
        assert_close(backend, "outputs", &outputs(&section, backend), &outputs(&section, Backend::Flex), tolerance);
    }
}

#[test]
fn every_orderer() {
    for &kind in OrdererKind::ALL.iter().filter(|&&kind| kind != OrdererKind::Random) {
        check(
            |training| binlin_order::train(kind, "und", &TREEBANK, &TREEBANK[..1], training).unwrap(),
            |section, compute, trees| {
                drop(binlin_order::load(section, compute).unwrap().order(&trees, OrderRequest::default()).unwrap())
            },
        );
    }
}

#[test]
fn every_inflection_network() {
    let repeated = [&TREEBANK[..1]; 4].concat();
    for kind in [InflectorKind::Mlp, InflectorKind::Soft, InflectorKind::Hard] {
        check(
            |training| binlin_morph::train(kind, "und", &repeated, &repeated[..1], training).unwrap(),
            |section, compute, trees| {
                binlin_morph::load(section, compute)
                    .unwrap()
                    .inflect(&trees[..1], Style::Corpus, &Lexicon::new())
                    .unwrap();
            },
        );
    }
}

#[test]
fn the_completer() {
    check(
        |training| binlin_agree::train("und", &TREEBANK, &TREEBANK[..1], training).unwrap().unwrap(),
        |section, compute, mut trees| TreeCompleter::load(section, compute).unwrap().complete(&mut trees).unwrap(),
    );
}

#[test]
fn the_expander() {
    let examples: Vec<_> = TREEBANK.iter().map(|gold| Example::of(gold.tree())).collect();
    check(
        |training| binlin_deep::train(&examples, &examples[..1], training).unwrap(),
        |section, compute, trees| {
            let trees: Vec<_> = trees.iter().map(|tree| Pruned::of(tree).tree).collect();
            TreeExpander::load(section, compute).unwrap().expand(&trees).unwrap();
        },
    );
}

#[test]
fn the_english_model_writes_the_same_sentences() {
    // One word alone has no family, and an unknown verb goes to the transducer.
    let extra = r#"{"lemma": "zib", "upos": "VERB", "feats": "Tense=Past"}"#;
    let input = Input::from_text("everyday", &format!("{extra}\n{}", include_str!("data/everyday-en.jsonl")));
    let trees: Vec<_> = TreeReader::new(input).unwrap().map(Result::unwrap).collect();
    let model = Model::pretrained("en").unwrap();
    let texts = |backend| {
        let realizer = Realizer::on(&model, Device::from(backend).with_software_gpu(true)).unwrap();
        let sentences = [&trees[..], &trees[..1], &[]].map(|batch| realizer.realize_batch(batch).unwrap()).concat();
        sentences.into_iter().map(|sentence| sentence.into_text()).collect::<Vec<_>>()
    };
    let flex = texts(Backend::Flex);
    for backend in OTHERS {
        assert_eq!(texts(backend), flex, "{backend}");
    }
}
