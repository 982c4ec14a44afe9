//! The language tables in `data/`, whose README has their format.

use binlin_core::{for_language, table_rows};

const TABLES: [(&str, &str); 10] = [
    ("ar", include_str!("../data/ar.tsv")),
    ("cs", include_str!("../data/cs.tsv")),
    ("en", include_str!("../data/en.tsv")),
    ("es", include_str!("../data/es.tsv")),
    ("fi", include_str!("../data/fi.tsv")),
    ("fr", include_str!("../data/fr.tsv")),
    ("it", include_str!("../data/it.tsv")),
    ("nl", include_str!("../data/nl.tsv")),
    ("pt", include_str!("../data/pt.tsv")),
    ("ru", include_str!("../data/ru.tsv")),
];

/// The other two columns of a language's rows of one kind.
pub(crate) fn rows(language: &str, kind: &'static str) -> impl Iterator<Item = [&'static str; 2]> + use<> {
    table_rows(for_language(&TABLES, language).unwrap_or(""), kind)
}
