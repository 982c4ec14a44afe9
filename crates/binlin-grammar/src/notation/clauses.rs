//! Reads the clauses of `pattern` and `without`.

use binlin_core::stage::Source;
use binlin_core::{Relation, Sound, Upos, casing, nearest_name};
use regex_lite::Regex;

use super::Parser;
use super::lexer::Token;
use crate::rules::Spacing;
use crate::rules::pattern::{Attribute, Clause, Labels, Link, MAX_NODES, Node, Test, Text};
use crate::{Error, Phase};

pub(super) const ATTRIBUTES: [(&str, Attribute); 13] = [
    ("lemma", Attribute::Lemma),
    ("upos", Attribute::Upos),
    ("deprel", Attribute::Deprel),
    ("given", Attribute::Given),
    ("plural", Attribute::Plural),
    ("shape", Attribute::Shape),
    ("value", Attribute::Value),
    ("pinned", Attribute::Pinned),
    ("form", Attribute::Form),
    ("sound", Attribute::Sound),
    ("source", Attribute::Source),
    ("gap", Attribute::Gap),
    ("capital", Attribute::Capital),
];

/// The values that an attribute can have, if they are few.
fn choices(attribute: &Attribute) -> Option<&'static [&'static str]> {
    Some(match attribute {
        Attribute::Upos => Upos::NAMES,
        Attribute::Deprel => Relation::NAMES,
        Attribute::Plural => &["zero", "one", "two", "few", "many", "other"],
        Attribute::Shape => &["x", "Xx", "XX", "xX", "x0", "0", "."],
        Attribute::Value => &["digits", "verbatim"],
        Attribute::Pinned => &["first", "last", "before", "after"],
        Attribute::Sound => Sound::NAMES,
        Attribute::Source => Source::NAMES,
        Attribute::Gap => Spacing::NAMES,
        Attribute::Capital => &["yes", "no"],
        _ => return None,
    })
}

/// Brackets already mean something, so `Number[psor]` is written `Number__psor`.
pub(super) fn feature_name(written: &str) -> String {
    written.split_once("__").map_or(written.to_owned(), |(name, layer)| format!("{name}[{layer}]"))
}

impl<'a> Parser<'a, '_> {
    /// Refuses what was just read, unless the phase is one in which it means something.
    pub(super) fn only_in(&self, phases: std::ops::RangeInclusive<Phase>, what: &str) -> Result<(), Error> {
        if phases.contains(&self.phase) {
            return Ok(());
        }
        let files: Vec<_> =
            Phase::ALL.iter().filter(|phase| phases.contains(phase)).map(|phase| phase.file()).collect();
        Err(self
            .lexer
            .error_behind(format!("{what} has no meaning in this file; it belongs in {}", files.join(" or "))))
    }

    /// A word's name. Only a pattern may bring in a new one.
    pub(super) fn node(&mut self, may_be_new: bool) -> Result<Node, Error> {
        let name = self.lexer.word("a word's name, such as `N`")?;
        match self.nodes.iter().position(|&other| other == name) {
            Some(node) => Ok(node),
            None if !may_be_new => {
                Err(self.lexer.error_behind(format!("`{name}` is no command, nor a word of the pattern")))
            }
            None if self.nodes.len() == MAX_NODES => {
                Err(self.lexer.error_behind(format!("a rule may name at most {MAX_NODES} words; split it")))
            }
            None => {
                self.nodes.push(name);
                Ok(self.nodes.len() - 1)
            }
        }
    }

    pub(super) fn attribute(&mut self, is_set: bool) -> Result<Attribute, Error> {
        let name = self.lexer.word("an attribute, such as `lemma` or `Number`")?;
        let attribute = match ATTRIBUTES.iter().find(|(other, _)| *other == name) {
            Some((_, attribute)) => attribute.clone(),
            None if name.starts_with(char::is_uppercase) => Attribute::Feature(feature_name(name)),
            None => Attribute::Note(name.to_owned()),
        };
        match attribute {
            Attribute::Note(_) if is_set => _ = self.parsed.notes.insert(name.to_owned()),
            Attribute::Note(_) => {
                self.parsed.notes_read.push((name.to_owned(), self.path.clone(), self.lexer.previous_line));
            }
            Attribute::Given => self.only_in(Phase::Conventions..=Phase::Agreement, "`given`")?,
            Attribute::Form | Attribute::Sound | Attribute::Source => {
                self.only_in(Phase::Spelling..=Phase::Spacing, &format!("`{name}`"))?;
            }
            Attribute::Gap | Attribute::Capital => {
                self.only_in(Phase::Spacing..=Phase::Spacing, &format!("`{name}`"))?
            }
            _ => {}
        }
        Ok(attribute)
    }

    /// Checks the value that was just read.
    pub(super) fn check_value(&self, attribute: &Attribute, value: &str) -> Result<(), Error> {
        let universal = if *attribute == Attribute::Deprel { value.split(':').next().unwrap_or(value) } else { value };
        let remedy = match choices(attribute) {
            Some(choices) if !choices.contains(&universal) => match nearest_name(value, choices.iter().copied()) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("use one of {}", choices.join(", ")),
            },
            None if matches!(attribute, Attribute::Feature(_)) && value.starts_with(char::is_lowercase) => {
                "a feature's value has a capital".to_owned()
            }
            _ => return Ok(()),
        };
        Err(self.lexer.error_behind(format!("unknown value `{value}`; {remedy}")))
    }

    /// `<V>` is one of the language's vowels, and `<C>` any other letter.
    pub(super) fn regex(&mut self, is_whole: bool) -> Result<Regex, Error> {
        let Token::Regex(written) = self.lexer.token else { return Err(self.lexer.unexpected("`re\"…\"`")) };
        let vowels = regex_lite::escape(&self.settings.vowels);
        let pattern = written.replace("\\\"", "\"").replace("<V>", &format!("[{vowels}]"));
        let pattern = pattern.replace("<C>", &format!("[^{vowels}\\x00-\\x40]"));
        let regex = Regex::new(&if is_whole { format!("^(?:{pattern})$") } else { pattern });
        let regex = regex.map_err(|error| self.lexer.error(format!("the regular expression is malformed: {error}")))?;
        self.lexer.advance()?;
        Ok(regex)
    }

    fn value(&mut self, attribute: &Attribute) -> Result<Text, Error> {
        let is_open = choices(attribute).is_none();
        if is_open && matches!(self.lexer.token, Token::Regex(_)) {
            return self.regex(true).map(Text::Regex);
        }
        if is_open && self.lexer.take("@")? {
            let name = self.lexer.word("a list's name")?;
            let missing = || self.lexer.error_behind(format!("there is no list `{name}`; add lists/{name}.txt"));
            return self.lists.get(name).cloned().map(Text::List).ok_or_else(missing);
        }
        let is_glob = is_open && matches!(self.lexer.token, Token::Word(_));
        let text = self.lexer.text("a value")?;
        self.check_value(attribute, &text)?;
        let text = match attribute {
            Attribute::Lemma => casing::lookup_form(&text).into_owned(),
            Attribute::Form => casing::fold(&text).into_owned(),
            Attribute::Given => feature_name(&text),
            _ => text,
        };
        if is_glob && text.matches('*').count() != usize::from(text.starts_with('*') || text.ends_with('*')) {
            return Err(self.lexer.error_behind("`*` may stand at one end of a value; otherwise use `re\"…\"`"));
        }
        Ok(match (text.strip_prefix('*'), text.strip_suffix('*')) {
            (Some(end), _) if is_glob => Text::Suffix(end.to_owned()),
            (_, Some(start)) if is_glob => Text::Prefix(start.to_owned()),
            _ => Text::Exact(text),
        })
    }

    /// One or more items, with a symbol between.
    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.lexer.take(separator)? {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn test(&mut self) -> Result<Test, Error> {
        let is_absent = self.lexer.take("!")?;
        let attribute = self.attribute(false)?;
        let is_unequal = !is_absent && self.lexer.take("<>")?;
        let values = match is_unequal || (!is_absent && self.lexer.take("=")?) {
            true => self.separated("|", |parser| parser.value(&attribute))?,
            false => Vec::new(),
        };
        Ok(Test { attribute, values, is_negated: is_absent || is_unequal, column: None })
    }

    /// Relations, of which `self` is the head itself. `^` negates the others.
    pub(super) fn labels(&mut self) -> Result<Labels, Error> {
        let is_negated = self.lexer.take("^")?;
        let mut names = self.separated("|", |parser| {
            let name = parser.lexer.word("a relation")?;
            if name != "self" {
                parser.check_value(&Attribute::Deprel, name)?;
            }
            Ok(name.to_owned())
        })?;
        let has_head = names.extract_if(.., |name| name == "self").count() > 0;
        Ok(Labels { names, is_negated, has_head, column: None })
    }

    pub(super) fn clause(&mut self, clauses: &mut Vec<Clause>) -> Result<(), Error> {
        let node = self.node(true)?;
        let expected = "`[`, `-[`, `->`, `->>`, `<`, `<<` or `.`";
        let Token::Symbol(symbol) = self.lexer.token else { return Err(self.lexer.unexpected(expected)) };
        self.lexer.advance()?;
        let link = match symbol {
            "[" => {
                let is_empty = self.lexer.token == Token::Symbol("]");
                let mut tests = if is_empty { Vec::new() } else { self.separated(",", Self::test)? };
                // A regular expression is slow, so it is tried last.
                tests.sort_by_key(|test| test.values.iter().any(|value| matches!(value, Text::Regex(_))));
                clauses.push(Clause::Word(node, tests));
                return self.lexer.expect("]");
            }
            "-[" => {
                let labels = self.labels()?;
                self.lexer.expect("]->")?;
                Link::Dependent(labels)
            }
            "->" => Link::Dependent(Labels { is_negated: true, ..Labels::default() }),
            "->>" => Link::Descendant,
            "<" | "<<" => {
                self.only_in(Phase::Inflection..=Phase::Spacing, "a pattern on the order of words")?;
                if symbol == "<" { Link::Next } else { Link::Later }
            }
            "." => {
                let ours = self.attribute(false)?;
                let is_equal = !self.lexer.take("<>")?;
                if is_equal {
                    self.lexer.expect("=")?;
                }
                let other = self.node(true)?;
                self.lexer.expect(".")?;
                clauses.push(Clause::Pair(node, Link::Shares(ours, self.attribute(false)?, is_equal), other));
                return Ok(());
            }
            _ => return Err(self.lexer.error_behind(format!("expected {expected}, but found `{symbol}`"))),
        };
        clauses.push(Clause::Pair(node, link, self.node(true)?));
        Ok(())
    }
}
