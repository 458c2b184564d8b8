//! What a process prints besides answers. Only the end is kept, so a flood costs nothing.

use std::ffi::OsString;

use bstr::ByteSlice;

const KEPT_BYTES: usize = 64 * 1024;
const SHOWN_CHARACTERS_A_LINE: usize = 300;
const LINES_SHOWN: usize = 20;
const LINES_SHOWN_BEFORE_SANITIZER: usize = 8;

#[derive(Default)]
pub struct Prints(Vec<u8>);

impl Prints {
    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        if self.0.len() > 2 * KEPT_BYTES {
            self.0.drain(..self.0.len() - KEPT_BYTES);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The last lines, or the first lines of a sanitizer's report, which say more than its last.
    pub fn excerpt(&self, copies: &[OsString]) -> String {
        let lines = Vec::from_iter(sanitize(&self.0, copies).iter().map(|line| shorten(line)));
        let starts_report = |line: &String| line.starts_with("==") && line.contains("ERROR: ");
        let starts_race = |line: &String| line.contains("WARNING: ") && line.contains("Sanitizer");
        let Some(start) = lines.iter().position(|line| starts_report(line) || starts_race(line))
        else {
            return last(&lines, LINES_SHOWN).join("\n");
        };
        let (before, report) = lines.split_at(start);
        let mut shown = last(before, LINES_SHOWN_BEFORE_SANITIZER);
        let paragraph = report.iter().take_while(|line| !line.is_empty());
        let in_solution = paragraph.take_while(|line| !line.contains("__xgame_first_move"));
        shown.extend(in_solution.take(LINES_SHOWN).map(String::as_str));
        shown.extend(report.iter().map(String::as_str).find(|line| line.starts_with("SUMMARY: ")));
        shown.join("\n")
    }
}

fn last(lines: &[String], count: usize) -> Vec<&str> {
    let skipped = lines.len().saturating_sub(count);
    let gap = (skipped > 0).then_some("...");
    gap.into_iter().chain(lines[skipped..].iter().map(String::as_str)).collect()
}

/// The text as lines, without the control characters that could upset a terminal. Paths in the
/// submission's `copies` start from there.
pub fn sanitize(bytes: &[u8], copies: &[OsString]) -> Vec<String> {
    let without = |bytes: Vec<u8>, copy: &OsString| {
        bytes.replace([copy.as_encoded_bytes(), b"/"].concat(), "")
    };
    let bytes = copies.iter().fold(bytes.into(), without);
    let text = anstream::adapter::strip_str(&bytes.to_str_lossy()).to_string();
    text.trim_end()
        .lines()
        .map(|line| line.replace(|c: char| c.is_control() && c != '\t', ""))
        .collect()
}

pub fn shorten(line: &str) -> String {
    let end = line.char_indices().nth(SHOWN_CHARACTERS_A_LINE);
    end.map_or(line.into(), |(at, _)| format!("{}...", &line[..at]))
}
