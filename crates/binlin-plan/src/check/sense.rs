//! Checks that keys which are each sound also make sense together.

use crate::ErrorKind::{BadValue, Conflict};
use crate::error::join;
use crate::keys::{CLAUSE, LIST, NEEDS, NOMINAL, PARAGRAPH, PHRASE};
use crate::part::Part;
use crate::{Error, values};

/// Keys that make no sense together, or alone.
pub(super) fn check_sense(part: Part, path: &str) -> Result<(), Error> {
    let conflict = |key: &str, problem: &str| Err(Error::new(Conflict, join(path, key), problem));
    if let Some((key, needed)) = NEEDS.iter().find(|(key, needed)| part.has(key) && !part.has(needed)) {
        return conflict(key, &format!("it needs `{needed}` beside it"));
    }
    values::check(part).map_err(|(key, problem)| Error::new(BadValue, join(path, key), problem))?;
    if !part.is(CLAUSE | PARAGRAPH)
        && let Some(key) = fronted_in(part)
    {
        let problem =
            "only a role or a modifier of a clause can be first in it; move the key to the phrase around this";
        return conflict(&join(&key, "front"), problem);
    }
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

/// The path to a phrase right below this one that asks to be first.
fn fronted_in(part: Part) -> Option<String> {
    part.0.as_object()?.iter().find_map(|(key, value)| {
        let item = part.parts(key).position(|item| item.is_on("front")).map(|index| format!("{key}[{index}]"));
        item.or_else(|| Part(value).is_on("front").then(|| key.clone()))
    })
}

/// Keys that a clause has only in some roles. `role` is empty at the top.
pub(super) fn check_place(part: Part, path: &str, role: &str) -> Result<(), Error> {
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
        "modifiers" | "complement" if clauses.iter().any(|clause| clause.text("mood") == Some("imperative")) => {
            conflict("mood", "only a main clause commands; for an infinitive, leave out the mood and the subject")
        }
        "relative" => Ok(()),
        _ if clauses.iter().any(|clause| clause.has("gap")) => conflict("gap", "only a relative clause has a gap"),
        _ => Ok(()),
    }
}
