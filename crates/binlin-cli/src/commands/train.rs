use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use binlin::train::{DeepTrack, Settings, Size, Trainer, read_dictionary};
use binlin::{Grammar, InflectorKind, Model, OrdererKind};

use super::models::describe;
use crate::options::{Machine, language_in_place_of, one_of};
use crate::output::Output;
use crate::{io, progress};

/// Train a model on a treebank; the same command resumes an interrupted run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  binlin train train.conllu --dev dev.conllu --lang en --out my.binlin")]
pub struct Args {
    /// Treebank files in CoNLL-U; they may be of several languages
    #[arg(required = true)]
    train: Vec<PathBuf>,
    /// A treebank file on which the best epoch is chosen; may be repeated
    #[arg(long, required = true, value_name = "FILE")]
    dev: Vec<PathBuf>,
    /// A further treebank, from which all is learned but spacing and capitals; may be repeated
    #[arg(long, value_name = "FILE")]
    extra: Vec<PathBuf>,
    /// Full paradigms: a lemma, a part of speech, features and a form on each line, with tabs between
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
    /// Tune and score with the grammar in this folder, whose code is also the default for --lang
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The language's code
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// On one machine, the same seed gives the same file [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The epochs of every network [default: by the size of the data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    epochs: Option<u16>,
    /// Settings in TOML; options given here override them
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The model of word order [default: tree]
    #[arg(long, value_parser = one_of::<OrdererKind>(OrdererKind::NAMES))]
    orderer: Option<OrdererKind>,
    /// The model of inflection [default: hybrid]
    #[arg(long, value_parser = one_of::<InflectorKind>(InflectorKind::NAMES))]
    inflector: Option<InflectorKind>,
    /// The size of BinLin's networks [default: small]
    #[arg(long, value_parser = one_of::<Size>(Size::NAMES))]
    size: Option<Size>,
    /// Also train the stage for the shared tasks' deep track, which adds function words and punctuation
    #[arg(long)]
    deep: bool,
    /// With --deep, learn from this official T2 file of the training sentences; may be repeated
    #[arg(long, value_name = "FILE", requires = "deep")]
    t2: Vec<PathBuf>,
    /// With --deep, train only that stage, and take the others from this model file or built-in language
    #[arg(long, value_name = "MODEL", requires = "deep", conflicts_with_all = ["dictionary", "orderer", "inflector", "size"])]
    from: Option<PathBuf>,
    /// Keep each network's last epoch in this folder [default: OUT.checkpoints, removed on success]
    #[arg(long, value_name = "FOLDER")]
    checkpoints: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        let mut settings = self.config.as_deref().map(read_settings).transpose()?.unwrap_or_default();
        settings.language = self.lang.clone().unwrap_or(settings.language);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.epochs = self.epochs.map(usize::from).or(settings.epochs);
        settings.orderer = self.orderer.unwrap_or(settings.orderer);
        settings.inflector = self.inflector.unwrap_or(settings.inflector);
        settings.size = self.size.unwrap_or(settings.size);
        settings.deep |= self.deep;
        if settings.treebank.is_empty() {
            let names: Vec<_> =
                self.train.iter().filter_map(|path| path.file_name()).map(|name| name.to_string_lossy()).collect();
            settings.treebank = names.join(", ");
        }
        Ok(settings)
    }
}

fn read_settings(path: &Path) -> Result<Settings> {
    toml::from_str(&io::open(path)?.lines()?.join("\n"))
        .with_context(|| format!("in the settings file {}", path.display()))
}

/// There is no such folder for a device or a pipe.
fn folder_beside(model: &Path) -> Option<PathBuf> {
    (model.is_file() || !model.exists()).then(|| model.with_added_extension("checkpoints"))
}

/// Removes only what training wrote, and the folder if nothing else is in it.
fn remove_checkpoints(folder: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "checkpoint" || extension == "partial") {
            fs::remove_file(path)?;
        }
    }
    if fs::read_dir(folder)?.next().is_none() { fs::remove_dir(folder) } else { Ok(()) }
}

pub fn run(args: Args) -> Result<()> {
    let (mut settings, grammar) = (args.settings()?, args.grammar.as_ref().map(Grammar::open).transpose()?);
    if let Some(grammar) = grammar.as_ref().filter(|_| settings.language == Settings::default().language) {
        settings.language = grammar.language().to_owned();
    }
    let treebanks = [&args.train, &args.dev, &args.extra, &args.t2].into_iter().flatten();
    let inputs = treebanks.chain([&args.config, &args.dictionary, &args.grammar, &args.from].into_iter().flatten());
    // Finds an unwritable path now rather than after training, and leaves nothing behind if training is killed.
    drop(Output::create(Some(&args.out), inputs.clone())?);
    let code = binlin_core::primary_language(&settings.language);
    let base = args
        .from
        .as_deref()
        .map(|path| language_in_place_of(path).map_or_else(|| Model::open(path), Model::pretrained))
        .transpose()?;
    let mut deep_track = DeepTrack::default();
    args.t2.iter().try_for_each(|path| anyhow::Ok(deep_track.read(io::open(path)?)?))?;
    if !(2..=3).contains(&code.len()) || !code.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        io::note(format_args!(
            "warning: `{}` is not a language code such as `en`, so no built-in grammar is used",
            settings.language
        ));
    }
    let (train, dev) = (io::read_treebanks(&args.train)?, io::read_treebanks(&args.dev)?);
    let extra = io::read_treebanks(&args.extra)?;
    let dictionary =
        args.dictionary.as_deref().map(|path| anyhow::Ok(read_dictionary(io::open(path)?)?)).transpose()?;
    io::note(format_args!("training on {} sentences, tuning on {}", train.len() + extra.len(), dev.len()));

    let display = progress::Display::new()?;
    let own_folder = args.checkpoints.is_none().then(|| folder_beside(&args.out)).flatten();
    let trainer = Trainer::new(settings).with_device(args.machine.device()).with_threads(args.machine.threads());
    let trainer = grammar.into_iter().fold(trainer, Trainer::with_grammar);
    let trainer = trainer.with_deep_track(deep_track).with_extra(extra).with_dictionary(dictionary.unwrap_or_default());
    let trainer = args.checkpoints.iter().chain(&own_folder).fold(trainer, Trainer::with_checkpoints);
    let trainer = trainer.with_progress(|progress| display.show(progress));
    let model = base.map_or_else(|| trainer.train(&train, &dev), |base| trainer.add_expander(&base, &train, &dev))?;
    Output::create(Some(&args.out), inputs)?.finish_with(model.as_bytes())?;
    if let Some(folder) = own_folder {
        remove_checkpoints(&folder).with_context(|| format!("the model is saved, but {} is left", folder.display()))?;
    }
    io::print(describe(&args.out.display().to_string(), &model))
}
