/// A language's code without its region or script: `pt` for `pt-BR` or `pt_BR`.
pub fn primary_language(code: &str) -> &str {
    code.split(['-', '_']).next().unwrap_or(code)
}
