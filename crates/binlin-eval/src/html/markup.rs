//! Text and tables as HTML.

use crate::table::{Align, Table, printable};

/// Makes any text safe in an element or a quoted attribute.
pub(super) fn escape(text: &str) -> String {
    // The ampersand goes first, or it would spoil the others.
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text), |text, (special, entity)| text.replace(*special, entity))
}

/// A table with no rows below its header is left out.
pub(super) fn table(table: &Table) -> String {
    let Some((header, body)) = table.rows.split_first().filter(|(_, body)| !body.is_empty()) else {
        return String::new();
    };
    let row = |tag: &str, cells: &[String]| {
        let cells = cells.iter().zip(&table.aligns).map(|(cell, align)| {
            let class = if *align == Align::Right { " class=\"number\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escape(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let body: String = body.iter().map(|cells| row("td", cells)).collect();
    format!("<div class=\"card\"><table><thead>{}</thead><tbody>\n{body}</tbody></table></div>\n", row("th", header))
}
