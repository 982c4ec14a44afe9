//! Tables, built once for both the terminal and the HTML page.

use std::fmt;

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Right,
}

pub(crate) struct Table {
    /// The first row is the header, and its first cell says what the table is about.
    pub rows: Vec<Vec<String>>,
    pub aligns: Vec<Align>,
}

impl Table {
    /// A column of names, then columns of numbers.
    pub fn new(header: &[&str]) -> Self {
        let aligns = (0..header.len()).map(|column| if column == 0 { Align::Left } else { Align::Right }).collect();
        Self { rows: vec![header.iter().map(|&cell| cell.to_owned()).collect()], aligns }
    }

    pub fn with_text_column(mut self, name: &str) -> Self {
        self.rows[0].push(name.to_owned());
        self.aligns.push(Align::Left);
        self
    }

    pub fn push(&mut self, cells: &[&dyn fmt::Display]) {
        self.rows.push(cells.iter().map(|cell| printable(&cell.to_string())).collect());
    }
}

/// Text from the input must not move the cursor or break a line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

pub(crate) fn two_places(value: f64) -> String {
    format!("{value:.2}")
}

/// Writes the tables with a blank line between them, and no line break at the end.
pub(crate) fn write_tables(f: &mut fmt::Formatter<'_>, tables: &[Table]) -> fmt::Result {
    f.write_str(&tables.iter().map(Table::to_string).collect::<Vec<_>>().join("\n\n"))
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = vec![0; self.aligns.len()];
        for (column, cell) in self.rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(cell.width());
        }
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(&self.aligns).map(|((cell, width), align)| {
                // Padded by hand: `format!` panics on a width over 65,535.
                let padding = " ".repeat(width - cell.width());
                if *align == Align::Left { format!("{cell}{padding}") } else { padding + cell }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        f.write_str(&self.rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
