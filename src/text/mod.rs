//! Reading boards from text. One grammar (`lines`) serves a single board, a list and a stream.

mod block;
#[cfg(feature = "encoding")]
mod decode;
mod error;
mod lines;
mod move_list;
mod scanner;
mod short;

use std::{iter, mem, str::FromStr};

#[cfg(feature = "encoding")]
pub use decode::TextReader;
pub use error::{BoardError, BoardErrorKind};
use lines::{Collector, Lines};
pub use move_list::MoveListError;
pub use scanner::Scanner;

use crate::{Board, Run};

impl Collector for Vec<Run> {
    type Output = Board;

    fn add(&mut self, run: Run) {
        self.push(run);
    }

    fn take(&mut self, boxes: usize) -> Board {
        Board::new(boxes, mem::take(self))
    }
}

/// The boards of a text that has one a line, lazily. A bad line yields an error in its place.
///
/// Lines end in LF, CRLF or CR. Blank lines and `#` comments are skipped. A board may use `x`,
/// and have spaces or quotes around it, and a comma after the quotes.
///
/// ```
/// let boards: Vec<_> = xgame::read_boards("# two\n\"--x-\",\n-o-\n").collect();
/// assert_eq!(boards[0].as_ref().unwrap().to_string(), "--X-");
/// assert_eq!(boards[1].as_ref().unwrap_err().line(), 3);
/// ```
pub fn read_boards(mut text: &str) -> impl Iterator<Item = Result<Board, BoardError>> + '_ {
    let mut lines = Lines::<Vec<Run>>::default();
    iter::from_fn(move || {
        while !text.is_empty() {
            if let Some(board) = lines.read(&mut text) {
                return Some(board);
            }
        }
        lines.end_line()
    })
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(mut text: &str) -> Result<Self, BoardError> {
        let mut lines = Lines::<Vec<Run>>::default();
        let mut board = None;
        loop {
            let (line, is_last) = (lines.number(), text.is_empty());
            let found = if is_last { lines.end_line() } else { lines.read(&mut text) };
            if let Some(found) = found
                && board.replace(found?).is_some()
            {
                return Err(BoardError::new(line, 1, BoardErrorKind::SecondBoard, None));
            }
            if is_last {
                return board.ok_or(BoardError::new(1, 1, BoardErrorKind::NoBoxes, None));
            }
        }
    }
}
