//! `numerals.tsv`: how numbers are spelled out, in the manner of ICU's rule-based formats.

use std::collections::BTreeMap;

use super::{for_each_row, wrong_columns};
use crate::Error;
use crate::folder::File;

/// Enough for any number, and an end to rules that call each other for ever.
const MAX_CALLS: usize = 200;

#[derive(Debug)]
enum Part {
    Text(String),
    /// The quotient, the remainder or the number itself, by the rules of a set.
    Call(Operand, String),
    /// Parts for a number with a remainder, and for one without.
    Choice(Vec<Part>, Vec<Part>),
}

#[derive(Debug, Clone, Copy)]
enum Operand {
    Quotient,
    Remainder,
    Whole,
}

#[derive(Debug)]
struct Rule {
    divisor: u64,
    /// `None` where the set ends.
    parts: Option<Vec<Part>>,
}

/// Named sets of rules. A rule serves from its number up to that of the next.
#[derive(Debug, Default)]
pub struct Numerals(BTreeMap<String, BTreeMap<u64, Rule>>);

fn parts(mut text: &str, set: &str, calls: &mut Vec<String>) -> Result<Vec<Part>, String> {
    let mut found = Vec::new();
    while let Some(start) = text.find(['{', '[']) {
        found.push(Part::Text(text[..start].to_owned()));
        let close = if text[start..].starts_with('{') { '}' } else { ']' };
        let (inside, rest) = text[start + 1..].split_once(close).ok_or(format!("a `{close}` is missing"))?;
        found.push(if close == ']' {
            let (with, without) = inside.split_once('|').unwrap_or((inside, ""));
            Part::Choice(parts(with, set, calls)?, parts(without, set, calls)?)
        } else {
            let (operand, set) = inside.split_once(':').unwrap_or((inside, set));
            let operand = match operand {
                "div" => Operand::Quotient,
                "mod" => Operand::Remainder,
                "all" => Operand::Whole,
                _ => return Err(format!("`{{{inside}}}` is unknown; use div, mod or all, and `:SET` for another set")),
            };
            calls.push(set.to_owned());
            Part::Call(operand, set.to_owned())
        });
        text = rest;
    }
    found.push(Part::Text(text.to_owned()));
    Ok(found)
}

fn rule(start: &str, text: &str, set: &str, calls: &mut Vec<String>) -> Result<(u64, Rule), String> {
    let number = |text: &str| text.parse::<u64>().map_err(|_| format!("`{text}` is not a whole number"));
    let (start, divisor) = start.split_once('/').map_or((start, None), |(start, divisor)| (start, Some(divisor)));
    let start = number(start)?;
    let divisor = divisor.map_or(Ok(10u64.pow(start.max(1).ilog10())), number)?.max(1);
    Ok((start, Rule { divisor, parts: (text != "-").then(|| parts(text, set, calls)).transpose()? }))
}

impl Numerals {
    pub(crate) fn read(file: Option<&File>) -> Result<Self, Error> {
        let (mut numerals, mut set, mut calls) = (Self::default(), None, Vec::new());
        for_each_row(file, |line, columns| {
            match (columns, &set) {
                (["@set", name], _) => set = Some((*name).to_owned()),
                ([start, text], Some(set)) => {
                    let mut called = Vec::new();
                    let (start, rule) = rule(start, text, set, &mut called)?;
                    calls.extend(called.into_iter().map(|name| (name, line)));
                    if numerals.0.entry(set.clone()).or_default().insert(start, rule).is_some() {
                        return Err(format!("the set `{set}` already has a rule for {start}; keep one"));
                    }
                }
                ([_, _], None) => return Err("the rule is in no set; put `@set` and a name above it".to_owned()),
                _ => return Err(wrong_columns("a number and its words", columns)),
            }
            Ok(())
        })?;
        match calls.iter().find(|(name, _)| !numerals.0.contains_key(name)).zip(file) {
            Some(((name, line), file)) => Err(file.error(*line, format!("there is no set `{name}`; add it"))),
            None => Ok(numerals),
        }
    }

    /// The lemmas of a number, with spaces between, if the set reaches that far.
    pub fn spell(&self, set: &str, number: u64) -> Option<String> {
        let (mut text, mut calls_left) = (String::new(), MAX_CALLS);
        self.call(set, number, &mut calls_left, &mut text).map(|()| text)
    }

    fn call(&self, set: &str, number: u64, calls_left: &mut usize, text: &mut String) -> Option<()> {
        *calls_left = calls_left.checked_sub(1)?;
        let (_, rule) = self.0.get(set)?.range(..=number).next_back()?;
        self.write(rule.parts.as_ref()?, [number, rule.divisor], calls_left, text)
    }

    fn write(&self, parts: &[Part], values: [u64; 2], calls_left: &mut usize, text: &mut String) -> Option<()> {
        let [number, divisor] = values;
        for part in parts {
            match part {
                Part::Text(words) => text.push_str(words),
                Part::Call(Operand::Quotient, set) => self.call(set, number / divisor, calls_left, text)?,
                Part::Call(Operand::Remainder, set) => self.call(set, number % divisor, calls_left, text)?,
                Part::Call(Operand::Whole, set) => self.call(set, number, calls_left, text)?,
                Part::Choice(with, without) => {
                    self.write(if number % divisor > 0 { with } else { without }, values, calls_left, text)?;
                }
            }
        }
        Some(())
    }
}
