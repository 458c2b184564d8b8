//! What a process prints besides answers. Only the end is kept, so a flood costs nothing.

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
    pub fn excerpt(&self) -> String {
        let lines = sanitize(&self.0);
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

/// The text as short lines, without the control characters that could upset a terminal.
pub fn sanitize(bytes: &[u8]) -> Vec<String> {
    let shorten = |line: &str| {
        let mut characters = line.chars().filter(|&c| !c.is_control() || c == '\t');
        let shown: String = characters.by_ref().take(SHOWN_CHARACTERS_A_LINE).collect();
        if characters.next().is_some() { shown + "..." } else { shown }
    };
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
    text.trim_end().lines().map(shorten).collect()
}
