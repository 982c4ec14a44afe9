use binlin::build::{adjective, noun, pronoun, verb};
use binlin::{Backend, Error, Model, NetworkError, Realizer, Source, StoreError, Tree};
use binlin_core::StableHash;
use binlin_store::Container;

/// A model of a few made-up Spanish sentences, with every part that the default stages can have.
/// It must open in every release, so it is never made again.
const FORMAT_1: &[u8] = include_bytes!("../data/format-1.binlin");

/// The same for format 2: the toy treebank, and a dictionary of a few made-up nouns.
const FORMAT_2: &[u8] = include_bytes!("../data/format-2.binlin");

fn trees() -> [Tree; 3] {
    let cats = noun("gato").plural().determiner("el").adjective(adjective("negro"));
    let in_the_park = noun("parque").determiner("el").child("case", binlin::build::preposition("a"));
    let wish = verb("querer")
        .subject(pronoun("ella"))
        .child("xcomp", verb("ver").feature("VerbForm", "Inf").object(pronoun("lo")));
    [verb("cantar").subject(cats), verb("saltar").subject(pronoun("ella")).child("obl", in_the_park), wish]
        .map(|clause| clause.full_stop().build().unwrap())
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let model = Model::from_bytes(FORMAT_1).unwrap();
    assert_eq!((model.metadata().licence.as_str(), model.metadata().curves.len()), ("MIT OR Apache-2.0", 3));
    let realizer = Realizer::new(&model).unwrap();
    let texts = |style| trees().map(|tree| realizer.clone().with_style(style).realize(&tree).unwrap().into_text());
    assert_eq!(
        texts(binlin::Style::Edited),
        ["Los gatos negros cantan.", "Ella salta al parque.", "Ella quiere verlo."]
    );
    assert_eq!(texts(binlin::Style::Corpus)[2], "Ella lo quiere ver.");
    assert_eq!(realizer.inflect("lomar", "VERB", "Number=Sing|VerbForm=Fin").unwrap().text, "luema");
    assert_eq!(realizer.unknown_tags(&noun("gato").feature("Number", "Dual").build().unwrap()).len(), 1);
}

#[test]
fn a_file_of_format_2_opens_whole() {
    let model = Model::from_bytes(FORMAT_2).unwrap();
    assert_eq!((model.metadata().sources[0].licence.as_str(), model.metadata().curves.len()), ("MIT OR Apache-2.0", 3));
    let realizer = Realizer::new(&model).unwrap();
    let tree = verb("walk").past().subject(noun("zum").plural().determiner("the")).object(noun("dog").determiner("a"));
    assert_eq!(realizer.realize(&tree.full_stop().build().unwrap()).unwrap().text(), "The za walked a dog.");
    let guess = realizer.inflect("blum", "NOUN", "Number=Plur").unwrap();
    assert_eq!((guess.text.as_str(), guess.source), ("bla", Source::Guessed));
}

/// The checksum catches accidents. These files have a right one, as a file from a faulty writer would.
#[test]
fn a_file_with_altered_sections_is_refused_or_works() {
    [FORMAT_1, FORMAT_2].into_iter().for_each(alter_sections);
}

fn alter_sections(file: &'static [u8]) {
    const HEADER_BYTES: usize = 24;
    let sizes: Vec<_> =
        Container::from_bytes(file).unwrap().sections().map(|(name, size)| name.len() + size + 2).collect();
    let rounds = std::env::var("BINLIN_ALTERATIONS").map_or(600, |rounds| rounds.parse().unwrap());
    let mut refused = 0;
    for round in 0..rounds {
        let draw = |salt| StableHash::of("alter").number(round).number(salt).value() as usize;
        let section = draw(0) % sizes.len();
        // Sizes and tables come first in a section, and weights, which any value suits, after them.
        let at = HEADER_BYTES + sizes[..section].iter().sum::<usize>() + ((draw(1) % sizes[section]) >> (draw(2) % 8));
        let mut bytes = file.to_vec();
        bytes[at] = [0, 1, 0x7f, 0xff, draw(3) as u8][draw(4) % 5];
        let checksum = crc32fast::hash(&bytes[HEADER_BYTES..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        match Model::from_bytes(bytes).and_then(|model| Realizer::new(&model)) {
            Ok(realizer) => _ = realizer.realize_batch(&trees()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > rounds / 10);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let bytes = FORMAT_1.to_vec();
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
    let newer = Model::from_bytes(altered(8)).unwrap_err();
    assert!(newer.to_string().contains("format version 3"));
    assert!(matches!(newer, Error::Store(StoreError::NewerVersion { found: 3 })));
}

#[test]
fn a_failed_save_names_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let error = Model::pretrained("en").unwrap().save(folder.path().join("absent/en.binlin")).unwrap_err();
    assert!(error.to_string().contains("absent/en.binlin"));
}

#[test]
fn every_backend_gives_the_same_text_or_says_what_to_do() {
    let model = Model::pretrained("en").unwrap();
    let tree = binlin::build::verb("work").subject(binlin::build::pronoun("it")).full_stop().build().unwrap();
    for &backend in Backend::ALL {
        match Realizer::on(&model, backend) {
            Ok(realizer) => assert_eq!(realizer.realize(&tree).unwrap().text(), "It works."),
            Err(Error::Network(NetworkError::NoAdapter(_))) => assert_eq!(backend, Backend::Wgpu),
            Err(error) => assert!(backend != Backend::Flex && error.to_string().contains("flex"), "{error}"),
        }
    }
}
