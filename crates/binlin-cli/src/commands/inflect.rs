use std::path::PathBuf;

use anyhow::{Result, ensure};
use binlin::conllu::read_forms;
use binlin::{Realizer, Upos};

use crate::io;
use crate::options::{LexiconChoice, ModelChoice};
use crate::output::Output;
use crate::warnings::Warnings;

/// Inflect one word, or list its paradigm
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  binlin inflect --lang en child NOUN Number=Plur\n  binlin inflect --lang en write VERB"
)]
pub struct Args {
    /// The dictionary form
    #[arg(required_unless_present = "file")]
    lemma: Option<String>,
    /// The part of speech
    #[arg(required_unless_present = "file", ignore_case = true, value_parser = clap::builder::PossibleValuesParser::new(Upos::NAMES))]
    upos: Option<String>,
    /// Features, such as 'Tense=Past|VerbForm=Part'; without them, the whole paradigm is listed
    feats: Option<String>,
    /// Inflect each row of a table with a lemma, a part of speech and features; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "lemma")]
    file: Option<PathBuf>,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    lexicon: LexiconChoice,
}

pub fn run(args: Args) -> Result<()> {
    let realizer = args.lexicon.apply(Realizer::new(&args.model.open()?)?)?;
    if let Some(path) = &args.file {
        let mut output = Output::create(None, [])?;
        let mut rows = Vec::new();
        read_forms(io::open(path)?, |lemma, upos, features, _| {
            let form = realizer.inflect(lemma, upos, features.as_str()).map_err(|error| error.to_string())?;
            rows.push(format!("{}\t{}\n", form.text, form.source));
            Ok(())
        })?;
        output.write(rows.concat())?;
        return output.finish();
    }
    let (lemma, upos) = (args.lemma.unwrap_or_default(), args.upos.unwrap_or_default());
    if let Some(features) = &args.feats {
        Warnings::default().check_features(&realizer, &lemma, &features.parse()?, "the command line");
        return io::print(realizer.inflect(&lemma, upos.as_str(), features)?.text);
    }
    let paradigm = realizer.paradigm(&lemma, upos.as_str())?;
    ensure!(!paradigm.is_empty(), "the model has no paradigm for `{lemma}` as {upos}; give the features");
    paradigm
        .iter()
        .try_for_each(|(features, form)| io::print(format_args!("{}\t{features}\t{}", form.text, form.source)))
}
