use anyhow::{Result, ensure};
use binlin::{Realizer, Upos};

use crate::io;
use crate::options::{LexiconChoice, ModelChoice};
use crate::warnings::TagWarnings;

/// Inflect one word, or list its paradigm
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  binlin inflect --lang en child NOUN Number=Plur\n  binlin inflect --lang en write VERB"
)]
pub struct Args {
    /// The dictionary form
    lemma: String,
    /// The part of speech
    #[arg(ignore_case = true, value_parser = clap::builder::PossibleValuesParser::new(Upos::NAMES))]
    upos: String,
    /// Features, such as 'Tense=Past|VerbForm=Part'; without them, the whole paradigm is listed
    feats: Option<String>,
    #[command(flatten)]
    model: ModelChoice,
    #[command(flatten)]
    lexicon: LexiconChoice,
}

pub fn run(args: Args) -> Result<()> {
    let realizer = args.lexicon.apply(Realizer::new(&args.model.open()?)?)?;
    if let Some(features) = &args.feats {
        TagWarnings::new(&realizer).check_features(&args.lemma, &features.parse()?, "the command line");
        return io::print(realizer.inflect(&args.lemma, args.upos.as_str(), features)?.text);
    }
    let paradigm = realizer.paradigm(&args.lemma, args.upos.as_str())?;
    ensure!(!paradigm.is_empty(), "the model has no paradigm for `{}` as {}; give the features", args.lemma, args.upos);
    paradigm
        .iter()
        .try_for_each(|(features, form)| io::print(format_args!("{}\t{features}\t{}", form.text, form.source)))
}
