/// A language's code without its region or script: `pt` for `pt-BR` or `pt_BR`.
pub fn primary_language(code: &str) -> &str {
    code.split(['-', '_']).next().unwrap_or(code)
}

/// What is listed under a language's code, whatever the letter case or region of `language`.
pub fn for_language<T: Copy>(listed: &[(&str, T)], language: &str) -> Option<T> {
    listed.iter().find(|(code, _)| code.eq_ignore_ascii_case(primary_language(language))).map(|&(_, item)| item)
}

/// The other `N` columns of a table's rows that begin with `kind`. Columns have tabs between them.
pub fn table_rows<const N: usize>(table: &'static str, kind: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    let rows = table.lines().filter_map(move |line| line.strip_prefix(kind)?.strip_prefix('\t'));
    rows.filter_map(|columns| columns.split('\t').collect::<Vec<_>>().try_into().ok())
}
