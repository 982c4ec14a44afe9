//! Nothing is lost: no input, no earlier output, and no sentence.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::{Folder, GOLD, TREE, start};

fn word(lemma: &str) -> String {
    format!(r#"{{"lemma": "{lemma}", "upos": "NOUN", "verbatim": true}}"#)
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_binlin"));
    command.current_dir(folder.0.path()).args(arguments.split(' ')).stderr(Stdio::null());
    command
}

#[test]
fn no_output_replaces_a_file_that_the_command_reads() {
    let folder = Folder::new();
    folder.ok("train gold --dev gold --out model --orderer random --inflector lemma");
    std::fs::create_dir(folder.0.path().join("rules")).unwrap();
    let files = [("words", "lemma,form\n"), ("forms", "a\tNOUN\t_\ta\n"), ("rules/language.toml", "code = \"en\"")];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    let model = std::fs::read(folder.0.path().join("model")).unwrap();
    for command in [
        "train gold --dev gold --out ./gold",
        "train gold --dev gold --dictionary forms --out forms",
        "scramble gold -o gold",
        "align gold gold -o gold",
        "realize gold --lang en -o gold",
        "realize gold --model model -o model",
        "realize gold --lang en --orderer-from model -o model",
        "realize gold --lang en --lexicon words -o words",
        "realize gold --lang en --grammar rules -o rules/language.toml",
        "evaluate gold --model model --html model",
    ] {
        let (code, _, error) = folder.run(command);
        assert!(code == 1 && error.contains("both an input and the output"), "{command}: {error}");
    }
    let stdin = File::open(folder.0.path().join("gold")).unwrap();
    assert!(!command(&folder, "realize --lang en -o gold").stdin(stdin).status().unwrap().success());

    assert_eq!(folder.read("gold"), GOLD.repeat(8));
    assert_eq!(std::fs::read(folder.0.path().join("model")).unwrap(), model);
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_by_name_is_appended_to() {
    let folder = Folder::new();
    folder.write("input", TREE);
    folder.write("log", "earlier\n");
    let log = File::options().append(true).open(folder.0.path().join("log")).unwrap();
    assert!(command(&folder, "realize input --lang en -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(folder.read("log"), "earlier\nTwo cats\n");
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_no_partial_file() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let files = || folder.0.path().read_dir().unwrap().count();
        let mut program = start(folder.0.path(), "realize --lang en -o output");
        let _open_input = program.stdin.take();
        while files() == 1 {
            assert_eq!(program.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", program.id())]).status().unwrap();
        assert!(!program.wait().unwrap().success());
        assert_eq!(files(), 1);
    }
}

#[test]
fn going_on_gives_one_line_for_each_tree() {
    let ([a, b, c], folder) = (["a", "b", "c"].map(word), Folder::new());
    let (quote, brace) =
        (word("5\" disk"), r#"{"lemma": "x", "upos": "X", "feats": {}}, "children": [{"lemma": "y"}]}"#);
    for input in [
        format!("[\n  {a},\n  {quote},\n  {b},\n  {c}\n]\n"),
        format!("[\n  {a},\n  {{\"lemma\": \"x\",\n  {b},\n  {c}\n]\n"),
        format!(
            "[\n  {a},\n  {{\n    \"lemma\": \"5\" disk\",\n    \"children\": [\n      {a}\n    ]\n  }},\n  {b},\n  {c}\n]"
        ),
        format!("{a}\n{brace}\n{b}\n{c}\n"),
        format!("{a}\n{a};\n{b}\n{c}\n"),
        format!("{a}\n{quote}\n{b}\n{c}\n"),
    ] {
        folder.write("input", &input);
        let (code, output, _) = folder.run("realize input --lang en --keep-going");
        assert_eq!((code, output.as_str()), (1, "a\n\nb\nc\n"), "{input}");
    }
}

#[test]
fn conllu_output_is_valid_whatever_the_input() {
    let folder = Folder::new();
    let second_root = r#"{"lemma": "a", "upos": "X", "children": [{"deprel": "root", "lemma": "b", "upos": "X"}]}"#;
    let question =
        r#"{"lemma": "qui", "upos": "PRON", "children": [{"deprel": "punct", "lemma": "?", "upos": "PUNCT"}]}"#;
    folder.write("input", &[&word("a"), &word(""), second_root, question].join("\n"));
    let (code, output, _) = folder.run("realize input --lang fr --keep-going --format conllu");
    folder.write("output", &output);
    assert_eq!((code, folder.ok("validate output").as_str()), (1, "output is valid\n"));
    assert_eq!((output.matches("\troot\t").count(), output.contains("# sent_id = 3")), (3, true));
}

#[test]
fn space_around_a_lemma_is_ignored_and_a_line_break_in_it_is_refused() {
    let folder = Folder::new();
    assert_eq!(folder.ok("inflect --lang en \u{a0}child\t NOUN Number=Plur"), "children\n");
    folder.write(
        "input",
        "1\t_\teat \tVERB\t_\tTense=Past\t0\troot\t_\t_\n2\t_\t child\tNOUN\t_\tNumber=Plur\t1\tnsubj\t_\t_\n",
    );
    assert_eq!(folder.ok("realize input --lang en"), "Children ate\n");
    folder.write("input", &word(" a "));
    assert_eq!(folder.ok("realize input --lang en"), " a \n");

    let broken = ["2028", "2029", "0085", "000b", "000c"].map(|code| word(&format!("Rex\\u{code}II")));
    folder.write("input", &(broken.join("\n") + r#"{"lemma": " ", "upos": "X"}"#));
    let (_, output, errors) = folder.run("realize input --lang en --keep-going");
    assert_eq!((output, errors.matches("must not be blank").count()), ("\n".repeat(6), 6));
}

#[test]
fn a_lexicon_is_read_as_people_save_it() {
    let folder = Folder::new();
    folder.write("input", TREE);
    for lexicon in [
        "lemma\tupos\tfeats\tform\ncat\tNOUN\tNumber=Plur\tkitties\n",
        "\u{feff}Form,Lemma,FEATS,Notes\r\n,,,\r\n\" kitties \",cat,Number=Plur,\"cute, too\"\r\n\r\n",
        "My words;;;;\n\nlemma;upos;feats;form;gender\ncat;;Number=Sing;kitty;f\ncat;;Number=Plur;kitties;\n",
        r#"{"lemma": "cat ", "upos": "", "gender": "", "sound": "", "forms": {"Number=Plur": " kitties ", "Number=Sing": ""}}"#,
    ] {
        folder.write("lexicon", lexicon);
        assert_eq!(folder.ok("realize input --lang en --lexicon lexicon"), "Two kitties\n", "{lexicon}");
    }
    for (lexicon, message) in [
        ("cat,NOUN,Number=Plur,kitties", "lexicon:1: this is neither JSON nor a table with a header"),
        ("lemma,from\n", "lexicon:1: unknown column `from`; did you mean `form`?"),
        ("lemma,upos\n\n\ncat,NUON", "lexicon:4: `NUON` is not"),
        ("lemma,feats,form\ncat,Case=Acc,Dat,cats", "lexicon:2: the row has over 3 columns"),
        ("lemma,form\ncat,a\ncat,b", "lexicon:3: an earlier row"),
    ] {
        folder.write("lexicon", lexicon);
        let error = folder.run("realize input --lang en --lexicon lexicon").2;
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_export_is_read_or_its_fault_is_named() {
    let folder = Folder::new();
    let rows = GOLD.split_once('\n').unwrap().1.trim_end();
    let quoted = format!("\"{}\"", rows.replace('\t', "\"\t\"").replace('\n', "\"\n\""));
    for input in [format!("ID\tFORM\tLEMMA\tUPOS\tXPOS\tFEATS\tHEAD\tDEPREL\tDEPS\tMISC\n{rows}"), quoted] {
        folder.write("input", &input);
        assert_eq!(folder.ok("realize input --lang en"), "She reads books.\n");
    }
    folder.write("input", &TREE.replace(r#""NUM""#, r#""NUM", "rank": "1""#));
    assert_eq!(folder.ok("realize input --lang en"), "Cat two\n");
    folder.write("input", &rows.replacen('\n', "\n\n", 1));
    assert!(folder.run("realize input --lang en").2.contains("blank line inside the sentence"));
    assert!(folder.run("realize gold --model en").2.contains("write `--lang en`"));
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_and_many_orders_fit_in_bounded_memory() {
    let folder = Folder::new();
    let row = |id: usize| format!("{id}\t_\tw{id}\tNOUN\t_\t_\t{}\tdep\t_\t_\n", id.div_ceil(4) - usize::from(id == 1));
    folder.write("input", &(1..=2_000).map(row).collect::<String>());
    let run = |arguments| {
        let script = format!("ulimit -v 2000000; \"$0\" realize --lang en {arguments}");
        let mut shell = Command::new("sh");
        shell.current_dir(folder.0.path()).args(["-c", &script, env!("CARGO_BIN_EXE_binlin")]).output().unwrap().stdout
    };
    assert_eq!(run("gold --threads 1024"), "She reads books.\n".repeat(8).as_bytes());
    let sentences: Vec<serde_json::Value> = serde_json::from_slice(&run("input --format json --nbest 1000")).unwrap();
    assert_eq!(sentences.len(), 25);
}
