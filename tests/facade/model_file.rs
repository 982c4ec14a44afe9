use binlin::train::{Settings, Trainer};
use binlin::{Backend, Model, Realizer};

use crate::toy;

fn small_model() -> Vec<u8> {
    let mut settings = Settings::default();
    settings.epochs = Some(1);
    let data = toy::treebank("train", 10);
    Trainer::new(settings).train(&data, &data).unwrap().as_bytes().to_vec()
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let bytes = small_model();
    let message = |bytes: Vec<u8>| Model::from_bytes(bytes).unwrap_err().to_string();
    let altered = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 2;
        bytes
    };
    assert!(message(b"1\tword".to_vec()).contains("not a binlin model"));
    assert!(message(bytes[..bytes.len() / 2].to_vec()).contains("truncated"));
    assert!(message(bytes[..10].to_vec()).contains("truncated"));
    assert!(message(altered(bytes.len() - 1)).contains("checksum"));
    assert!(message(altered(8)).contains("format version 3"));
}

#[test]
fn a_failed_save_names_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let error = Model::pretrained("en").unwrap().save(folder.path().join("absent/en.binlin")).unwrap_err();
    assert!(error.to_string().contains("absent/en.binlin"));
}

#[test]
fn the_english_model_is_small_and_carries_its_licence() {
    let model = Model::pretrained("en-GB").unwrap();
    assert!(model.as_bytes().len() <= 5_000_000);
    assert_eq!(model.metadata().licence, "CC BY-SA 4.0");
    assert!(model.metadata().credit.contains("Stanford"));
    assert!(Model::pretrained("tlh").unwrap_err().to_string().contains("built in: en"));
}

#[test]
fn every_backend_gives_the_same_text_or_says_what_to_do() {
    let model = Model::pretrained("en").unwrap();
    let tree = binlin::build::verb("work").subject(binlin::build::pronoun("it")).full_stop().build().unwrap();
    for &backend in Backend::ALL {
        match Realizer::on(&model, backend) {
            Ok(realizer) => assert_eq!(realizer.realize(&tree).unwrap().text(), "It works."),
            Err(error) => assert!(backend != Backend::Flex && error.to_string().contains("flex"), "{error}"),
        }
    }
}
