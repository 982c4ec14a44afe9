//! The language tables in `data/`, whose README has their format.

use binlin_core::{for_language, table_rows};

const ANY: &str = include_str!("../data/any.tsv");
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

/// The other three columns of a language's rows of one kind.
pub(crate) fn rows(language: &str, kind: &'static str) -> impl Iterator<Item = [&'static str; 3]> + use<> {
    table_rows(ANY, kind).chain(table_rows(for_language(&TABLES, language).unwrap_or(""), kind))
}

/// The features, each as `Name=Value`, for which a language's table has forms. Its treebank may lack some.
pub fn features_in_table(language: &str) -> impl Iterator<Item = &'static str> + use<> {
    let cells = ["irregular", "rule", "spelling"]
        .map(|kind| rows(language, kind))
        .into_iter()
        .flatten()
        .map(|[_, cells, _]| cells);
    cells
        .flat_map(|cells| cells.split([' ', '|']))
        .filter(|item| !item.starts_with(crate::context::SURROUNDINGS) && !item.ends_with("=_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_well_formed() {
        for (language, table) in TABLES {
            let kinds = ["as", "rule", "name", "irregular", "spelling", "liaison", "omit", "sound"];
            let parsed: usize = kinds.map(|kind| rows(language, kind).count() - rows("und", kind).count()).iter().sum();
            assert_eq!(parsed, table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).count());
            for [_, cells, items] in rows(language, "irregular") {
                let cells = cells.split(' ').count();
                items.split(' ').for_each(|item| assert_eq!(item.split(',').count(), cells + 1, "{item}"));
            }
            for [_, cells, rules] in rows(language, "spelling").chain(rows(language, "rule")) {
                for rule in rules.split(' ') {
                    let [_, _, appends] = rule.split(':').collect::<Vec<_>>()[..] else { panic!("{rule}") };
                    assert!([1, cells.split(' ').count()].contains(&appends.split(',').count()), "{rule}");
                }
            }
        }
    }
}
