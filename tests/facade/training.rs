//! What a training run promises, whatever its models.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use binlin::train::{Settings, Trainer};
use binlin::{Condition, Error, InflectorKind, Realizer};

use crate::toy;

fn settings(seed: u64, epochs: usize) -> Settings {
    let mut settings = Settings::default();
    (settings.seed, settings.epochs) = (seed, Some(epochs));
    settings
}

fn file(trainer: Trainer) -> Vec<u8> {
    trainer.train(&toy::treebank("train", 60), &toy::treebank("dev", 10)).unwrap().as_bytes().to_vec()
}

#[test]
fn the_same_seed_gives_the_same_file_on_any_number_of_threads() {
    let file = |seed, threads| file(Trainer::new(settings(seed, 2)).with_threads(threads));
    assert!(file(1, 1) == file(1, 2));
    assert!(file(1, 1) != file(2, 1));
}

#[test]
fn an_interrupted_run_goes_on_from_its_last_epoch_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let trainer = |seed| Trainer::new(settings(seed, 4)).with_threads(1).with_checkpoints(folder.path());
    let interrupted =
        trainer(1).with_progress(|progress| assert!((progress.stage, progress.epoch) != ("transducer", 3)));
    assert!(catch_unwind(AssertUnwindSafe(|| file(interrupted))).is_err());

    let resumed_epochs = |seed| {
        let count = AtomicUsize::new(0);
        let file = file(
            trainer(seed).with_progress(|progress| _ = count.fetch_add(progress.resumed.into(), Ordering::Relaxed)),
        );
        (file, count.into_inner())
    };
    let (resumed, epochs) = resumed_epochs(1);
    assert_eq!(epochs, 4 + 2);
    assert!(cfg!(feature = "wgpu") || resumed == file(Trainer::new(settings(1, 4))));
    assert_eq!(resumed_epochs(2).1, 0, "another seed is another run");
}

#[test]
fn crossing_arcs_are_learned() {
    let treebank = toy::parse(&toy::CLIMBING.repeat(40));
    let mut settings = settings(1, 30);
    settings.inflector = InflectorKind::Lemma;
    let realizer = Realizer::new(&Trainer::new(settings).train(&treebank, &treebank[..4]).unwrap()).unwrap();
    let exact = |projective| {
        realizer
            .clone()
            .with_projective(projective)
            .evaluate(&treebank[..4], Condition::default())
            .unwrap()
            .lemmas
            .exact
    };
    assert_eq!([exact(false), exact(true)], [100.0, 0.0]);
}

#[test]
fn training_needs_data() {
    let error = Trainer::new(Settings::default()).train(&toy::treebank("train", 1), &[]).unwrap_err();
    assert!(matches!(error, Error::NoData { part: "dev" }));
}
