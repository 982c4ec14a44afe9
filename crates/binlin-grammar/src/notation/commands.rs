//! Reads the commands of a rule.

use binlin_core::casing;

use super::Parser;
use super::lexer::Token;
use crate::rules::command::{Change, Command, Phrases, Term};
use crate::rules::pattern::{Attribute, Labels, Node};
use crate::{Error, Phase};

/// What `*` leaves out: these go outside even the first and the last phrase.
const OUTERMOST: [&str; 3] = ["punct", "cc", "mark"];
const MAX_NESTING: usize = 8;

impl Parser<'_, '_> {
    pub(super) fn term(&mut self, depth: usize) -> Result<Term, Error> {
        let is_map = self.lexer.take("map")?;
        if is_map || self.lexer.take("replace")? {
            if depth == MAX_NESTING {
                return Err(self.lexer.error("the value is nested too deeply; use several commands"));
            }
            self.lexer.expect("(")?;
            let text = Box::new(self.term(depth + 1)?);
            self.lexer.expect(",")?;
            let term = if is_map {
                let pair = |parser: &mut Self| {
                    let from = casing::lookup_form(&parser.lexer.text("a value")?).into_owned();
                    parser.lexer.expect("->")?;
                    Ok((from, parser.lexer.text("what it becomes")?))
                };
                Term::Map(text, self.separated(",", pair)?)
            } else {
                let regex = self.regex(false)?;
                self.lexer.expect(",")?;
                Term::Replace(text, regex, self.lexer.text("the replacement")?)
            };
            self.lexer.expect(")")?;
            return Ok(term);
        }
        let node = self.nodes.iter().position(|&name| self.lexer.token == Token::Word(name));
        let text = self.lexer.text("a value")?;
        match node {
            Some(node) if self.lexer.take(".")? => Ok(Term::Of(node, self.attribute(false)?)),
            None if self.lexer.token == Token::Symbol(".") => {
                Err(self.lexer.error(format!("the pattern has no word `{text}`")))
            }
            _ => Ok(Term::Literal(text)),
        }
    }

    /// An attribute that a command may change in this phase.
    pub(super) fn target(&mut self) -> Result<Attribute, Error> {
        let attribute = self.attribute(true)?;
        match attribute {
            Attribute::Given
            | Attribute::Plural
            | Attribute::Shape
            | Attribute::Value
            | Attribute::Pinned
            | Attribute::Sound => {
                return Err(self.lexer.error_behind("this attribute can be tested, but not set"));
            }
            Attribute::Lemma | Attribute::Upos | Attribute::Deprel | Attribute::Feature(_) => {
                self.only_in(Phase::Plan..=Phase::Inflection, "changing a word's lemma or tags")?;
            }
            Attribute::Form | Attribute::Source => {
                self.only_in(Phase::Spelling..=Phase::Spelling, "changing a form")?
            }
            Attribute::Note(_) | Attribute::Gap | Attribute::Capital => {}
        }
        Ok(attribute)
    }

    fn assignment(&mut self, node: Node) -> Result<Command, Error> {
        let attribute = self.target()?;
        let is_default = self.lexer.take("?=")?;
        if !is_default {
            self.lexer.expect("=")?;
        }
        let value = self.separated("+", |parser| parser.term(0))?;
        if let [Term::Literal(text)] = &value[..] {
            self.check_value(&attribute, text)?;
        }
        Ok(Command::Set { node, attribute, value, is_default })
    }

    fn phrases(&mut self, node: Node) -> Result<Phrases, Error> {
        if !self.lexer.take("(")? {
            return Ok(Phrases::Word(node));
        }
        let labels = match self.lexer.take("*")? {
            true => {
                Labels { names: OUTERMOST.map(str::to_owned).into(), is_negated: true, has_head: true, column: None }
            }
            false => self.labels()?,
        };
        self.lexer.expect(")")?;
        Ok(Phrases::Members(node, labels))
    }

    fn precedence(&mut self, node: Node) -> Result<Command, Error> {
        if self.lexer.take("<")? {
            return Ok(Command::Adjoin(node, self.node(false)?));
        }
        let earlier = self.phrases(node)?;
        if !self.lexer.take("<<")? {
            return Err(self.lexer.unexpected("`.`, `<` or `<<`"));
        }
        let later = self.node(false).and_then(|node| self.phrases(node))?;
        if !self.lexer.take("by")? {
            return Ok(Command::Precede(earlier, later, None));
        }
        match self.lexer.word("a weight")?.parse::<u8>() {
            Ok(weight) => Ok(Command::Precede(earlier, later, Some(weight.into()))),
            Err(_) => Err(self.lexer.error_behind("a weight is a whole number from 0 to 255")),
        }
    }

    /// Two words with a keyword between.
    fn pair(&mut self, keyword: &str) -> Result<(Node, Node), Error> {
        let first = self.node(false)?;
        self.lexer.expect(keyword)?;
        Ok((first, self.node(false)?))
    }

    pub(super) fn command(&mut self, commands: &mut Vec<Command>) -> Result<(), Error> {
        let command = if let Some(command) = self.restructuring()? {
            command
        } else if self.lexer.take("agree")? {
            let (node, controller) = self.pair("with")?;
            self.lexer.expect("in")?;
            commands.extend(self.separated("|", Self::target)?.into_iter().map(|attribute| {
                let value = vec![Term::Of(controller, attribute.clone())];
                Command::Set { node, attribute, value, is_default: true }
            }));
            return Ok(());
        } else if let Token::Word(verb @ ("del" | "reject")) = self.lexer.token {
            self.lexer.advance()?;
            let node = self.node(false)?;
            self.lexer.expect(".")?;
            match (verb, self.target()?) {
                ("del", attribute @ (Attribute::Feature(_) | Attribute::Note(_))) => Command::Delete(node, attribute),
                ("reject", Attribute::Feature(name)) => {
                    self.only_in(Phase::Conventions..=Phase::Agreement, "`reject`")?;
                    Command::Reject(node, name)
                }
                _ => return Err(self.lexer.error_behind(format!("`{verb}` needs a feature"))),
            }
        } else if self.lexer.take("second")? {
            self.pair("in").map(|(word, head)| Command::Second(word, head))?
        } else if self.lexer.take("attach")? {
            match self.pair("to")? {
                (word, head) if self.phase == Phase::Plan => Command::Restructure(word, Change::MoveTo(head)),
                (word, head) => Command::Attach(word, head),
            }
        } else {
            let node = self.node(false)?;
            if self.lexer.take(".")? { self.assignment(node)? } else { self.precedence(node)? }
        };
        if matches!(command, Command::Precede(..) | Command::Adjoin(..) | Command::Second(..) | Command::Attach(..)) {
            self.only_in(Phase::Order..=Phase::Order, "a command on the order of words")?;
        }
        commands.push(command);
        Ok(())
    }
}
