//! Text to [`Board`]s: one, a list, or a stream.

use std::{iter, mem, str::FromStr};

use super::{
    BoardError, BoardErrorKind,
    lines::{Collector, Lines},
};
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

/// Reads boards, one a line, from a stream that arrives in pieces of any size.
///
/// Lines are read as [`read_boards`] reads them. For the contest's answers alone,
/// [`Scanner`](crate::Scanner) is faster and needs no limit.
///
/// ```
/// let mut reader = xgame::BoardReader::new(50);
/// assert_eq!(reader.feed("--"), []);
/// assert_eq!(reader.feed("X-\n-"), ["--X-".parse()]);
/// assert_eq!(reader.finish(), Some("-".parse()));
/// ```
#[derive(Debug)]
pub struct BoardReader {
    lines: Lines<Vec<Run>>,
}

impl BoardReader {
    /// A reader at the start of line 1. A board of more than `most_boxes` is an error, and is not
    /// stored, so that no input can use up the memory.
    #[must_use]
    pub fn new(most_boxes: usize) -> Self {
        let mut lines = Lines::default();
        lines.set_most_boxes(most_boxes);
        Self { lines }
    }

    /// Reads the next piece, and returns each board or bad line that ends in it.
    #[must_use]
    pub fn feed(&mut self, mut text: &str) -> Vec<Result<Board, BoardError>> {
        let mut boards = Vec::new();
        while !text.is_empty() {
            boards.extend(self.lines.read(&mut text));
        }
        boards
    }

    /// Ends the stream, and returns the board of its last line if that had no line end.
    #[must_use]
    pub fn finish(mut self) -> Option<Result<Board, BoardError>> {
        self.lines.end_line()
    }
}
