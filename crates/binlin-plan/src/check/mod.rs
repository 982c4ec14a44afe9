//! Checks a plan against the table of keys, and gives it one spelling.

mod sense;

use binlin_core::limits::{MAX_CHILDREN, MAX_JSON_DEPTH, MAX_WORDS};
use binlin_core::{Tree, nearest_name};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::sense::{check_place, check_sense};
use crate::ErrorKind::{BadValue, Conflict, Json, Limit, UnknownKey};
use crate::error::{cited, excerpt, join};
use crate::keys::{self, Key, Kinds, LIST, PARAGRAPH, PHRASE, Shape};
use crate::part::Part;
use crate::{Error, values};

#[derive(Default)]
struct Checker {
    phrases: usize,
    depth: usize,
}

pub(crate) fn plan(mut value: Value) -> Result<Value, Error> {
    if value.get("plan").is_some() && keys::heads(|key| key != "text" && value.get(key).is_some()).next().is_none() {
        value = value["plan"].take();
    }
    let plan = Checker::default().phrase(value, "", PHRASE | PARAGRAPH)?;
    match Part(&plan) {
        top if top.is(PARAGRAPH) => top
            .parts("sentences")
            .enumerate()
            .try_for_each(|(index, sentence)| check_place(sentence, &format!("sentences[{index}]"), ""))?,
        top => check_place(top, "", "")?,
    }
    Ok(plan)
}

fn suggestion<'a>(found: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest_name(found, known.clone()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of {}", known.collect::<Vec<_>>().join(", ")),
    }
}

fn is_line(text: &str) -> bool {
    !text.trim().is_empty() && !text.contains(|sign: char| sign.is_control() || "\u{2028}\u{2029}".contains(sign))
}

/// The object with its keys in lower case, and without those that say nothing.
fn folded(object: Map<String, Value>, path: &str) -> Result<Map<String, Value>, Error> {
    let mut folded = Map::new();
    for (key, value) in object.into_iter().filter(|(_, value)| !value.is_null()) {
        let key = key.trim().to_lowercase();
        if folded.insert(key.clone(), value).is_some() {
            return Err(Error::new(Json, join(path, &excerpt(&key)), "the key is repeated; keep one"));
        }
    }
    Ok(folded)
}

fn unknown_key(name: &str, path: &str, kinds: Kinds) -> Error {
    let known = keys::all().filter(|key| key.on & kinds != 0).map(|key| key.name);
    Error::new(UnknownKey, join(path, &excerpt(name)), format!("the key is unknown; {}", suggestion(name, known)))
}

fn head_of(object: &Map<String, Value>, path: &str, allowed: Kinds) -> Result<&'static Key, Error> {
    let mut heads = keys::heads(|key| object.contains_key(key));
    let remedy = || format!("give one of {}", keys::names(allowed));
    match (heads.next(), heads.next()) {
        (Some(one), Some(other)) => {
            Err(Error::new(Conflict, join(path, other.name), format!("the phrase also has `{}`; keep one", one.name)))
        }
        (Some(head), None) if head.on & (allowed | LIST) != 0 => Ok(head),
        (Some(head), None) => {
            Err(Error::new(BadValue, path, format!("`{}` cannot stand here; {}", head.name, remedy())))
        }
        (None, _) => Err(match object.keys().find(|name| keys::all().all(|key| key.name != *name)) {
            Some(name) => unknown_key(name, path, allowed | LIST),
            None if object.contains_key("ref") => {
                Error::new(Conflict, path, "a `ref` is no phrase; repeat the noun or the name beside it")
            }
            None => Error::new(Conflict, path, format!("the phrase has no word; {}", remedy())),
        }),
    }
}

impl Checker {
    fn phrase(&mut self, value: Value, path: &str, allowed: Kinds) -> Result<Value, Error> {
        self.phrases += 1;
        if self.depth >= MAX_JSON_DEPTH || self.phrases > MAX_WORDS {
            let problem = format!("a plan has at most {MAX_WORDS} phrases, nested {MAX_JSON_DEPTH} deep; split it");
            return Err(Error::new(Limit, excerpt(path), problem));
        }
        let Value::Object(object) = value else {
            return Err(Error::new(BadValue, path, format!("expected an object with one of {}", keys::names(allowed))));
        };
        let object = folded(object, path)?;
        if object.contains_key("lemma") {
            let tree = Value::from(object);
            Tree::deserialize(&tree)
                .map_err(|cause| Error::new(BadValue, path, cited(&format!("not a valid tree: {cause}"), 400)))?;
            return Ok(tree);
        }
        let (head, mut checked) = (head_of(&object, path, allowed)?, Map::new());
        self.depth += 1;
        for (name, value) in object {
            let same = keys::all().filter(|key| key.name == name);
            let Some(key) = same.clone().find(|key| key.on & head.on != 0) else {
                let Some(key) = same.last() else { return Err(unknown_key(&name, path, head.on)) };
                let problem = format!("the key does not go with `{}`, only with {}", head.name, keys::names(key.on));
                return Err(Error::new(Conflict, join(path, &name), problem));
            };
            let value = self.value(value, &join(path, &name), key.shape, allowed & PHRASE)?;
            if value.as_array().is_some_and(Vec::is_empty) && key.name == head.name {
                return Err(Error::new(BadValue, join(path, &name), "the list is empty; give it an item"));
            }
            checked.insert(name, value);
        }
        self.depth -= 1;
        let checked = Value::from(checked);
        check_sense(Part(&checked), path)?;
        Ok(checked)
    }

    fn value(&mut self, value: Value, path: &str, shape: Shape, items: Kinds) -> Result<Value, Error> {
        let bad = |problem: String| Error::new(BadValue, path, problem);
        let scalar = match &value {
            Value::String(text) => Some(text.clone()),
            Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
            _ => None,
        };
        let trimmed = scalar.as_deref().map_or("", str::trim);
        match shape {
            Shape::Switch => match trimmed.to_ascii_lowercase().parse::<bool>() {
                Ok(is_on) => Ok(is_on.into()),
                Err(_) => Err(bad("expected `true` or `false`".into())),
            },
            Shape::Lemma if is_line(trimmed) && !value.is_boolean() => Ok(trimmed.into()),
            Shape::Text if scalar.as_deref().is_some_and(is_line) && !value.is_boolean() => Ok(scalar.into()),
            Shape::Lemma | Shape::Text => Err(bad("expected text of one line, which is not blank".into())),
            Shape::Choice(choices) => match choices.iter().find(|choice| choice.eq_ignore_ascii_case(trimmed)) {
                Some(&choice) => Ok(choice.into()),
                None => {
                    let remedy = suggestion(trimmed, choices.iter().copied());
                    Err(bad(format!("`{}` is unknown; {remedy}", excerpt(&scalar.unwrap_or(value.to_string())))))
                }
            },
            Shape::Whole { least, most } => match trimmed.parse::<u64>() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.into()),
                _ if most == u64::MAX => Err(bad(format!("expected a whole number from {least} up"))),
                _ => Err(bad(format!("expected a whole number from {least} to {most}"))),
            },
            // JSON may write a number with an exponent. Beyond 2^53, reading it has already lost digits.
            Shape::Decimal if let Some(number) = value.as_f64().filter(|_| trimmed.contains('e')) => {
                if number.abs() > 2f64.powi(53) {
                    return Err(bad("the number is too large to be exact; give its digits in a string".into()));
                }
                self.value(number.to_string().into(), path, shape, items)
            }
            Shape::Decimal => values::decimal(trimmed).map(|number| number.to_string().into()).map_err(bad),
            Shape::Short(key, kinds) if value.is_string() => self.phrase(json!({ key: value }), path, kinds),
            Shape::Phrase(kinds) | Shape::Short(_, kinds) => self.phrase(value, path, kinds),
            Shape::Many(&shape) => self.list(value, path, shape),
            Shape::Items if items == keys::ADJECTIVE => self.list(value, path, Shape::Short("adjective", items)),
            Shape::Items => self.list(value, path, Shape::Phrase(items)),
        }
    }

    /// One item may stand for a list of it.
    fn list(&mut self, value: Value, path: &str, shape: Shape) -> Result<Value, Error> {
        let items = if let Value::Array(items) = value { items } else { vec![value] };
        if items.len() >= MAX_CHILDREN {
            return Err(Error::new(Limit, path, format!("a list has under {MAX_CHILDREN} items; split it")));
        }
        let items = items.into_iter().enumerate().filter(|(_, item)| !item.is_null());
        items.map(|(index, item)| self.value(item, &format!("{path}[{index}]"), shape, 0)).collect()
    }
}
