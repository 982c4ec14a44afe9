//! The spelling of single fields.

use binlin_core::{Relation, Upos};

use super::Findings;
use crate::error::quoted;
use crate::{Column, Id, Row};

pub(super) fn check(findings: &mut Findings<'_>) {
    let sentence = findings.sentence;
    for row in sentence.rows() {
        for &column in Column::ALL.iter().filter(|&&column| sentence.position(column).is_some()) {
            let field = row.field(column);
            if let Some(fault) = spacing_fault(column, field).map(str::to_owned).or_else(|| content_fault(row, column))
            {
                findings.in_row(row, format!("{column} is {}, {fault}", quoted(field)));
            }
        }
    }
}

fn spacing_fault(column: Column, field: &str) -> Option<&'static str> {
    if !field.contains(char::is_whitespace) {
        None
    } else if !matches!(column, Column::Form | Column::Lemma | Column::Misc) {
        Some("but only FORM, LEMMA and MISC may hold white space")
    } else {
        field.split(char::is_whitespace).any(str::is_empty).then_some("with leading, trailing or repeated white space")
    }
}

fn content_fault(row: Row<'_>, column: Column) -> Option<String> {
    let field = row.field(column);
    let fault = match (row.id(), column) {
        (_, Column::Misc) if row.misc("SpaceAfter").is_some_and(|value| value != "No") => {
            "but `SpaceAfter` can only be `No`"
        }
        (_, Column::Id | Column::Form | Column::Misc) => return None,
        (Id::Range(..), Column::Feats) if field == "Typo=Yes" => return None,
        (Id::Range(..) | Id::EmptyNode(..), _) | (_, Column::Feats) if field == "_" => return None,
        (Id::Range(..), _) => "expected `_` on a multiword token",
        (Id::EmptyNode(..), Column::Head | Column::Deprel) => "expected `_` on an empty node; use DEPS",
        (_, Column::Upos) if !Upos::NAMES.contains(&field) => "expected one of the 17 universal tags, such as NOUN",
        (_, Column::Deprel) if !is_basic_relation(field) => {
            "expected a universal relation in lower case, with at most one subtype, such as `nsubj:pass`"
        }
        (_, Column::Feats) => return features_fault(field),
        _ => return None,
    };
    Some(fault.to_owned())
}

fn features_fault(features: &str) -> Option<String> {
    let mut previous: Option<(&str, String)> = None;
    features.split('|').find_map(|item| {
        let (name, values) = item.split_once('=').unwrap_or((item, ""));
        let folded = item.to_ascii_lowercase();
        let reason = if !is_feature_name(name) || !values.split(',').all(is_feature_value) {
            "is not Name=Value, each beginning with a capital letter"
        } else if !values.split(',').map(str::to_ascii_lowercase).is_sorted_by(|a, b| a < b) {
            "has values that are repeated or out of order; sort them, ignoring case"
        } else if previous.as_ref().is_some_and(|(other, _)| *other == name) {
            "repeats a feature; join its values with a comma"
        } else if previous.as_ref().is_some_and(|(_, other)| *other > folded) {
            "is out of order; sort the features, ignoring case"
        } else {
            previous = Some((name, folded));
            return None;
        };
        Some(format!("where {} {reason}", quoted(item)))
    })
}

/// Such as `Number` or `Number[psor]`.
fn is_feature_name(name: &str) -> bool {
    let (base, layer) = name.strip_suffix(']').and_then(|name| name.split_once('[')).unwrap_or((name, "none"));
    is_feature_value(base)
        && base.starts_with(|first: char| first.is_ascii_uppercase())
        && !layer.is_empty()
        && layer.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn is_feature_value(value: &str) -> bool {
    value.starts_with(|first: char| !first.is_ascii_lowercase())
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn is_basic_relation(label: &str) -> bool {
    let (universal, subtype) = label.split_once(':').unwrap_or((label, "none"));
    Relation::NAMES.contains(&universal) && !subtype.is_empty() && subtype.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// It may end in an adposition of any script, and a case.
pub(super) fn is_enhanced_relation(label: &str) -> bool {
    let mut parts = label.split(':');
    parts.next().is_some_and(|universal| universal == "ref" || Relation::NAMES.contains(&universal))
        && parts.all(|part| !part.is_empty() && !part.contains(char::is_uppercase))
}
