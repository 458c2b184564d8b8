//! Answering a stream of boards without storing them.

use std::collections::HashSet;

use fearless_simd::Level;

use super::{
    BoardError,
    lines::{Collector, Lines},
    short,
};
use crate::{Move, Run, nim::shortest_zeroing_move};

/// Answers a stream of boards, one a line, that arrives in pieces of any size.
///
/// Each answer is the board's leftmost shortest winning opening. Lines are read as
/// [`read_boards`](crate::read_boards) reads them. A board of n boxes takes O(n) time and
/// O(√n) memory, which the next board reuses.
///
/// ```
/// let mut answers = Vec::new();
/// let mut scanner = xgame::Scanner::new();
/// for piece in ["--", "--\n--X", "XX"] {
///     scanner.feed(piece, |answer| answers.push(answer));
/// }
/// answers.extend(scanner.finish());
/// assert_eq!(answers, [Ok(Some("2-3".parse()?)), Ok(None)]);
/// # Ok::<(), xgame::MoveError>(())
/// ```
#[derive(Debug, Default)]
pub struct Scanner {
    lines: Lines<DistinctRuns>,
}

impl Scanner {
    /// A scanner at the start of line 1.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the next piece, and calls `answer` for each board or bad line that ends in it.
    pub fn feed(
        &mut self,
        mut text: &str,
        mut answer: impl FnMut(Result<Option<Move>, BoardError>),
    ) {
        while !text.is_empty() {
            if self.lines.is_between_lines() {
                let (used, count) = short::solve_lines(Level::new(), text.as_bytes(), |opening| {
                    answer(Ok(opening))
                });
                if count > 0 {
                    self.lines.count_lines(count);
                    text = &text[used..];
                }
            }
            if let Some(result) = self.lines.read(&mut text) {
                answer(result);
            }
        }
    }

    /// Ends the stream, and answers its last line if that had no line end.
    #[must_use]
    pub fn finish(mut self) -> Option<Result<Option<Move>, BoardError>> {
        self.lines.end_line()
    }
}

/// Lengths below this are looked up in an array; longer runs are rare enough to hash.
const COMMON_LENGTHS: usize = 1024;

/// Keeps only the leftmost run of each length. Another run of that length holds openings of the
/// same lengths, but further right.
#[derive(Debug)]
struct DistinctRuns {
    leftmost: Vec<Run>,
    seen_common: [bool; COMMON_LENGTHS],
    seen_long: HashSet<usize>,
    nim_sum: usize,
    empty_boxes: usize,
}

impl Default for DistinctRuns {
    fn default() -> Self {
        Self {
            leftmost: Vec::new(),
            seen_common: [false; COMMON_LENGTHS],
            seen_long: HashSet::new(),
            nim_sum: 0,
            empty_boxes: 0,
        }
    }
}

impl DistinctRuns {
    #[inline(never)]
    fn keep_if_new(&mut self, run: Run) {
        match self.seen_common.get_mut(run.length) {
            Some(seen) => *seen = true,
            None if self.seen_long.insert(run.length) => {}
            None => return,
        }
        self.leftmost.push(run);
    }
}

impl Collector for DistinctRuns {
    type Output = Option<Move>;

    #[inline]
    fn add(&mut self, run: Run) {
        self.nim_sum ^= run.length;
        self.empty_boxes += run.length;
        if self.seen_common.get(run.length) != Some(&true) {
            self.keep_if_new(run);
        }
    }

    fn take(&mut self, _boxes: usize) -> Option<Move> {
        let opening = shortest_zeroing_move(self.leftmost.iter().copied(), self.nim_sum)
            .filter(|cut| cut.length() < self.empty_boxes);
        for run in self.leftmost.drain(..) {
            match self.seen_common.get_mut(run.length) {
                Some(seen) => *seen = false,
                None => _ = self.seen_long.remove(&run.length),
            }
        }
        (self.nim_sum, self.empty_boxes) = (0, 0);
        opening
    }
}
