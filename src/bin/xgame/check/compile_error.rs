//! Why a solution does not build, or has no `firstMove` to call: at length, and in one line.

use std::{collections::BTreeSet, env, path::Path};

use super::{name, source::SourceFile};

/// What compilers and Python put in the line that names an error.
const SIGNS: [&str; 2] = ["error: ", "Error: "];

pub struct CompileError {
    pub messages: String,
    /// One line, to stand in the place of a mark.
    pub summary: String,
}

impl CompileError {
    /// From a compiler's messages, which give the absolute paths of helpers.
    pub fn from_messages(source: &SourceFile, messages: &str) -> Self {
        let summary = python_place(messages).unwrap_or_default() + &first_error(messages);
        let summary = with_paths_from(&source.home.root, &summary);
        Self {
            messages: with_paths_from(&env::current_dir().unwrap_or_default(), messages),
            summary: summary.replacen(&source.name, &source.short_name(), 1),
        }
    }

    /// For a file that compiles. `why` is such as "firstMove is not public".
    pub fn cannot_call(source: &SourceFile, why: &str) -> Self {
        Self {
            messages: format!("{}: {why}\n{}", source.name, source.what_is_needed()),
            summary: format!("{}: {why}", source.short_name()),
        }
    }

    /// For an error that needs only a few words.
    pub fn brief(summary: String) -> Self {
        Self { messages: summary.clone(), summary }
    }

    /// Each remark is a few words on a choice of the judge's that may be behind the error.
    pub fn with_remarks(mut self, remarks: &[String]) -> Self {
        for remark in BTreeSet::from_iter(remarks.iter().map(|it| name::printable(it))) {
            self.messages += &format!("\nNote: {remark}.");
            self.summary += &format!("; {remark}");
        }
        self
    }
}

fn first_error(messages: &str) -> String {
    // An indented line quotes the source, which may hold any words.
    let is_error =
        |line: &str| !line.starts_with([' ', '\t']) && SIGNS.iter().any(|sign| line.contains(sign));
    let mut lines = messages.lines().skip(messages.lines().position(is_error).unwrap_or(0));
    let error = lines.next().unwrap_or_default().trim();
    // javac says which symbol it cannot find under the source that it quotes.
    match lines.take(3).find_map(|line| line.strip_prefix("  symbol:")) {
        Some(symbol) => format!("{error}: {}", symbol.trim()),
        None => error.into(),
    }
}

/// Python names the place of an error on a line of its own. This gives it as "a.py:3: ".
fn python_place(messages: &str) -> Option<String> {
    let place = messages.lines().next()?.trim().strip_prefix("File \"")?;
    let (file, line) = place.rsplit_once("\", line ")?;
    Some(format!("{file}:{line}: "))
}

/// Shortens each absolute path under `folder` that starts a line or a word of `text`.
fn with_paths_from(folder: &Path, text: &str) -> String {
    let start = name::of(folder).trim_end_matches('/').to_owned() + "/";
    if start == "/" {
        return text.into();
    }
    let shorten =
        |line: &str| line.strip_prefix(&start).unwrap_or(line).replace(&format!(" {start}"), " ");
    text.split_inclusive('\n').map(shorten).collect()
}
