//! Reads files of rules. docs/grammar.md teaches the notation.

mod clauses;
mod commands;
mod example;
mod lexer;
mod restructuring;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

pub(crate) use example::ExampleText;
pub use example::{Example, Input};

use self::lexer::{Lexer, Token};
use crate::folder::File;
use crate::rules::pattern::Pattern;
use crate::rules::structure;
use crate::settings::Settings;
use crate::tables::Lists;
use crate::{Error, Phase, Rule};

/// All that has been read of a grammar's files of rules.
#[derive(Default)]
pub(crate) struct Parsed {
    rules: Vec<Rule>,
    examples: Vec<ExampleText>,
    /// The notes that rules set.
    pub notes: BTreeSet<String>,
    /// Each use of a note, with its place.
    notes_read: Vec<(String, Arc<Path>, usize)>,
}

/// Reads one rule.
struct Parser<'a, 'b> {
    lexer: &'b mut Lexer<'a>,
    parsed: &'b mut Parsed,
    path: &'b Arc<Path>,
    phase: Phase,
    settings: &'a Settings,
    lists: &'a Lists,
    nodes: Vec<&'a str>,
}

fn example(lexer: &mut Lexer, path: &Arc<Path>, rule: Option<&str>) -> Result<ExampleText, Error> {
    let mut options = Vec::new();
    for option in ["contractions", "oxford-comma"] {
        options.extend(lexer.take(option)?.then(|| option.to_owned()));
    }
    let Token::Quoted(_) = lexer.token else { return Err(lexer.unexpected("the sentence, in quotation marks")) };
    let (text, line) = (lexer.text("")?, lexer.line);
    Ok(ExampleText {
        text,
        line,
        options,
        tree: lexer.bracketed()?.to_owned(),
        rule: rule.map(str::to_owned),
        path: path.clone(),
    })
}

impl Parsed {
    /// A file without a phase has only examples.
    pub fn read(
        &mut self,
        file: &File,
        phase: Option<Phase>,
        is_own: bool,
        settings: &Settings,
        lists: &Lists,
    ) -> Result<(), Error> {
        let (lexer, path) = (&mut Lexer::new(file)?, &Arc::from(file.path.as_path()));
        let examples = self.examples.len();
        while lexer.token != Token::End {
            let comment = lexer.comment.join(" ");
            match phase {
                _ if lexer.take("example")? => self.examples.push(example(lexer, path, None)?),
                Some(phase) if lexer.take("rule")? => {
                    let parser = Parser { lexer, parsed: self, path, phase, settings, lists, nodes: Vec::new() };
                    let rule = parser.rule(comment, !is_own)?;
                    // A language's rule replaces the common one of its name.
                    match self.rules.iter().find(|other| other.name == rule.name) {
                        Some(_) if !is_own => {}
                        Some(other) if !other.is_common => {
                            let problem =
                                format!("the rule at {} is also named `{}`; rename one", other.place(), rule.name);
                            return Err(file.error(rule.line, problem));
                        }
                        _ => self.rules.push(rule),
                    }
                }
                Some(_) => return Err(lexer.unexpected("`rule` or `example`")),
                None => return Err(lexer.unexpected("`example`")),
            }
        }
        if !is_own {
            self.examples.truncate(examples);
        }
        Ok(())
    }

    /// A note that nothing sets is a slip of the pen, whose rule would never fire.
    pub fn finish(self) -> Result<(Vec<Rule>, Vec<ExampleText>), Error> {
        let is_set = |name: &str, path: &Path| {
            self.notes.contains(name)
                || [structure::FRAGMENT, structure::CONTRACTIONS].contains(&name)
                || (structure::NOTES.contains(&name) && path.ends_with(Phase::Plan.file()))
        };
        let Some((name, path, line)) = self.notes_read.iter().find(|(name, path, _)| !is_set(name, path)) else {
            return Ok((self.rules, self.examples));
        };
        let known = clauses::ATTRIBUTES
            .iter()
            .map(|(name, _)| *name)
            .chain(self.notes.iter().map(String::as_str))
            .chain(structure::NOTES);
        let remedy = match binlin_core::nearest_name(name, known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "a feature's name has a capital".to_owned(),
        };
        Err(Error::Line {
            path: path.to_path_buf(),
            line: *line,
            problem: format!("no rule sets the note `{name}`; {remedy}"),
        })
    }
}

impl Parser<'_, '_> {
    /// Items in braces, with semicolons between.
    fn block<T>(&mut self, mut item: impl FnMut(&mut Self, &mut Vec<T>) -> Result<(), Error>) -> Result<Vec<T>, Error> {
        self.lexer.expect("{")?;
        let mut items = Vec::new();
        loop {
            item(self, &mut items)?;
            let has_semicolon = self.lexer.take(";")?;
            if self.lexer.take("}")? {
                return Ok(items);
            } else if !has_semicolon {
                return Err(self.lexer.error_behind(format!("expected `;` or `}}` before {}", self.lexer.token)));
            }
        }
    }

    fn rule(mut self, comment: String, is_common: bool) -> Result<Rule, Error> {
        let (line, name) = (self.lexer.line, self.lexer.word("the rule's name")?);
        self.lexer.expect("{")?;
        let in_corpus_style = self.lexer.take("style")?;
        if in_corpus_style {
            self.lexer.expect("both")?;
        }
        self.lexer.expect("pattern")?;
        let (clauses, nodes) = (self.block(Self::clause)?, self.nodes.len());
        let mut exceptions = Vec::new();
        while self.lexer.take("without")? {
            exceptions.push(self.block(Self::clause)?);
            self.nodes.truncate(nodes);
        }
        self.lexer.expect("commands")?;
        let commands = self.block(Self::command)?;
        while self.lexer.take("example")? {
            self.parsed.examples.push(example(self.lexer, self.path, Some(name))?);
        }
        self.lexer.expect("}")?;
        let (name, phase, path) = (name.to_owned(), self.phase, self.path.clone());
        let pattern = Pattern::new(nodes, clauses, exceptions);
        Ok(Rule { name, comment, phase, path, line, is_common, in_corpus_style, pattern, commands })
    }
}
