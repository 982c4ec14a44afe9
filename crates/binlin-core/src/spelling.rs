//! The letter case of feature names and values.

/// The universal features and the widespread others, the commonest first.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "Number", "Gender", "Case", "Person", "VerbForm", "PronType", "Tense", "Mood", "Definite", "Degree",
    "Polarity", "Voice", "Aspect", "Animacy", "NumType", "Poss", "Reflex", "Abbr", "Clusivity", "Deixis",
    "DeixisRef", "Evident", "ExtPos", "Foreign", "NounClass", "Polite", "Typo", "AdpType", "AdvType",
    "Clitic", "ConjType", "Connegative", "Derivation", "Hyph", "InfForm", "NameType", "NounType", "NumForm",
    "NumValue", "PartForm", "PartType", "PrepCase", "PunctSide", "PunctType", "Style", "Subcat", "Variant",
    "VerbType",
];
/// Its values are parts of speech, in capitals.
const TAG_VALUED: &str = "ExtPos";

/// Whether writing the feature would leave it as it is. It may say no where it is unsure.
pub(crate) fn is_standard(name: &str, value: &str) -> bool {
    let is_capitalized = |text: &str| {
        !text.starts_with(|c: char| c.is_ascii_lowercase()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    is_capitalized(name)
        && is_capitalized(value)
        && !value.is_empty()
        && known(name).is_none_or(|known| known == name && known != TAG_VALUED && !is_shouted(value))
}

/// Appends a name, and gives its standard spelling without the layer, if it has one.
pub(crate) fn push_name(text: &mut String, name: &str) -> Option<&'static str> {
    let (base, layer) = name.split_at(name.find('[').unwrap_or(name.len()));
    let known = known(base);
    match known {
        Some(known) => text.extend(known.chars().chain(letters(layer).map(|c| c.to_ascii_lowercase()))),
        None => push_capitalized(text, letters(name)),
    }
    known
}

/// Appends one value of the feature that `push_name` gave.
pub(crate) fn push_value(text: &mut String, name: Option<&str>, value: &str) {
    match name {
        Some(TAG_VALUED) => text.extend(letters(value).map(|c| c.to_ascii_uppercase())),
        Some(_) if is_shouted(value) => push_capitalized(text, letters(value).map(|c| c.to_ascii_lowercase())),
        _ => push_capitalized(text, letters(value)),
    }
}

fn known(name: &str) -> Option<&'static str> {
    NAMES.iter().copied().find(|known| known.eq_ignore_ascii_case(name))
}

/// Whether it has capitals after its first letter, and no small letters there.
fn is_shouted(value: &str) -> bool {
    let rest = || value.bytes().skip(1);
    !rest().any(|byte| byte.is_ascii_lowercase()) && rest().any(|byte| byte.is_ascii_uppercase())
}

/// Without what would break a FEATS column.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c == '|' || c.is_control() { '_' } else { c })
}

fn push_capitalized(text: &mut String, mut letters: impl Iterator<Item = char>) {
    text.extend(letters.next().map(|first| first.to_ascii_uppercase()));
    text.extend(letters);
}
