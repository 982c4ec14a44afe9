//! Word lists: a caller's lexicon, and a dictionary's paradigms.

use std::collections::BTreeMap;

use binlin_core::values::Gender;
use binlin_core::{Entry, Features, Lexicon, Sound, Upos};
use unicode_normalization::UnicodeNormalization;

use crate::error::quoted;
use crate::{Error, Input, json, spreadsheet};

const GENDERS: [(&str, Gender); 4] =
    [("masculine", Gender::Masc), ("feminine", Gender::Fem), ("neuter", Gender::Neut), ("common", Gender::Com)];

fn given(cell: &str) -> Option<&str> {
    Some(cell).filter(|cell| !matches!(*cell, "" | "_"))
}

fn parse_gender(cell: &str) -> Result<Gender, String> {
    let found = GENDERS.into_iter().find(|(name, _)| name.starts_with(&cell.to_lowercase()));
    found.map(|(_, gender)| gender).ok_or(format!("unknown gender {}; use Masc, Fem, Neut or Com", quoted(cell)))
}

fn read_table(input: Input) -> Result<Lexicon, Error> {
    // The rows of one word make one entry, in which the form that names the most features wins.
    let (mut entries, mut numbers, mut forms) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    let columns = ["lemma", "upos", "feats", "form", "gender", "sound"];
    spreadsheet::for_each_row(input, columns, true, |[lemma, upos, features, form, gender, sound]| {
        if lemma.is_empty() {
            return Err("the row has no lemma; every row needs one".to_owned());
        }
        let upos = given(upos).map(Upos::universal).transpose()?;
        let number = *numbers.entry((lemma.to_owned(), upos.as_ref().map(Upos::to_string))).or_insert_with(|| {
            entries.push(upos.into_iter().fold(Entry::new(lemma), Entry::upos));
            entries.len() - 1
        });
        let mut entry = std::mem::replace(&mut entries[number], Entry::new(lemma));
        if let Some(form) = given(form) {
            let cell = features.parse::<Features>().map_err(|cause| cause.to_string())?;
            if forms.insert((number, cell), form.to_owned()).is_some_and(|earlier| earlier != form) {
                return Err(format!(
                    "an earlier row gives {} another form for these features; keep one",
                    quoted(lemma)
                ));
            }
            entry = entry.form(features, form).map_err(|cause| cause.to_string())?;
        }
        let sound = given(sound).map(str::parse::<Sound>).transpose().map_err(|cause| cause.to_string())?;
        let entry = given(gender).map(parse_gender).transpose()?.into_iter().fold(entry, Entry::gender);
        entries[number] = sound.into_iter().fold(entry, Entry::sound);
        Ok(())
    })?;
    Ok(entries.into_iter().collect())
}

/// Reads a lexicon, and stops at its first fault. It is JSON [`Entry`] objects, or a table with tabs, commas or
/// semicolons whose header names some of `lemma`, `upos`, `feats`, `form`, `gender` and `sound`.
pub fn read_lexicon(mut input: Input) -> Result<Lexicon, Error> {
    if input.starts_with_json()? { json::read_entries(input) } else { read_table(input) }
}

/// Calls `visit` with the lemma, part of speech, features and form in each row of a table. It has those
/// columns with tabs between, or a header as a lexicon has. A form that is missing is empty, and
/// `visit` may refuse a row by saying what is wrong with it.
pub fn read_forms(
    input: Input,
    mut visit: impl FnMut(&str, Upos, Features, &str) -> Result<(), String>,
) -> Result<(), Error> {
    spreadsheet::for_each_row(input, ["lemma", "upos", "feats", "form"], false, |[lemma, upos, features, form]| {
        if lemma.is_empty() || upos.is_empty() {
            return Err("expected a lemma, a part of speech and features, with tabs between".to_owned());
        }
        let [lemma, form] = [lemma, form].map(|text| text.nfc().collect::<String>());
        visit(&lemma, Upos::universal(upos)?, features.parse::<Features>().map_err(|cause| cause.to_string())?, &form)
    })
}
