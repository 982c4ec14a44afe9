//! Compiled rules, and how they apply to a sentence.

mod attributes;
pub(crate) mod command;
mod index;
mod matcher;
#[allow(missing_docs, reason = "hidden from the documentation")]
mod order;
pub(crate) mod pattern;
#[allow(missing_docs, reason = "hidden from the documentation")]
mod sentence;
#[allow(missing_docs, reason = "hidden from the documentation")]
pub mod structure;
mod tag_map;

use std::path::Path;
use std::sync::Arc;

use binlin_core::named_enum;
pub use command::Spacing;
pub(crate) use index::Index;
pub use order::{Constraint, Constraints, Relative};
pub use sentence::{Sentence, Verdict};

use self::command::Command;
use self::pattern::Pattern;

named_enum! {
    /// When a rule applies. Each phase has its own file.
    pub enum Phase {
        /// Only for a plan, which these rules turn into a tree by adding its function words.
        Plan = "plan",
        /// First: other ways of writing a tree become those of the model's treebank.
        Conventions = "conventions",
        /// Before the network completes the features.
        Government = "government",
        /// After it.
        Agreement = "agreement",
        /// Constraints on the order of words.
        Order = "order",
        /// Once the words are in order: the features that each inflects for.
        Inflection = "inflection",
        /// Once they have their forms: elision, accents and the like.
        Spelling = "spelling",
        /// Last: spaces and capitals.
        Spacing = "spacing",
    }
}

impl Phase {
    /// The name of its file in a language's folder.
    pub fn file(self) -> &'static str {
        match self {
            Self::Plan => "plan.rules",
            Self::Conventions => "conventions.rules",
            Self::Government => "government.rules",
            Self::Agreement => "agreement.rules",
            Self::Order => "order.rules",
            Self::Inflection => "inflection.rules",
            Self::Spelling => "spelling.rules",
            Self::Spacing => "spacing.rules",
        }
    }
}

/// One rule of a [`Grammar`](crate::Grammar).
#[derive(Debug)]
pub struct Rule {
    pub(crate) name: String,
    pub(crate) comment: String,
    pub(crate) phase: Phase,
    pub(crate) path: Arc<Path>,
    pub(crate) line: usize,
    pub(crate) is_common: bool,
    pub(crate) in_corpus_style: bool,
    pub(crate) pattern: Pattern,
    pub(crate) commands: Vec<Command>,
}

impl Rule {
    /// Its name, which no other rule of the grammar has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The comment above it, on one line.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// When it applies.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Its file and line, as `cs/order.rules:12`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.line)
    }

    /// Whether it comes from the folder that all languages share.
    pub fn is_common(&self) -> bool {
        self.is_common
    }
}
