//! What a process prints besides answers. Only the two ends are kept, so a flood costs nothing.

const KEPT_BYTES: usize = 32 * 1024;
const SHOWN_CHARACTERS_A_LINE: usize = 300;

#[derive(Default)]
pub struct Prints {
    start: Vec<u8>,
    end: Vec<u8>,
}

impl Prints {
    pub fn push(&mut self, bytes: &[u8]) {
        self.start.extend(&bytes[..bytes.len().min(KEPT_BYTES - self.start.len())]);
        self.end.extend(bytes);
        if self.end.len() > 2 * KEPT_BYTES {
            self.end.drain(..self.end.len() - KEPT_BYTES);
        }
    }

    pub fn first_lines(&self, count: usize) -> String {
        let mut lines = lines(&self.start);
        if lines.len() > count {
            lines.splice(count.., ["...".to_owned()]);
        }
        lines.join("\n")
    }

    pub fn last_lines(&self, count: usize) -> String {
        let mut lines = lines(&self.end);
        if lines.len() > count {
            lines.splice(..lines.len() - count, ["...".to_owned()]);
        }
        lines.join("\n")
    }
}

/// Lines that are short, and cannot upset a terminal.
fn lines(bytes: &[u8]) -> Vec<String> {
    let tame = |line: &str| {
        let mut characters = line.chars().filter(|&c| !c.is_control() || c == '\t');
        let shown: String = characters.by_ref().take(SHOWN_CHARACTERS_A_LINE).collect();
        if characters.next().is_some() { shown + "..." } else { shown }
    };
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string();
    text.trim_end().lines().map(tame).collect()
}
