//! Checks a plan against the table of keys, and gives it one spelling.

use binlin_core::limits::{MAX_CHILDREN, MAX_JSON_DEPTH, MAX_WORDS};
use binlin_core::{Tree, nearest_name};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::ErrorKind::{BadValue, Conflict, Json, Limit, UnknownKey};
use crate::error::{excerpt, join};
use crate::keys::{self, CLAUSE, Key, Kinds, LIST, NEEDS, NOMINAL, PARAGRAPH, PHRASE, Shape};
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
                .map_err(|cause| Error::new(BadValue, path, format!("not a valid tree: {cause}")))?;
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

/// Keys that make no sense together, or alone.
fn check_sense(part: Part, path: &str) -> Result<(), Error> {
    let conflict = |key: &str, problem: &str| Err(Error::new(Conflict, join(path, key), problem));
    if let Some((key, needed)) = NEEDS.iter().find(|(key, needed)| part.has(key) && !part.has(needed)) {
        return conflict(key, &format!("it needs `{needed}` beside it"));
    }
    values::check(part).map_err(|(key, problem)| Error::new(BadValue, join(path, key), problem))?;
    if part.text("mood") == Some("imperative") {
        let is_set = |key: &&str| part.is_on(key) || part.text(key).is_some_and(|value| value != "present");
        if let Some(key) = ["tense", "modal", "perfect", "question", "passive", "gap"].into_iter().find(is_set) {
            return conflict(key, "an imperative cannot have it; remove one of them");
        }
        let is_addressed = |subject: Part| match subject.whole("person") {
            Some(1) => subject.is_on("plural"),
            person => person == Some(2),
        };
        if part.has("exists") || !part.part("subject").is_none_or(is_addressed) {
            return conflict("mood", "an imperative's subject is the second person, or the first person plural");
        }
    }
    let number = part.text("count").or(part.text("number"));
    match part.text("gap") {
        Some(gap) if part.has(gap) => conflict(gap, "the gap has this role; remove one of them"),
        Some(gap) if part.has("exists") || (part.has("be") && gap == "object") => {
            conflict("gap", "such a clause has no such role")
        }
        _ if part.is_on("polite") && part.whole("person") != Some(2) => {
            conflict("polite", "only the second person is polite")
        }
        _ if part.is_on("words") && number.is_some_and(|number| number.parse::<u64>().is_err()) => {
            conflict("words", "only a whole number from 0 up can be spelled out")
        }
        _ if part.is_on("words") && number.is_none() && !part.has("ordinal") => {
            conflict("words", "there is nothing to spell out; add `count` or `ordinal`")
        }
        _ if part.has("count") && part.text("article").is_some_and(|article| article.starts_with("how-")) => {
            conflict("count", "the article asks for the count; remove one of them")
        }
        _ if part.has("than") && part.text("degree") == Some("superlative") => {
            conflict("than", "a superlative is compared with nothing; use `comparative`")
        }
        _ if part.is(LIST) && part.holds(CLAUSE) && part.holds(PHRASE & !CLAUSE) => {
            conflict(part.head().0, "the list mixes clauses with other phrases; keep to one kind")
        }
        _ if part.has("limit") && !part.holds(NOMINAL) => conflict("limit", "only a list of noun phrases can be cut"),
        _ => {
            let single =
                ["complement", "relative"].into_iter().filter_map(|key| Some((part.part(key)?, key, key.into())));
            let modifiers =
                part.parts("modifiers").zip(0..).map(|(own, index)| (own, "modifiers", format!("modifiers[{index}]")));
            single
                .chain(modifiers)
                .try_for_each(|(own, role, key): (_, _, String)| check_place(own, &join(path, &key), role))
        }
    }
}

/// Keys that a clause has only in some roles. `role` is empty at the top.
fn check_place(part: Part, path: &str, role: &str) -> Result<(), Error> {
    let conflict = |key: &str, problem: &str| Err(Error::new(Conflict, join(path, key), problem));
    let clauses: Vec<_> = part.members().into_iter().filter(|member| member.is(CLAUSE)).collect();
    let Some(first) = clauses.first() else {
        let stray = ["conjunction", "question", "exclaim"].into_iter().find(|key| part.is(LIST) && part.has(key));
        return stray.map_or(Ok(()), |key| conflict(key, "only a list of clauses can have it"));
    };
    let has_conjunction = part.has("conjunction") || first.has("conjunction");
    let is_on = |key: &str| part.is_on(key) || clauses.iter().any(|clause| clause.is_on(key));
    match role {
        "relative" if !first.has("gap") => conflict("", "a relative clause needs `gap`: `subject` or `object`"),
        "" | "relative" if has_conjunction => conflict("conjunction", "only a modifier or a complement can have it"),
        "modifiers" if !has_conjunction => conflict("", "a clause among the modifiers needs a `conjunction`"),
        "relative" | "modifiers" if is_on("question") => {
            conflict("question", "only a main clause or a complement asks")
        }
        "relative" | "modifiers" | "complement" if is_on("exclaim") => {
            conflict("exclaim", "only a main clause has a closing mark")
        }
        "relative" => Ok(()),
        _ if clauses.iter().any(|clause| clause.has("gap")) => conflict("gap", "only a relative clause has a gap"),
        _ => Ok(()),
    }
}
