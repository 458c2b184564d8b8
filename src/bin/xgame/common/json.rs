//! The JSON forms that the commands share.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use xgame::{BoardError, Move};

use crate::common::exit;

/// Written as a string: moves, boards, and scores, which can pass 2^53.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The contest's answer for a shortest winning opening: its length, or -1 for none.
pub fn contest_answer(opening: Option<Move>) -> i64 {
    opening.map_or(-1, |opening| opening.length() as i64)
}

#[derive(Serialize)]
pub struct BadBoard {
    error: Text<BoardError>,
    line: usize,
    column: usize,
}

impl From<BoardError> for BadBoard {
    fn from(error: BoardError) -> Self {
        Self { error: Text(error), line: error.line(), column: error.column() }
    }
}

/// Appends `value` and a line end.
pub fn push_line(output: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *output, value).expect("plain data can be written to memory");
    output.push(b'\n');
}

/// Prints `value` on a line of standard output.
pub fn print(value: &impl Serialize) -> anyhow::Result<()> {
    let mut line = Vec::new();
    push_line(&mut line, value);
    exit::print(&line).map(drop)
}
