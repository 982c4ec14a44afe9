//! The data tables, whose rows each begin with a language.

/// The other three columns of the rows for `language` or for `*`. A region, as in `en-GB`, is ignored.
pub(crate) fn rows<'a>(table: &'a str, language: &'a str) -> impl Iterator<Item = [&'a str; 3]> {
    let language = language.split(['-', '_']).next().unwrap_or(language);
    table.lines().filter_map(move |line| match line.split('\t').collect::<Vec<_>>()[..] {
        [code, a, b, c] if code == "*" || code.eq_ignore_ascii_case(language) => Some([a, b, c]),
        _ => None,
    })
}
