//! Options that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, bail};
use binlin::conllu::read_lexicon;
use binlin::{Backend, Condition, Detail, Device, Grammar, Model, Realizer, Search, UnknownName};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::io;
use crate::warnings::Warnings;

/// Parses one of a setting's names, and lists them in the help.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// The built-in language whose code stands where a file was expected.
pub fn language_in_place_of(path: &Path) -> Option<&'static str> {
    Model::languages().find(|&code| path == Path::new(code) && !path.exists())
}

/// Opens a model file. A language's code in its place is a likely slip.
pub fn open_model(path: &Path) -> Result<Model> {
    if let Some(code) = language_in_place_of(path) {
        bail!("there is no model file `{code}`; for the built-in model, write `--lang {code}`");
    }
    Ok(Model::open(path)?)
}

#[derive(clap::Args)]
pub struct ModelChoice {
    #[command(flatten)]
    source: ModelSource,
    /// Follow the grammar in this folder, rather than the language's built-in one
    #[arg(long, value_name = "DIR")]
    grammar: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct ModelSource {
    /// Use the built-in model of this language; `binlin models` lists them
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Use this model file
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl ModelChoice {
    pub fn open(&self) -> Result<Model> {
        let model = match &self.source.model {
            Some(path) => open_model(path)?,
            None => Model::pretrained(self.source.lang.as_deref().unwrap_or_default())?,
        };
        Ok(self.grammar.as_ref().map(Grammar::open).transpose()?.into_iter().fold(model, Model::with_grammar))
    }
}

#[derive(clap::Args)]
pub struct Machine {
    /// Where the networks run; wgpu takes a software adapter only if BINLIN_SOFTWARE_GPU=1
    #[arg(long, default_value_t, value_parser = one_of::<Backend>(Backend::NAMES))]
    backend: Backend,
    /// How many threads compute, at most one for each core [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Machine {
    pub fn device(&self) -> Device {
        Device::from(self.backend)
            .with_software_gpu(std::env::var_os("BINLIN_SOFTWARE_GPU").is_some_and(|value| value == "1"))
    }

    /// A GPU wants few and large batches; small ones keep a CPU's threads evenly busy.
    pub fn batch_words(&self) -> usize {
        if self.backend == Backend::Wgpu { 16_384 } else { 2_048 }
    }

    pub fn threads(&self) -> usize {
        // More threads than cores would only take memory.
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or(cores, |threads| usize::from(threads).min(cores.max(2)))
    }
}

#[derive(clap::Args)]
pub struct LexiconChoice {
    /// A lexicon, in JSON or from a spreadsheet, that overrides forms, gender and initial sound
    #[arg(long, value_name = "FILE")]
    lexicon: Option<PathBuf>,
}

impl LexiconChoice {
    pub fn apply(&self, realizer: Realizer) -> Result<Realizer> {
        Ok(match &self.lexicon {
            Some(path) => {
                let (lexicon, mut warnings) = (read_lexicon(io::open(path)?)?, Warnings::default());
                lexicon
                    .cells()
                    .into_iter()
                    .for_each(|(lemma, features)| warnings.check_features(&realizer, lemma, features, path.display()));
                realizer.with_lexicon(lexicon)
            }
            None => realizer,
        })
    }
}

#[derive(clap::Args)]
pub struct Pipeline {
    #[command(flatten)]
    model: ModelChoice,
    /// Take the orderer from this model file instead
    #[arg(long, value_name = "FILE")]
    orderer_from: Option<PathBuf>,
    /// How scores become an order [default: the orderer's own]
    #[arg(long, value_parser = one_of::<Search>(Search::NAMES))]
    search: Option<Search>,
    /// Keep every phrase in one piece, so that no arcs cross
    #[arg(long)]
    projective: bool,
    #[command(flatten)]
    lexicon: LexiconChoice,
    #[command(flatten)]
    pub machine: Machine,
}

impl Pipeline {
    /// All that it reads.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.model.source.model, &self.model.grammar, &self.orderer_from, &self.lexicon.lexicon].into_iter().flatten()
    }

    pub fn load(&self) -> Result<Realizer> {
        let mut realizer = Realizer::on(&self.model.open()?, self.machine.device())?.with_projective(self.projective);
        if let Some(path) = &self.orderer_from {
            realizer = realizer.with_orderer_from(&open_model(path)?)?;
        }
        self.lexicon.apply(self.search.into_iter().fold(realizer, Realizer::with_search))
    }
}

#[derive(clap::Args)]
pub struct InputCondition {
    /// Rank punctuation, compounds, names and conjuncts, as the SR'19 inputs do
    #[arg(long)]
    hints: bool,
    /// Keep only what an application knows: no XPOS, agreement or government
    #[arg(long, conflicts_with = "minimal")]
    sparse: bool,
    /// As --sparse, and also drop unmarked values and what the lemma implies
    #[arg(long)]
    minimal: bool,
}

impl InputCondition {
    pub fn condition(&self) -> Condition {
        let detail = match (self.sparse, self.minimal) {
            (_, true) => Detail::Minimal,
            (true, _) => Detail::Sparse,
            _ => Detail::Plain,
        };
        Condition::new(detail, self.hints)
    }
}
