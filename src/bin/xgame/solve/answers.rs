//! Answers as lines of output.

use std::io::Write;

use serde::Serialize;
use xgame::{BoardError, Move};

use crate::common::{
    exit::{self, Exit},
    json::{self, BadBoard, contest_answer},
    refusal,
};

/// The line of output for each short answer, padded to four bytes, and its true length. The index
/// is the length of the opening, or 0 when no opening wins.
static SHORT_LINES: [([u8; 4], u8); 100] = {
    let mut lines = [(*b"-1\n ", 3); 100];
    let mut length = 1;
    while length < 100 {
        let [tens, ones] = [b'0' + length as u8 / 10, b'0' + length as u8 % 10];
        lines[length] =
            if length < 10 { ([ones, b'\n', 0, 0], 2) } else { ([tens, ones, b'\n', 0], 3) };
        length += 1;
    }
    lines
};

#[derive(Serialize)]
struct JsonAnswer {
    first_move: i64,
    r#move: Option<Move>,
}

/// Holds lines until they are flushed.
pub struct Answers {
    pub json: bool,
    pub exit: Exit,
    pending: Vec<u8>,
}

impl Answers {
    pub fn new(json: bool) -> Self {
        Self { json, exit: Exit::Success, pending: Vec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, answer: Result<Option<Move>, BoardError>) {
        let opening = match answer {
            Ok(opening) => opening,
            Err(error) => return self.push_error(error),
        };
        match SHORT_LINES.get(opening.map_or(0, Move::length)) {
            // Copying all four bytes and then dropping the padding needs no branch on the answer.
            Some((line, size)) if !self.json => {
                let end = self.pending.len() + usize::from(*size);
                self.pending.extend_from_slice(line);
                self.pending.truncate(end);
            }
            _ => self.push_long(opening),
        }
    }

    fn push_long(&mut self, opening: Option<Move>) {
        let first_move = contest_answer(opening);
        if self.json {
            json::push_line(&mut self.pending, &JsonAnswer { first_move, r#move: opening });
        } else {
            _ = writeln!(self.pending, "{first_move}");
        }
    }

    #[cold]
    fn push_error(&mut self, error: BoardError) {
        self.exit = Exit::Rejected;
        refusal::push_line(&mut self.pending, error, &BadBoard::from(error), self.json);
    }

    /// Writes what is pending, and says whether anyone is still reading.
    pub fn flush(&mut self) -> anyhow::Result<bool> {
        let has_reader = exit::print(&self.pending);
        self.pending.clear();
        has_reader
    }
}
