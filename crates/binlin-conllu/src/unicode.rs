use unicode_normalization::UnicodeNormalization;

pub(crate) const BOM: char = '\u{feff}';

pub(crate) fn is_nfc(text: &str) -> bool {
    // Latin, Cyrillic and common punctuation neither combine nor decompose, so they need no table.
    let is_stable = |character| matches!(character, ..'\u{300}' | '\u{400}'..='\u{482}' | '\u{2010}'..='\u{205e}');
    text.chars().all(is_stable) || unicode_normalization::is_nfc(text)
}

/// Text as it is looked up: in NFC, with no byte order mark around it.
pub(crate) fn normalized(text: &str) -> String {
    let visible = Some(text.trim_matches(BOM)).filter(|visible| !visible.is_empty()).unwrap_or(text);
    if is_nfc(visible) { visible.to_owned() } else { visible.nfc().collect() }
}
