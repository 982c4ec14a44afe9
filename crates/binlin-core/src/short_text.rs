/// Like `str::split_once` for an ASCII separator, and several times faster on texts as short as tags.
#[inline]
pub(crate) fn cut(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// Without the white space around it, including the kinds that have no width.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|sign: char| sign.is_whitespace() || matches!(sign, '\u{200b}' | '\u{2060}' | '\u{feff}'))
}

/// Whether it has no tab, and nothing that any reader takes for the end of a line.
pub(crate) fn is_one_line(text: &str) -> bool {
    !text.contains(|sign| matches!(sign, '\t'..='\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}'))
}
