//! The model file, and atomic writes.

use std::io::Write;

use binlin_store::{AtomicFile, Container, Decoder, Encoder, Error, FORMAT_VERSION};

fn file(language: &str) -> Vec<u8> {
    let (mut metadata, mut stage) = (Encoder::new(), Encoder::new());
    metadata.put(r#"{"language": "cs"}"#);
    stage.put(language).put(&vec![(300u32, Some(1.5f32))]);
    Container::from_sections([("metadata", metadata), ("stage", stage)]).as_bytes().to_vec()
}

fn of_version(version: u8) -> Result<Container, Error> {
    let mut bytes = file("fi");
    bytes[8] = version;
    Container::from_bytes(bytes)
}

#[test]
fn a_section_gives_back_what_was_put() {
    let container = Container::from_bytes(file("fi")).unwrap();
    let mut section = container.section("stage").unwrap();
    assert_eq!((section.version(), section.get_language().unwrap().as_str()), (FORMAT_VERSION, "fi"));
    assert_eq!(section.get_in_format_1::<u64>().unwrap(), None);
    assert_eq!(section.get::<Vec<(u32, Option<f32>)>>().unwrap(), [(300, Some(1.5))]);
    assert!(matches!(section.get::<u64>(), Err(Error::Malformed { .. })));
    assert!(matches!(container.section("absent"), Err(Error::MissingSection { .. })));
}

#[test]
fn the_version_reaches_the_decoder() {
    let old = of_version(1).unwrap();
    let mut section = old.section("stage").unwrap();
    assert_eq!((section.version(), section.get_language().unwrap().as_str()), (1, "cs"));
    assert_eq!(section.get_in_format_1::<String>().unwrap().unwrap(), "fi");
    assert!(matches!(of_version(9), Err(Error::NewerVersion { found: 9 })));
}

#[test]
fn a_length_is_not_believed_beyond_the_bytes() {
    let mut huge = Encoder::new();
    huge.put(&u64::MAX);
    assert!(Decoder::new("test", huge.as_bytes()).get::<Vec<String>>().is_err());
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    AtomicFile::write_whole(&path, b"old").unwrap();
    AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    let error = AtomicFile::create(path.join("below")).unwrap_err();
    assert!(std::error::Error::source(&error).unwrap().is::<std::io::Error>());
}
