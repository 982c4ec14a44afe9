/// A language's code without its region or script: `pt` for `pt-BR` or `pt_BR`.
pub fn primary_language(code: &str) -> &str {
    code.split(['-', '_']).next().unwrap_or(code)
}

/// What is listed under a language's code, whatever the letter case or region of `language`.
pub fn for_language<T: Copy>(listed: &[(&str, T)], language: &str) -> Option<T> {
    listed.iter().find(|(code, _)| code.eq_ignore_ascii_case(primary_language(language))).map(|&(_, item)| item)
}
