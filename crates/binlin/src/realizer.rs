use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use binlin_agree::TreeCompleter;
use binlin_finish::TreebankFinisher;
use binlin_nn::Compute;

use crate::model::section;
use crate::stage::{Completer, Expander, Finisher, Inflector, Orderer};
use crate::tags::KnownTags;
use crate::{Device, Lexicon, Model, Result, Search, Style};

/// Turns plans and trees into sentences.
///
/// It is immutable, `Send` and `Sync`: load it once and share it. Cloning it is cheap. The text
/// depends on neither the order of the input's words nor the batch that a tree comes in.
#[derive(Clone)]
pub struct Realizer {
    model: Model,
    pub(crate) compute: Compute,
    pub(crate) expander: Arc<OnceLock<Arc<dyn Expander>>>,
    pub(crate) completer: Option<Arc<dyn Completer>>,
    pub(crate) orderer: Arc<dyn Orderer>,
    pub(crate) inflector: Arc<dyn Inflector>,
    pub(crate) finisher: Arc<dyn Finisher>,
    pub(crate) tags: Arc<KnownTags>,
    pub(crate) style: Style,
    pub(crate) search: Option<Search>,
    pub(crate) projective: bool,
    pub(crate) contractions: bool,
    pub(crate) oxford_comma: bool,
    pub(crate) lexicon: Arc<Lexicon>,
}

/// Loading.
impl Realizer {
    /// The built-in English realizer.
    #[cfg(feature = "en")]
    pub fn english() -> Result<Self> {
        Self::pretrained("en")
    }

    /// The built-in realizer of a language, such as `"en"`.
    pub fn pretrained(language: &str) -> Result<Self> {
        Self::new(&Model::pretrained(language)?)
    }

    /// The realizer in a model file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(&Model::open(path)?)
    }

    /// Loads a model on the default backend.
    pub fn new(model: &Model) -> Result<Self> {
        Self::on(model, Device::default())
    }

    /// Loads a model on a chosen [`Backend`](crate::Backend).
    pub fn on(model: &Model, device: impl Into<Device>) -> Result<Self> {
        let (compute, grammar) = (device.into().open()?, model.grammar());
        let completer: Option<Arc<dyn Completer>> = match model.has_section(section::COMPLETER) {
            true => {
                Some(Arc::new(TreeCompleter::load_with_grammar(model.section(section::COMPLETER)?, &compute, grammar)?))
            }
            false => None,
        };
        Ok(Self {
            expander: Arc::default(),
            completer,
            orderer: binlin_order::load_with_grammar(model.section(section::ORDERER)?, &compute, grammar)?.into(),
            inflector: binlin_morph::load_with_grammar(model.section(section::INFLECTOR)?, &compute, grammar)?.into(),
            finisher: Arc::new(TreebankFinisher::load_with_grammar(&mut model.section(section::FINISHER)?, grammar)?),
            tags: Arc::new(model.section(section::TAGS)?.get::<KnownTags>()?.with_tags_of(grammar)),
            style: Style::default(),
            search: None,
            projective: false,
            contractions: false,
            oxford_comma: false,
            lexicon: Arc::default(),
            model: model.clone(),
            compute,
        })
    }

    /// The model that was loaded.
    pub fn model(&self) -> &Model {
        &self.model
    }
}

/// Options.
impl Realizer {
    /// Writes in this style rather than the edited one.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Uses this search rather than the orderer's own.
    #[must_use]
    pub fn with_search(self, search: Search) -> Self {
        Self { search: Some(search), ..self }
    }

    /// With `true`, keeps every phrase in one piece, so that no arcs cross.
    #[must_use]
    pub fn with_projective(self, projective: bool) -> Self {
        Self { projective, ..self }
    }

    /// With `true`, writes *don't* and *we'll* in English, in the edited style.
    #[must_use]
    pub fn with_contractions(self, contractions: bool) -> Self {
        Self { contractions, ..self }
    }

    /// With `true`, puts a comma before the last of three or more items in a list of an English plan.
    #[must_use]
    pub fn with_oxford_comma(self, oxford_comma: bool) -> Self {
        Self { oxford_comma, ..self }
    }

    /// Lets this lexicon override the model.
    #[must_use]
    pub fn with_lexicon(self, lexicon: Lexicon) -> Self {
        Self { lexicon: Arc::new(lexicon), ..self }
    }
}

/// Replacing a stage.
impl Realizer {
    /// Expands [deep](crate::deep) trees with this.
    #[must_use]
    pub fn with_expander(self, expander: impl Expander + 'static) -> Self {
        Self { expander: Arc::new(OnceLock::from(Arc::new(expander) as Arc<dyn Expander>)), ..self }
    }

    /// Completes features with this.
    #[must_use]
    pub fn with_completer(self, completer: impl Completer + 'static) -> Self {
        Self { completer: Some(Arc::new(completer)), ..self }
    }

    /// Leaves features as they are given, which is faster if they are all there.
    #[must_use]
    pub fn without_completer(self) -> Self {
        Self { completer: None, ..self }
    }

    /// Orders words with this.
    #[must_use]
    pub fn with_orderer(self, orderer: impl Orderer + 'static) -> Self {
        Self { orderer: Arc::new(orderer), ..self }
    }

    /// Orders words with the orderer of another model, such as one trained on many languages.
    pub fn with_orderer_from(self, model: &Model) -> Result<Self> {
        let orderer =
            binlin_order::load_with_grammar(model.section(section::ORDERER)?, &self.compute, self.model.grammar())?;
        Ok(Self { orderer: orderer.into(), ..self })
    }

    /// Inflects with this.
    #[must_use]
    pub fn with_inflector(self, inflector: impl Inflector + 'static) -> Self {
        Self { inflector: Arc::new(inflector), ..self }
    }

    /// Joins words into text with this.
    #[must_use]
    pub fn with_finisher(self, finisher: impl Finisher + 'static) -> Self {
        Self { finisher: Arc::new(finisher), ..self }
    }
}

impl fmt::Debug for Realizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Realizer");
        fields.field("language", &self.model.metadata().language).field("style", &self.style).finish_non_exhaustive()
    }
}
