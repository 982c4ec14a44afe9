use std::fmt;
use std::path::Path;
use std::sync::Arc;

use binlin_core::{Upos, primary_language};

use crate::folder::{self, COMMON, EXAMPLES, Folder};
use crate::notation::{self, ExampleText};
use crate::rules::Index;
use crate::settings::Settings;
use crate::tables::{Contractions, Endings, Forms, LexicalFeatures, Lists, Numerals, Sounds};
use crate::values::Plurals;
use crate::{Error, Example, Phase, Rule};

/// A language's rules and tables, compiled. Cloning it is cheap.
#[derive(Clone)]
pub struct Grammar(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub settings: Settings,
    pub plurals: Plurals,
    /// By phase, and in each the language's own before the common ones.
    pub rules: Vec<Rule>,
    /// One for each phase.
    pub indexes: Vec<Index>,
    examples: Vec<ExampleText>,
    lists: Lists,
    forms: Forms,
    endings: Endings,
    lexical: LexicalFeatures,
    sounds: Sounds,
    contractions: Contractions,
    numerals: Numerals,
}

impl Grammar {
    /// The codes of the languages whose grammars are built in.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        Folder::codes()
    }

    /// The built-in grammar of a language, such as `"cs"`. A region, as in `pt-BR`, is ignored. A language
    /// without a folder gets what all languages have in common.
    pub fn built_in(language: &str) -> Self {
        let code = primary_language(language).to_ascii_lowercase();
        let own = if code == COMMON { Folder::default() } else { Folder::built_in(&code) };
        Self::compile(&own, Some(code)).expect("the tests compile every built-in folder")
    }

    /// Reads and compiles a language's folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let grammar = Self::compile(&Folder::open(folder.as_ref())?, None)?;
        grammar.examples()?;
        Ok(grammar)
    }

    fn compile(own: &Folder, code: Option<String>) -> Result<Self, Error> {
        let common = Folder::built_in(COMMON);
        let mut settings = Settings::read(&common, own)?;
        settings.code = code.unwrap_or(settings.code);
        let files = |name| [own, &common].into_iter().filter_map(move |folder| folder.file(name));
        let lists = Lists::read(common.lists().chain(own.lists()))?;

        let mut parsed = notation::Parsed::default();
        for &phase in Phase::ALL {
            for (folder, is_own) in [(own, true), (&common, false)] {
                let Some(file) = folder.file(phase.file()) else { continue };
                parsed.read(file, Some(phase), is_own, &settings, &lists)?;
            }
        }
        own.file(EXAMPLES).map(|file| parsed.read(file, None, true, &settings, &lists)).transpose()?;
        let forms = Forms::read(own.file(folder::FORMS), &parsed.notes)?;
        let endings = Endings::read(own.file(folder::ENDINGS), &parsed.notes, &settings)?;
        let (mut rules, examples) = parsed.finish()?;
        let index = |&phase: &Phase| Index::new(rules.iter_mut().enumerate().filter(|(_, rule)| rule.phase == phase));
        let indexes = Phase::ALL.iter().map(index).collect();
        Ok(Self(Arc::new(Compiled {
            plurals: Plurals::of_language(primary_language(&settings.code)),
            lexical: LexicalFeatures::read(own.file(folder::LEXICAL))?,
            sounds: Sounds::read(files(folder::SOUNDS).rev(), &settings)?,
            contractions: Contractions::read(own.file(folder::CONTRACTIONS))?,
            numerals: Numerals::read(own.file(folder::NUMERALS))?,
            settings,
            rules,
            indexes,
            examples,
            lists,
            forms,
            endings,
        })))
    }

    /// The language's code.
    pub fn language(&self) -> &str {
        &self.0.settings.code
    }

    /// The rules, in the order in which they apply.
    pub fn rules(&self) -> &[Rule] {
        &self.0.rules
    }

    /// The sentences that the language's folder gives as examples.
    pub fn examples(&self) -> Result<Vec<Example>, Error> {
        self.0.examples.iter().map(ExampleText::parse).collect()
    }
}

#[doc(hidden)]
impl Grammar {
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub fn forms(&self) -> &Forms {
        &self.0.forms
    }

    pub fn endings(&self) -> &Endings {
        &self.0.endings
    }

    pub fn lexical_features(&self) -> &LexicalFeatures {
        &self.0.lexical
    }

    pub fn sounds(&self) -> &Sounds {
        &self.0.sounds
    }

    pub fn contractions(&self) -> &Contractions {
        &self.0.contractions
    }

    pub fn numerals(&self) -> &Numerals {
        &self.0.numerals
    }

    pub fn lists_word(&self, list: &str, word: &str) -> bool {
        self.0.lists.get(list).is_some_and(|words| words.contains(word))
    }

    /// The features that the tables have forms for, each with a part of speech.
    pub fn features_in_tables(&self) -> impl Iterator<Item = (&Upos, &str, &str)> {
        let headers = self.0.forms.headers().chain(self.0.endings.headers());
        headers.flat_map(|header| header.features())
    }

    fn rules_for_trees(&self) -> impl Iterator<Item = &Rule> {
        self.0.rules.iter().filter(|rule| rule.phase != Phase::Plan)
    }

    /// The features that a rule or a table looks for, on any part of speech.
    pub fn known_features(&self) -> impl Iterator<Item = (&str, &str)> {
        let in_rules = self.rules_for_trees().flat_map(|rule| rule.pattern.features(None));
        in_rules.chain(self.features_in_tables().map(|(_, name, value)| (name, value)))
    }

    /// The relations that a rule looks for.
    pub fn known_relations(&self) -> impl Iterator<Item = &str> {
        self.0.rules.iter().flat_map(|rule| rule.pattern.relations())
    }

    /// Whether a rule or a table looks for this feature on this part of speech.
    pub fn reads_feature(&self, upos: &Upos, name: &str, value: &str) -> bool {
        self.rules_for_trees().any(|rule| rule.pattern.features(Some(upos)).any(|read| read == (name, value)))
            || self.features_in_tables().any(|read| read == (upos, name, value))
    }
}

impl fmt::Debug for Grammar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grammar").field("language", &self.language()).finish_non_exhaustive()
    }
}
