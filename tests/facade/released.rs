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

/// These files are never made again. Beside each is its output: in the edited style, which follows the grammar,
/// and in the corpus style, which is as it was released.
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

/// `BINLIN_UPDATE_SNAPSHOTS=1` writes it anew, for a change whose diff you then read.
pub fn assert_snapshot(name: &str, output: &str) {
    let path = in_tests("snapshots").join(name);
    if std::env::var_os("BINLIN_UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, output).unwrap();
    }
    let snapshot = std::fs::read_to_string(&path).unwrap();
    output.lines().zip(snapshot.lines()).for_each(|(now, then)| assert_eq!(now, then, "{name}"));
    assert_eq!(output.lines().count(), snapshot.lines().count(), "{name}");
}

#[test]
fn the_built_in_models_say_what_their_snapshots_do() {
    for (language, realizer) in Model::languages().zip(crate::ALL.iter()) {
        let trees = trees(&format!("data/everyday-{language}.jsonl"));
        for &style in Style::ALL {
            assert_snapshot(&format!("{language}-{style}.txt"), &lines(realizer, &trees, style));
        }
    }
}
