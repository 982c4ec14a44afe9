//! The program, run as a user would.

mod files;
mod grammars;
mod inputs;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const GOLD: &str = "\
# text = She reads books.
1\tShe\tshe\tPRON\t_\tCase=Nom\t2\tnsubj\t_\t_
2\treads\tread\tVERB\t_\tNumber=Sing|Person=3|Tense=Pres\t0\troot\t_\t_
3\tbooks\tbook\tNOUN\t_\tNumber=Plur\t2\tobj\t_\tSpaceAfter=No
4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_

";
const TREE: &str =
    r#"{"lemma": "cat", "upos": "NOUN", "children": [{"deprel": "nummod", "lemma": "two", "upos": "NUM"}]}"#;

fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_binlin"));
    command.current_dir(folder).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A folder to work in, which starts with the treebank `gold`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("gold", &GOLD.repeat(8));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = start(self.0.path(), arguments).wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    fn ok(&self, arguments: &str) -> String {
        let (code, out, err) = self.run(arguments);
        assert_eq!(code, 0, "{err}");
        out
    }

    fn json(&self, arguments: &str) -> Value {
        self.ok(arguments).parse().unwrap()
    }
}

#[test]
fn a_scrambled_treebank_is_realized_and_scored() {
    let folder = Folder::new();
    folder.ok("scramble gold --hints -o input");
    folder.ok("realize input --lang en -o output");
    assert_eq!(folder.read("output"), "She reads books.\n".repeat(8));
    assert_eq!(folder.json("score output gold --against text --json")["exact"], 100.0);
}

#[test]
fn each_format_is_written() {
    let folder = Folder::new();
    folder.write("one", GOLD);
    let realize = |format| folder.ok(&format!("realize one --lang en --format {format}"));
    assert_eq!(realize("tokens"), "She reads books .\n");
    assert_eq!(realize("lemmas"), "she read book .\n");
    assert_eq!(realize("sr"), "# sent_id = 1\n# text = She reads books.\n\n");
    folder.write("ordered", &realize("conllu"));
    assert_eq!(folder.ok("validate ordered"), "ordered is valid\n");
    assert_eq!(folder.json("realize one --lang en --format json")["words"][2]["span"]["start"], 10);
    assert_eq!(folder.json("realize one --lang en --format json --nbest 3").as_array().unwrap().len(), 3);
}

#[test]
fn a_bad_sentence_stops_the_run_or_leaves_an_empty_line() {
    let folder = Folder::new();
    folder.write("input", &format!("{TREE}\n{{\"lemma\": \"cat\"}}\n{TREE}\n"));
    folder.write("output", "earlier work");
    let (code, _, error) = folder.run("realize input --lang en -o output");
    assert!(code == 1 && error.contains("input:2") && error.contains("upos"), "{error}");
    assert_eq!(folder.read("output"), "earlier work");
    let (code, output, _) = folder.run("realize input --lang en --keep-going");
    assert_eq!((code, output.as_str()), (1, "Two cats\n\nTwo cats\n"));
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in ["realize gold", "realize gold --lang en --nbest 2", "realize gold --lang en --threads 0"] {
        assert_eq!(Folder::new().run(arguments).0, 2, "{arguments}");
    }
}

#[test]
fn a_tree_from_a_pipe_is_answered_before_the_next_arrives() {
    let mut program = start(Path::new("."), "realize --lang en");
    let mut output = BufReader::new(program.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(program.stdin.as_mut().unwrap(), "{TREE}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), "Two cats");
    }
    assert!(program.wait().unwrap().success());
}

#[test]
fn a_trained_model_is_described_evaluated_and_used() {
    let folder = Folder::new();
    folder.write("settings", "licence = \"CC0\"\nseed = 5");
    let (code, _, progress) = folder.run("train gold --dev gold --out model --epochs 20 --config settings");
    assert!(code == 0 && progress.contains("epoch 20/20") && !progress.contains('\x1b'), "{progress}");
    assert_eq!(folder.json("models model --json")["licence"], "CC0");
    assert_eq!(folder.json("evaluate gold --model model --json --html page")["text"]["exact"], 100.0);
    assert!(!folder.0.path().join("model.checkpoints").exists());
    assert!(folder.read("page").contains("<svg"));
    assert_eq!(folder.ok("inflect --model model cook NOUN Number=Plur"), "cooks\n");
}

#[test]
fn an_unwritable_model_path_is_reported_before_training() {
    for path in ["absent/model", "absent/"] {
        let (code, _, error) = Folder::new().run(&format!("train gold --dev gold --out {path}"));
        assert!(code == 1 && error.starts_with(&format!("error: cannot write {path}")), "{error}");
    }
}

#[test]
fn aligned_input_is_a_treebank_again() {
    let folder = Folder::new();
    folder.ok("scramble gold -o input");
    folder.ok("align input gold -o aligned");
    assert!(folder.read("aligned").contains("book\tbooks\tNOUN\t_\tNumber=Plur|original_id=3"));
    assert_eq!(folder.json("stats aligned --json --plots plots")["words"], 32);
    assert!(folder.read("plots/branching-factor.svg").contains("<svg"));
}

#[test]
fn a_lexicon_file_overrides_the_model() {
    let folder = Folder::new();
    folder.write("lexicon", r#"[{"lemma": "cat", "forms": {"Number=Plur": "catz"}}]"#);
    folder.write("input", TREE);
    assert_eq!(folder.ok("realize input --lang en --lexicon lexicon"), "Two catz\n");
    assert!(folder.ok("inflect --lang en cat noun --lexicon lexicon").contains("catz\tNumber=Plur\tuser"));
}

#[test]
fn an_unknown_tag_gives_one_warning() {
    let folder = Folder::new();
    folder.write("input", &"{\"lemma\": \"cat\", \"upos\": \"NOUN\", \"feats\": \"Number=Plural\"}\n".repeat(3));
    let (code, _, warnings) = folder.run("realize input --lang en");
    assert_eq!((code, warnings.lines().count()), (0, 1));
    assert!(warnings.contains("input:1") && warnings.contains("`Number=Plur`"), "{warnings}");
}

#[test]
fn a_settings_file_is_read_as_saved_and_a_misspelt_key_is_named() {
    let folder = Folder::new();
    let train = "train gold --dev gold --out model --config settings";
    folder.write("settings", "\u{feff}license = \"CC0\"\r\n\r\nepochs = 1\r\norderer = \"Random\"\r\n");
    folder.ok(train);
    assert_eq!(folder.json("models model --json")["settings"]["orderer"], "random");
    for (text, expected) in [("seed = 2\nepoch = 1", "line 2"), ("epochs = 0", "epochs")] {
        folder.write("settings", text);
        let (code, _, error) = folder.run(train);
        assert!(code == 1 && error.contains(expected), "{error}");
    }
}

#[test]
fn killed_training_harms_no_model_and_resumes() {
    let folder = Folder::new();
    folder.write("model", "earlier work");
    // No machine gets through so many epochs before the signal arrives.
    for awaited in ["epoch  2/60000", "from the checkpoint"] {
        let mut program = start(folder.0.path(), "train gold --dev gold --out model --epochs 60000 --inflector lemma");
        let mut progress = BufReader::new(program.stderr.take().unwrap()).lines().take(10);
        let has_come = progress.any(|line| line.unwrap().contains(awaited));
        program.kill().unwrap();
        assert!(has_come && !program.wait().unwrap().success(), "{awaited}");
        assert_eq!(folder.read("model"), "earlier work");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let (code, _, error) = Folder::new().run("realize gold --lang en -o /dev/full");
    assert!(code == 1 && error.contains("cannot write /dev/full"), "{error}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut program = start(Path::new("."), "realize --lang en");
    drop(program.stdout.take());
    writeln!(program.stdin.as_mut().unwrap(), "{TREE}").unwrap();
    let output = program.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let (help, completions) = (folder.ok("--help"), folder.ok("completions bash"));
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        list.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help").collect();
    assert_eq!(commands.len(), 13);
    for command in commands {
        let help = folder.ok(&format!("{command} --help"));
        assert!(help.split_once("Example").is_some_and(|(_, example)| example.contains(command)), "{help}");
        assert!(completions.contains(command) && !help.contains('\x1b'));
    }
}
