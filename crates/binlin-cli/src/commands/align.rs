use std::path::PathBuf;

use anyhow::{Result, ensure};
use binlin::conllu::{Aligner, Alignment, Sentence, TreeReader};
use binlin::{GoldSentence, Tree};

use crate::io;
use crate::output::Output;
use crate::rows::Row;

/// Match shuffled shared-task input to its treebank, and recover each word's position and form
///
/// The output has the layout of the SR'19 training files, which `binlin train` reads: the lemma in
/// column 2, the form in column 3, and the position as `original_id`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin align train.t1.conllu train.conllu > aligned.conllu")]
pub struct Args {
    /// The shuffled input; - is standard input
    input: PathBuf,
    /// The treebank files that it was made from
    #[arg(required = true)]
    treebank: Vec<PathBuf>,
    /// Write to this file rather than standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

fn aligned(tree: &Tree, alignment: &Alignment, gold: &GoldSentence) -> Result<Sentence> {
    let mut positions = vec![0; tree.len()];
    alignment.order.iter().enumerate().for_each(|(position, &word)| positions[word] = position);
    let mut block = Sentence::new();
    block.push_comment(&format!("# treebank_sentence = {}", alignment.sentence + 1))?;
    for ((index, word), position) in (0..).zip(tree.words()).zip(positions) {
        let order = word
            .placement
            .rank
            .map(|rank| format!("lin={rank:+}"))
            .into_iter()
            .chain([format!("original_id={}", position + 1)]);
        let features = word.features.items().map(str::to_owned).chain(order).collect::<Vec<_>>().join("|");
        let texts = [word.lemma.as_str(), &gold.forms()[position]];
        Row { position: index, head: word.head, texts, features: &features, misc: "_" }.push(word, &mut block)?;
    }
    Ok(block)
}

pub fn run(args: Args) -> Result<()> {
    let mut output = Output::create(args.output.as_deref(), args.treebank.iter().chain([&args.input]))?;
    let treebank = io::read_treebanks(&args.treebank)?;
    let aligner = Aligner::new(&treebank);
    let mut reader = TreeReader::new(io::open(&args.input)?)?;
    let (mut matched, mut total) = (0, 0);
    while let Some(tree) = reader.next().transpose()? {
        io::warn(reader.take_warnings());
        total += 1;
        match aligner.align(&tree) {
            Some(alignment) => {
                matched += 1;
                output.write(aligned(&tree, &alignment, &treebank[alignment.sentence])?)?;
            }
            None => io::note(format_args!(
                "warning: {}:{}: no sentence of the treebank has this tree",
                args.input.display(),
                reader.line()
            )),
        }
    }
    output.finish()?;
    ensure!(
        matched == total,
        "only {matched} of {total} sentences were found in the treebank; the others are left out"
    );
    io::note(format_args!("aligned all {total} sentences"));
    Ok(())
}
