//! Why a solution could not be run, at length and in a few words.

use std::path::Path;

use super::source::SourceFile;

/// What compilers, linkers and Python put in the line that names an error.
const SIGNS: [&str; 4] = ["error: ", "Error: ", "undefined reference to", "multiple definition of"];

pub struct CompileError {
    pub messages: String,
    /// One line, to stand beside a mark.
    pub summary: String,
}

impl CompileError {
    pub fn new(source: &SourceFile, messages: String) -> Self {
        let file = Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy();
        let summary = if source.code.trim_ascii().is_empty() {
            format!("{file} is empty")
        } else if messages.ends_with(&source.missing_class()) {
            format!("no class TheXGame with the contest's firstMove in {file}")
        } else {
            let place = python_place(&messages).unwrap_or_default();
            (place + first_error(&messages)).replace(&source.name, &file)
        };
        Self { messages, summary }
    }

    /// For an error that needs only a few words.
    pub fn brief(summary: String) -> Self {
        Self { messages: summary.clone(), summary }
    }
}

fn first_error(messages: &str) -> &str {
    // An indented line quotes the source, which may hold any words.
    let mut lines = messages.lines().filter(|line| !line.starts_with([' ', '\t']));
    let error = lines.find(|line| SIGNS.iter().any(|sign| line.contains(sign)));
    error.or(messages.lines().next()).unwrap_or_default().trim()
}

/// Python names the place of an error on a line of its own. This gives it as "a.py:3: ".
fn python_place(messages: &str) -> Option<String> {
    let place = messages.lines().next()?.trim().strip_prefix("File \"")?;
    let (file, line) = place.rsplit_once("\", line ")?;
    Some(format!("{file}:{line}: "))
}
