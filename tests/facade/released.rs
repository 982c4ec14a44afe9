//! What earlier releases wrote must still open, and say what it said.

use std::path::{Path, PathBuf};

use binlin::conllu::{Input, TreeReader};
use binlin::{InflectorKind, Model, OrdererKind, Realizer, Style, Tree};

fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

fn trees(path: &str) -> Vec<Tree> {
    TreeReader::new(Input::open(in_tests(path)).unwrap()).unwrap().map(Result::unwrap).collect()
}

fn lines(realizer: &Realizer, trees: &[Tree], style: Style) -> String {
    let sentences = realizer.clone().with_style(style).realize_batch(trees).unwrap();
    sentences.iter().map(|sentence| format!("{sentence}\n")).collect()
}

/// These files are never made again. Beside each is its output in both styles.
#[test]
fn every_orderer_and_inflector_of_format_1_says_what_it_said() {
    let (trees, mut stages) = (trees("data/format-1/input.conllu"), Vec::new());
    for entry in std::fs::read_dir(in_tests("data/format-1")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "binlin") {
            let realizer = Realizer::open(&path).unwrap();
            let output = [Style::Edited, Style::Corpus].map(|style| lines(&realizer, &trees, style)).concat();
            assert_eq!(output, std::fs::read_to_string(path.with_extension("txt")).unwrap(), "{}", path.display());
            stages.extend(["orderer", "inflector"].map(|stage| realizer.model().metadata().settings[stage].clone()));
        }
    }
    assert!(OrdererKind::NAMES.iter().chain(InflectorKind::NAMES).all(|name| stages.iter().any(|own| own == name)));
}

/// `BINLIN_UPDATE_SNAPSHOTS=1` writes them anew, for a change whose diff you then read.
#[test]
fn the_built_in_models_say_what_their_snapshots_do() {
    for language in Model::languages() {
        let (realizer, trees) =
            (Realizer::pretrained(language).unwrap(), trees(&format!("data/everyday-{language}.jsonl")));
        for &style in Style::ALL {
            let (path, output) =
                (in_tests(&format!("snapshots/{language}-{style}.txt")), lines(&realizer, &trees, style));
            if std::env::var_os("BINLIN_UPDATE_SNAPSHOTS").is_some() {
                std::fs::write(&path, &output).unwrap();
            }
            let snapshot = std::fs::read_to_string(&path).unwrap();
            assert_eq!(output.lines().count(), snapshot.lines().count());
            output.lines().zip(snapshot.lines()).for_each(|(now, then)| assert_eq!(now, then, "{}", path.display()));
        }
    }
}
