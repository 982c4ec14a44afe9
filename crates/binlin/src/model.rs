use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use binlin_nn::Compute;
use binlin_store::{Container, Decoder};

use crate::built_in::BUILT_IN;
use crate::{Backend, Error, Grammar, Metadata, Result};

/// The names of a model's sections.
pub(crate) mod section {
    pub const METADATA: &str = "metadata";
    pub const EXPANDER: &str = "expander";
    pub const COMPLETER: &str = "completer";
    pub const ORDERER: &str = "orderer";
    pub const INFLECTOR: &str = "inflector";
    pub const FINISHER: &str = "finisher";
    pub const TAGS: &str = "tags";
    #[cfg(feature = "eval")]
    pub const LEMMAS: &str = "lemmas";
}

/// A model file, checked but not yet loaded. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct Model {
    container: Arc<Container>,
    metadata: Arc<Metadata>,
    /// The built-in grammar is compiled when it is first needed.
    grammar: Arc<OnceLock<Grammar>>,
}

impl Model {
    /// The codes of the languages whose models are compiled in.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(language, _)| language)
    }

    /// The built-in model of a language, such as `"en"`. A region, as in `en-GB`, is ignored.
    pub fn pretrained(language: &str) -> Result<Self> {
        let found = binlin_core::for_language(BUILT_IN, language);
        Self::from_bytes(found.ok_or_else(|| Error::NoSuchLanguage { language: language.to_owned() })?)
    }

    /// Reads a model file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Container::open(&path).and_then(Self::from_container).map_err(|cause| match cause {
            binlin_store::Error::Read { .. } => Error::Store(cause),
            _ => Error::ModelFile { path: path.as_ref().to_owned(), cause },
        })
    }

    /// Reads a model from memory, such as the result of `include_bytes!`.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Ok(Self::from_container(Container::from_bytes(bytes)?)?)
    }

    pub(crate) fn from_container(container: Container) -> Result<Self, binlin_store::Error> {
        let mut section = container.section(section::METADATA)?;
        let metadata = serde_json::from_str(section.get_str()?).map_err(|error| section.malformed(error))?;
        Ok(Self { container: Arc::new(container), metadata: Arc::new(metadata), grammar: Arc::default() })
    }

    /// The same model, with this grammar in place of its language's built-in one. The file does not change.
    ///
    /// ```no_run
    /// # use binlin::{Grammar, Model, Realizer};
    /// let model = Model::pretrained("cs")?.with_grammar(Grammar::open("my-czech")?);
    /// let realizer = Realizer::new(&model)?;
    /// # Ok::<(), binlin::Error>(())
    /// ```
    #[must_use]
    pub fn with_grammar(self, grammar: Grammar) -> Self {
        Self { grammar: Arc::new(grammar.into()), ..self }
    }

    /// The grammar that a realizer of this model follows.
    pub fn grammar(&self) -> &Grammar {
        self.grammar.get_or_init(|| Grammar::built_in(&self.metadata.language))
    }

    /// Writes the model file. If that fails, a file that was at `path` is unharmed.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Ok(self.container.save(path)?)
    }

    /// The model file.
    pub fn as_bytes(&self) -> &[u8] {
        self.container.as_bytes()
    }

    /// The language, licence, credit, settings and dev scores.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The inflector's rules and their exceptions as readable text, if it has rules.
    pub fn inflection_rules(&self) -> Result<Option<String>> {
        Ok(binlin_morph::list_rules(self.section(section::INFLECTOR)?)?)
    }

    pub(crate) fn has_section(&self, name: &str) -> bool {
        self.container.has_section(name)
    }

    #[cfg(feature = "train")]
    pub(crate) fn container(&self) -> &Container {
        &self.container
    }

    pub(crate) fn section(&self, name: &str) -> Result<Decoder<'_>> {
        Ok(self.container.section(name)?)
    }
}

/// A [`Backend`], with its options. Wherever one is asked for, a `Backend` will do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Device {
    backend: Backend,
    software_gpu: bool,
}

impl Device {
    /// Lets wgpu use a software adapter. That is far slower than the CPU backends, so it is for tests.
    #[must_use]
    pub fn with_software_gpu(mut self, allowed: bool) -> Self {
        self.software_gpu = allowed;
        self
    }

    pub(crate) fn open(self) -> Result<Compute> {
        Ok(Compute::open(self.backend, self.software_gpu)?)
    }
}

impl From<Backend> for Device {
    fn from(backend: Backend) -> Self {
        Self { backend, software_gpu: false }
    }
}
