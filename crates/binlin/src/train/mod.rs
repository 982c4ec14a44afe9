//! Trains a [`Model`] on a treebank.
//!
//! ```no_run
//! use binlin::conllu::{Input, read_gold};
//! use binlin::train::{Settings, Trainer};
//!
//! let (train, _warnings) = read_gold(Input::open("train.conllu")?)?;
//! let (dev, _warnings) = read_gold(Input::open("dev.conllu")?)?;
//! Trainer::new(Settings::default()).train(&train, &dev)?.save("my.binlin")?;
//! # Ok::<(), binlin::Error>(())
//! ```

mod deep;
mod dictionary;
mod settings;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{fmt, panic, thread};

use binlin_core::StableHash;
use binlin_dictionary::Dictionary;
pub use binlin_dictionary::Paradigms;
use binlin_eval::protocol::lemma_key;
use binlin_finish::TreebankFinisher;
use binlin_nn::{Checkpoints, Training};
pub use binlin_nn::{Progress, Size};
use binlin_store::{Container, Encode, Encoder};
pub use deep::DeepTrack;
pub use dictionary::read_dictionary;
pub use settings::Settings;

use crate::model::section;
use crate::tags::KnownTags;
use crate::{Condition, Device, Error, GoldSentence, Grammar, LearningCurve, Metadata, Model, Realizer, Result};

type Sections = Vec<(&'static str, Encoder)>;

/// One training run.
pub struct Trainer<'a> {
    settings: Settings,
    device: Device,
    threads: usize,
    checkpoints: Option<PathBuf>,
    grammar: Option<Grammar>,
    paradigms: Paradigms,
    extra: Vec<GoldSentence>,
    deep_track: DeepTrack,
    progress: Box<dyn Fn(&Progress) + Sync + 'a>,
}

impl<'a> Trainer<'a> {
    /// A run with these settings, on the default backend and two threads.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            device: Device::default(),
            threads: 2,
            checkpoints: None,
            grammar: None,
            paradigms: Paradigms::new(),
            extra: Vec::new(),
            deep_track: DeepTrack::default(),
            progress: Box::new(|_| {}),
        }
    }

    /// Trains on this backend.
    #[must_use]
    pub fn with_device(self, device: impl Into<Device>) -> Self {
        Self { device: device.into(), ..self }
    }

    /// With two or more, the orderer trains beside the other stages. The model is the same either way.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Saves each epoch in this folder, and goes on from what an earlier run with the same data and
    /// settings saved there. The folder is the caller's to remove.
    #[must_use]
    pub fn with_checkpoints(self, folder: impl Into<PathBuf>) -> Self {
        Self { checkpoints: Some(folder.into()), ..self }
    }

    /// Tunes and scores with this grammar rather than the language's built-in one. The model keeps no copy of it.
    #[must_use]
    pub fn with_grammar(self, grammar: Grammar) -> Self {
        Self { grammar: Some(grammar), ..self }
    }

    /// Learns inflection classes and genders from these full paradigms too.
    #[must_use]
    pub fn with_dictionary(self, paradigms: Paradigms) -> Self {
        Self { paradigms, ..self }
    }

    /// Learns order, features and forms from these sentences too, but not spacing or capitals, in which
    /// treebanks often differ.
    #[must_use]
    pub fn with_extra(self, extra: Vec<GoldSentence>) -> Self {
        Self { extra, ..self }
    }

    /// Calls `report` after each batch and each epoch of each network.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(&Progress) + Sync + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Learns from `train`. Of each network, the epoch that is best on `dev` is kept.
    pub fn train(&self, train: &[GoldSentence], dev: &[GoldSentence]) -> Result<Model> {
        require_data(train, dev)?;
        self.check_deep_track(train)?;
        let main = train;
        let train = &*if self.extra.is_empty() { Cow::Borrowed(main) } else { [main, &self.extra].concat().into() };
        let grammar = self.grammar.clone().unwrap_or_else(|| Grammar::built_in(&self.settings.language));
        let curves = Mutex::new(BTreeMap::new());
        let sections = self
            .with_training([train, dev], &curves, |training| self.sections([main, train, dev], &grammar, training))?;

        let Settings { language, treebank, licence, credit, sources, .. } = self.settings.clone();
        let mut metadata = Metadata {
            language,
            treebank,
            licence,
            credit,
            sources,
            sentences: train.len(),
            words: train.iter().map(|gold| gold.tree().len()).sum(),
            settings: self.settings.by_name(),
            dev_scores: BTreeMap::new(),
            curves: curves.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect(),
        };
        // A dev sentence that the model refuses must not cost the whole run, so it only goes without scores.
        if let Ok(report) = Realizer::on(&assemble(&metadata, &sections)?.with_grammar(grammar.clone()), self.device)?
            .evaluate(dev, Condition::default())
        {
            let scores = [
                ("order", report.order),
                ("forms", report.forms),
                ("finish", report.finish),
                ("tokens", report.tokens.bleu),
                ("text", report.text.bleu),
            ];
            metadata.dev_scores = scores.map(|(name, score)| (name.to_owned(), (score * 100.0).round() / 100.0)).into();
        }
        let model = assemble(&metadata, &sections)?.with_grammar(grammar);
        if self.settings.deep { self.add_expander(&model, main, dev) } else { Ok(model) }
    }

    /// Calls `run` with the settings, the checkpoints, and a report of progress that also fills `curves`.
    fn with_training<T>(
        &self,
        [train, dev]: [&[GoldSentence]; 2],
        curves: &Mutex<BTreeMap<&'static str, LearningCurve>>,
        run: impl FnOnce(Training) -> Result<T>,
    ) -> Result<T> {
        let progress = |progress: &Progress| {
            record(&mut curves.lock().unwrap_or_else(PoisonError::into_inner), progress);
            (self.progress)(progress);
        };

        let checkpoints = |folder| Checkpoints::create(folder, self.fingerprint(train, dev));
        let (compute, checkpoints) = (&self.device.open()?, self.checkpoints.clone().map(checkpoints).transpose()?);
        let mut training = Training::new(compute);
        Settings { seed: training.seed, epochs: training.epochs, size: training.size, .. } = self.settings;
        (training.checkpoints, training.progress) = (checkpoints.as_ref(), &progress);
        run(training)
    }

    /// A hash of all that the networks depend on.
    fn fingerprint(&self, train: &[GoldSentence], dev: &[GoldSentence]) -> u64 {
        let start = StableHash::of(env!("CARGO_PKG_VERSION")).text(&self.settings.language).number(train.len() as u64);
        let settings = self
            .settings
            .by_name()
            .values()
            .fold(start.number(self.paradigms.len() as u64), |hash, value| hash.text(value));
        let add = |hash: StableHash, gold: &GoldSentence| {
            gold.forms().iter().fold(hash.number(gold.tree().fingerprint()), |hash, form| hash.text(form))
        };
        train.iter().chain(dev).fold(settings, add).value()
    }

    fn sections(
        &self,
        [main, train, dev]: [&[GoldSentence]; 3],
        grammar: &Grammar,
        training: Training,
    ) -> Result<Sections> {
        let dictionary = (!self.paradigms.is_empty()).then(|| Dictionary::train(&self.paradigms)).transpose()?;
        let dictionary = dictionary.as_ref();
        let settings = &self.settings;
        let orderer = || binlin_order::train(settings.orderer, &settings.language, train, dev, training);
        let others = || -> Result<Sections> {
            let lemmas: BTreeSet<_> = train.iter().flat_map(|gold| gold.tree().words()).map(lemma_key).collect();
            let mut sections = vec![
                (section::LEMMAS, encoded(&Vec::from_iter(lemmas))),
                (section::TAGS, encoded(&KnownTags::train(train, dictionary))),
                (section::FINISHER, encoded(&TreebankFinisher::train_with_grammar(main, grammar))),
                (
                    section::INFLECTOR,
                    binlin_morph::train_with(settings.inflector, grammar, dictionary, train, dev, training)?,
                ),
            ];
            sections.extend(dictionary.map(|dictionary| (Dictionary::SECTION, encoded(dictionary))));
            if settings.completes() {
                sections.extend(
                    binlin_agree::train(&settings.language, train, dev, training)?
                        .map(|completer| (section::COMPLETER, completer)),
                );
            }
            Ok(sections)
        };
        let (orderer, others) = thread::scope(|scope| match self.threads {
            0 | 1 => (orderer(), others()),
            _ => {
                let (beside, others) = (scope.spawn(orderer), others());
                (beside.join().unwrap_or_else(|payload| panic::resume_unwind(payload)), others)
            }
        });
        Ok([others?, vec![(section::ORDERER, orderer?)]].concat())
    }
}

impl fmt::Debug for Trainer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("settings", &self.settings)
            .field("device", &self.device)
            .finish_non_exhaustive()
    }
}

fn require_data(train: &[GoldSentence], dev: &[GoldSentence]) -> Result<()> {
    let empty = [("training", train), ("dev", dev)].into_iter().find(|(_, data)| data.is_empty());
    empty.map_or(Ok(()), |(part, _)| Err(Error::NoData { part }))
}

fn record(curves: &mut BTreeMap<&'static str, LearningCurve>, progress: &Progress) {
    if let Some(score) = progress.score {
        let start = || LearningCurve {
            stage: progress.stage.to_owned(),
            metric: progress.metric.to_owned(),
            ..LearningCurve::default()
        };
        let curve = curves.entry(progress.stage).or_insert_with(start);
        curve.losses.push(progress.loss);
        curve.scores.push(score);
    }
}

fn encoded(value: &impl Encode) -> Encoder {
    let mut section = Encoder::new();
    section.put(value);
    section
}

fn encoded_metadata(metadata: &Metadata) -> Result<Encoder> {
    let json = serde_json::to_string(metadata);
    Ok(encoded(&json.map_err(|error| Error::Stage { stage: "metadata", cause: error.into() })?))
}

fn assemble(metadata: &Metadata, sections: &Sections) -> Result<Model> {
    let sections = std::iter::once((section::METADATA, encoded_metadata(metadata)?)).chain(sections.iter().cloned());
    Ok(Model::from_container(Container::from_sections(sections))?)
}
