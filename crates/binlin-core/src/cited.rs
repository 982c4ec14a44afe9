/// The start of the caller's text, as a message cites it. Control characters, which a terminal would obey, are escaped.
pub fn cited(text: &str, most_characters: usize) -> String {
    let mut characters = text.chars();
    let mut short = String::new();
    for character in characters.by_ref().take(most_characters) {
        if character.is_control() && character != '\t' {
            short.extend(character.escape_default());
        } else {
            short.push(character);
        }
    }
    short + if characters.next().is_some() { "..." } else { "" }
}
