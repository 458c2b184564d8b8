//! A pupil chooses her files' names, so a name may hold anything.

use std::path::Path;

const MOST_LISTED: usize = 5;

/// The path as text. A byte that is not UTF-8 becomes an escape such as `\xe9`, so that names in
/// another encoding stay distinct.
pub fn of(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// The path as it stands in a message.
pub fn shown(path: &Path) -> String {
    printable(&of(path))
}

/// The first few items, such as "a.py, old/a.py".
pub fn list(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    let mut items = items.into_iter();
    let line = Vec::from_iter(items.by_ref().take(MOST_LISTED)).join(separator);
    match items.count() {
        0 => line,
        more => format!("{line} and {more} more"),
    }
}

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
