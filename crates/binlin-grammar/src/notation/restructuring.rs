//! Reads the commands that only `plan.rules` has.

use binlin_core::{Relation, Upos};

use super::Parser;
use super::lexer::Token;
use crate::rules::command::{Change, Command, NewWord, Term};
use crate::rules::pattern::Attribute;
use crate::{Error, Phase};

impl Parser<'_, '_> {
    fn relation(&mut self) -> Result<Relation, Error> {
        self.lexer.expect("as")?;
        let name = self.lexer.word("a relation")?;
        self.check_value(&Attribute::Deprel, name)?;
        Ok(name.into())
    }

    fn new_attribute(&mut self) -> Result<(Attribute, Vec<Term>), Error> {
        let attribute = self.target()?;
        if !matches!(attribute, Attribute::Feature(_) | Attribute::Note(_)) {
            return Err(self.lexer.error_behind("only features and notes go in the brackets of `add`"));
        }
        self.lexer.expect("=")?;
        Ok((attribute, self.separated("+", |parser| parser.term(0))?))
    }

    fn addition(&mut self) -> Result<Command, Error> {
        let upos = Upos::universal(self.lexer.word("a part of speech")?);
        let upos = upos.map_err(|problem| self.lexer.error_behind(problem))?;
        let (lemma, mut attributes) = (self.separated("+", |parser| parser.term(0))?, Vec::new());
        if self.lexer.take("[")? {
            attributes = self.separated(",", Self::new_attribute)?;
            self.lexer.expect("]")?;
        }
        let is_above = self.lexer.take("above")?;
        if !is_above && !self.lexer.take("to")? {
            return Err(self.lexer.unexpected("`to` or `above`"));
        }
        let anchor = self.node(false)?;
        let word = NewWord { upos, lemma, attributes, relation: self.relation()? };
        Ok(Command::Restructure(anchor, if is_above { Change::AddAbove(word) } else { Change::AddBelow(word) }))
    }

    pub(super) fn restructuring(&mut self) -> Result<Option<Command>, Error> {
        let Token::Word(verb @ ("add" | "raise" | "remove" | "refuse")) = self.lexer.token else { return Ok(None) };
        self.lexer.advance()?;
        self.only_in(Phase::Plan..=Phase::Plan, &format!("`{verb}`"))?;
        if verb == "add" {
            return self.addition().map(Some);
        }
        let node = self.node(false)?;
        let change = match verb {
            "raise" => Change::Raise(self.relation()?),
            "remove" => Change::Remove,
            _ => {
                self.lexer.expect(".")?;
                Change::Refuse(self.lexer.word("a key of the plan")?.to_owned())
            }
        };
        Ok(Some(Command::Restructure(node, change)))
    }
}
