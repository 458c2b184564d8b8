//! A pupil chooses her files' names, so a name may hold anything.

/// The text on one line, with an escape such as `\n` for each character that could move a
/// terminal's cursor or turn the line around.
pub fn printable(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars() {
        let moves_text = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || moves_text {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}
