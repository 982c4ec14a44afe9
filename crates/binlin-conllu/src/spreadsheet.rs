//! Tables as spreadsheets save them: with tabs, commas or semicolons, and columns in any order.

use binlin_core::nearest_name;

use crate::error::quoted;
use crate::{Error, Input};

const SEPARATORS: [char; 3] = ['\t', ';', ','];
/// A title or a note may stand above the header.
const MAX_LINES_ABOVE_HEADER: usize = 10;

fn column_name(cell: &str) -> String {
    match cell.trim().trim_matches('"').trim().to_lowercase().as_str() {
        "pos" | "part of speech" => "upos".to_owned(),
        "features" => "feats".to_owned(),
        name => name.to_owned(),
    }
}

/// The index of the line that names the `lemma` column, and its separator.
fn find_header(lines: &[String]) -> Option<(usize, char)> {
    lines.iter().take(MAX_LINES_ABOVE_HEADER).enumerate().find_map(|(index, line)| {
        let names_lemma =
            |&mark: &char| line.contains(mark) && line.split(mark).any(|cell| column_name(cell) == "lemma");
        Some((index, SEPARATORS.into_iter().find(names_lemma)?))
    })
}

/// Where each of `names` is. A column that resembles none of them holds the writer's own notes.
fn positions<const N: usize>(header: &csv::StringRecord, names: [&str; N]) -> Result<[Option<usize>; N], String> {
    let mut positions = [None; N];
    for (position, name) in header.iter().map(column_name).enumerate() {
        match (names.iter().position(|&known| known == name), nearest_name(&name, names)) {
            (Some(column), _) if positions[column].is_some() => {
                return Err(format!("two columns are named `{name}`; keep one"));
            }
            (Some(column), _) => positions[column] = Some(position),
            (None, Some(nearest)) if !header.iter().any(|cell| column_name(cell) == nearest) => {
                return Err(format!("unknown column {}; did you mean `{nearest}`?", quoted(&name)));
            }
            (None, _) => {}
        }
    }
    Ok(positions)
}

/// Calls `read` with the cells of each row, in the order of `names`; a missing one is empty. Without a header,
/// the columns must be in that order, with tabs between, unless it `needs_header`.
pub(crate) fn for_each_row<const N: usize>(
    input: Input,
    names: [&str; N],
    needs_header: bool,
    mut read: impl FnMut([&str; N]) -> Result<(), String>,
) -> Result<(), Error> {
    let (file, lines) = (input.file().clone(), input.lines()?);
    let error = |index: usize, message: String| {
        Error::format(message).in_file(&file).on_line(index + 1).showing(lines.get(index).map_or("", String::as_str))
    };
    let header = find_header(&lines);
    if let Some(first) =
        lines.iter().position(|line| !line.trim().is_empty()).filter(|_| needs_header && header.is_none())
    {
        let remedy = format!("begin with a row that names the columns: {}", names.join(", "));
        return Err(error(first, format!("this is neither JSON nor a table with a header; {remedy}")));
    }
    let (start, separator) = header.unwrap_or((0, '\t'));
    let text = lines[start..].join("\n");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true);

    let (mut columns, mut width) = (std::array::from_fn(Some), N);
    for (number, record) in builder.from_reader(text.as_bytes()).records().enumerate() {
        let record = record.map_err(|cause| error(start, cause.to_string()))?;
        // The reader's position is that of the blank lines before a record.
        let line = record.position().map_or(0, |position| {
            position.line() as usize - 1
                + text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
        });
        let is_blank = |cell: &str| cell.trim().is_empty();
        let outcome = if number == 0 && header.is_some() {
            positions(&record, names).map(|found| (columns, width) = (found, record.len()))
        } else if !record.iter().skip(width).all(is_blank) {
            Err(format!("the row has over {width} columns; put a cell that holds the separator in quotes"))
        } else if record.iter().all(is_blank) {
            Ok(())
        } else {
            read(columns.map(|column| column.and_then(|column| record.get(column)).unwrap_or("").trim()))
        };
        outcome.map_err(|message| error(start + line, message))?;
    }
    Ok(())
}
