//! Cuts a line into fields: quickly if it is regular, and otherwise by repair or with a diagnosis.

use crate::error::quoted;
use crate::row::parse_number;
use crate::{Column, Error, ErrorKind, Id, Sentence, WarningKind};

/// What one pass over a line found.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    /// No field is empty or holds a carriage return.
    pub(crate) is_regular: bool,
    pub(crate) is_ascii: bool,
}

/// Appends the offset after each field and its separator, for a line that begins at `offset`.
///
/// Fields are a few bytes long, so testing eight bytes at once beats a call to `memchr` for each.
#[inline]
pub(crate) fn scan(line: &str, offset: usize, ends: &mut Vec<u32>) -> Scan {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const HIGH_BITS: u64 = 0x80 * ONES;
    let equal_to = |chunk: u64, byte: u8| {
        let difference = chunk ^ (u64::from(byte) * ONES);
        !(((difference & !HIGH_BITS) + !HIGH_BITS) | difference) & HIGH_BITS
    };

    let (chunks, rest) = line.as_bytes().as_chunks::<8>();
    let rest = rest.iter().rev().fold(0, |chunk, &byte| chunk << 8 | u64::from(byte));
    let (mut all_bits, mut returns, mut has_empty_field) = (0, 0, false);
    let (mut chunk_start, mut field_start) = (offset as u32, offset as u32);
    let mut visit = |chunk: u64| {
        all_bits |= chunk;
        returns |= equal_to(chunk, b'\r');
        let mut tabs = equal_to(chunk, b'\t');
        while tabs != 0 {
            let tab = chunk_start + tabs.trailing_zeros() / 8;
            has_empty_field |= tab == field_start;
            field_start = tab + 1;
            ends.push(field_start);
            tabs &= tabs - 1;
        }
        chunk_start += 8;
    };
    chunks.iter().for_each(|&chunk| visit(u64::from_le_bytes(chunk)));
    visit(rest);

    let line_end = (offset + line.len()) as u32;
    ends.push(line_end + 1);
    Scan {
        is_regular: returns == 0 && !has_empty_field && field_start != line_end,
        is_ascii: all_bits & HIGH_BITS == 0,
    }
}

/// The line as it should have been written for the columns of `sentence`, if that is beyond doubt.
pub(crate) fn repair(line: &str, sentence: &Sentence) -> Option<(String, WarningKind)> {
    let width = sentence.width();
    let is_plausible = |fields: &[&str]| {
        let field = |column| sentence.position(column).map_or("_", |position| fields[position]);
        fields.len() == width
            && Id::parse(field(Column::Id)).is_some()
            && (field(Column::Head) == "_" || parse_number(field(Column::Head)).is_some())
    };

    let mut by_tabs: Vec<_> = line.split('\t').collect();
    let unquoted = |field: &&str| Some(field.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""));
    if let Some(fields) = by_tabs.iter().map(unquoted).collect::<Option<Vec<_>>>() {
        let fields: Vec<_> = fields.iter().map(|field| if field.is_empty() { "_" } else { field }).collect();
        return is_plausible(&fields).then(|| (fields.join("\t"), WarningKind::QuotedRow));
    }
    while by_tabs.len() > width && by_tabs.last().is_some_and(|field| field.trim().is_empty()) {
        by_tabs.pop();
    }
    by_tabs.iter_mut().filter(|field| field.is_empty()).for_each(|field| *field = "_");
    if is_plausible(&by_tabs) {
        return Some((by_tabs.join("\t"), WarningKind::EmptyField));
    }
    let by_spaces: Vec<_> = line.split([' ', '\t']).filter(|field| !field.is_empty()).collect();
    is_plausible(&by_spaces).then(|| (by_spaces.join("\t"), WarningKind::SpacesForTabs))
}

/// Whether the line names the ten columns, in their usual order.
pub(crate) fn is_header(line: &str) -> bool {
    let names: Vec<_> =
        line.split_whitespace().take(11).map(|name| name.trim_matches('"').to_ascii_uppercase()).collect();
    matches!(&names[..], [id, form, lemma, _, _, _, head, _, _, _] if [id, form, lemma, head] == ["ID", "FORM", "LEMMA", "HEAD"])
}

/// Whether the line stops where a token that is itself a line break would begin.
pub(crate) fn ends_at_line_break_token(line: &str) -> bool {
    line.strip_suffix('\t').and_then(parse_number).is_some()
}

/// Why a line is not a row with the columns of `sentence`.
pub(crate) fn diagnose(line: &str, sentence: &Sentence) -> Error {
    let fields: Vec<_> = line.split('\t').collect();
    let (found, expected) = (fields.len(), sentence.width());
    if line.contains('\r') {
        return Error::format("found a carriage return inside the line; end lines with LF or CRLF");
    }
    if line.contains('\0') {
        return Error::new(
            ErrorKind::Encoding,
            "found a zero byte, as in UTF-16 without a byte order mark; save the file as UTF-8",
        );
    }
    if found == expected {
        let id = sentence.position(Column::Id).map_or("", |position| fields[position]);
        return match Id::parse(id) {
            None => bad_id(id),
            Some(_) => Error::format("found an empty field, and a HEAD that is not a number; check the columns"),
        };
    }
    let spaced = fields.iter().position(|field| field.contains(' '));
    let is_separated_by =
        |mark| line.split(mark).count() >= expected && line.split(mark).next().and_then(Id::parse).is_some();
    let remedy = if line.starts_with("```") || line.starts_with("//") || line.starts_with("/*") {
        "neither CoNLL-U nor JSON has code fences or such comments: remove the line".to_owned()
    } else if found == 1 && (is_separated_by(',') || is_separated_by(';')) {
        "this looks like CSV: save it with tabs between the columns".to_owned()
    } else if found == 1 && line.split_whitespace().next().and_then(Id::parse).is_none() {
        "this looks like plain text, not CoNLL-U or JSON: run a dependency parser on it first".to_owned()
    } else if ends_at_line_break_token(line) {
        "the token is probably a line break: remove white-space tokens".to_owned()
    } else if found > expected && fields.contains(&"") {
        "a tab is doubled, or the token is itself a tab: remove white-space tokens".to_owned()
    } else if found > expected {
        "remove the tab inside a field, or declare extra columns with `# global.columns =`".to_owned()
    } else if let Some(position) = spaced {
        format!("column {} ({}) holds a space: separate columns with tabs", position + 1, quoted(fields[position]))
    } else {
        "add the missing column, with `_` if it has no value".to_owned()
    };
    let plural = if found == 1 { "" } else { "s" };
    Error::format(format!("found {found} column{plural}, expected {expected} separated by tabs; {remedy}"))
}

pub(crate) fn bad_id(id: &str) -> Error {
    Error::format(format!("found ID {}, expected a word (`3`), a range (`3-4`) or an empty node (`3.1`)", quoted(id)))
}
