//! A row of boxes, kept as its runs.

use std::{collections::BTreeMap, error::Error, fmt, iter::repeat_n};

use crate::{IllegalMove, Move};

/// A stretch of empty boxes, with a mark or an end of the board on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// How many boxes of the board lie before it.
    pub(crate) offset: usize,
    pub(crate) length: usize,
}

impl Run {
    /// Its leftmost box, counted from 1.
    #[must_use]
    pub fn first(self) -> usize {
        self.offset + 1
    }

    /// Its rightmost box, counted from 1.
    #[must_use]
    pub fn last(self) -> usize {
        self.offset + self.length
    }

    /// How many boxes it has.
    #[must_use]
    pub fn length(self) -> usize {
        self.length
    }

    /// The runs that are left of it after `chosen`, which lies within it.
    fn pieces_after(self, chosen: Move) -> impl Iterator<Item = Self> {
        let left = Self { offset: self.offset, length: chosen.first() - self.first() };
        let right = Self { offset: chosen.last(), length: self.last() - chosen.last() };
        [left, right].into_iter().filter(|piece| piece.length > 0)
    }

    /// Every move within it: by first box, then by length.
    pub(crate) fn moves(self) -> impl Iterator<Item = Move> {
        (self.offset..self.last()).flat_map(move |offset| {
            (1..=self.last() - offset).map(move |length| Move::at(offset, length))
        })
    }
}

/// The move that marks the whole run.
impl From<Run> for Move {
    fn from(run: Run) -> Self {
        Self::at(run.offset, run.length)
    }
}

/// A row of boxes, each marked (`X`) or empty (`-`), of any length.
///
/// A parsed board has at least one empty box; only the last move of a game leaves one
/// with none. Parsing also takes `x`, and spaces or quotes around the board.
///
/// ```
/// let board: xgame::Board = "x---X-".parse()?;
/// let lengths: Vec<usize> = board.runs().map(|run| run.length()).collect();
/// assert_eq!(lengths, [3, 1]);
/// assert_eq!(board.to_string(), "X---X-");
/// # Ok::<(), xgame::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    boxes: usize,
    runs: Vec<Run>,
}

impl Board {
    /// `runs` are in order, within `boxes`, and at least one mark apart.
    pub(crate) fn new(boxes: usize, runs: Vec<Run>) -> Self {
        Self { boxes, runs }
    }

    /// The board with runs of these lengths, one mark apart.
    ///
    /// ```
    /// assert_eq!(xgame::Board::from_runs([3, 1, 2])?.to_string(), "---X-X--");
    /// # Ok::<(), xgame::RunsError>(())
    /// ```
    ///
    /// # Errors
    /// When there is no run, a length is 0, or the board would be longer than any string.
    pub fn from_runs(lengths: impl IntoIterator<Item = usize>) -> Result<Self, RunsError> {
        let (mut runs, mut offset) = (Vec::new(), 0usize);
        for length in lengths {
            if length == 0 {
                return Err(RunsError::LengthZero);
            } else if isize::try_from(offset.saturating_add(length)).is_err() {
                return Err(RunsError::TooLong);
            }
            runs.push(Run { offset, length });
            offset += length + 1;
        }
        let boxes = runs.last().ok_or(RunsError::NoRuns)?.last();
        Ok(Self::new(boxes, runs))
    }

    /// How many boxes it has, marked or not.
    #[must_use]
    pub fn boxes(&self) -> usize {
        self.boxes
    }

    /// How many boxes are empty.
    #[must_use]
    pub fn empty_boxes(&self) -> usize {
        self.runs().map(Run::length).sum()
    }

    /// Its runs, from left to right.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run> + Clone + '_ {
        self.runs.iter().copied()
    }

    /// The lengths of its runs, shortest first.
    pub(crate) fn sorted_lengths(&self) -> Vec<usize> {
        let mut lengths: Vec<usize> = self.runs().map(Run::length).collect();
        lengths.sort_unstable();
        lengths
    }

    /// Whether the box of this number, counted from 1, is marked. False if there is no such box.
    #[must_use]
    pub fn is_marked(&self, number: usize) -> bool {
        let run = Move::new(number, number).map(|single| self.run_of(single));
        matches!(run, Ok(Err(IllegalMove::AlreadyMarked { .. })))
    }

    /// The board after `chosen`. Linear in the runs.
    ///
    /// ```
    /// let board: xgame::Board = "-----".parse()?;
    /// assert_eq!(board.after("2-3".parse()?)?.to_string(), "-XX--");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the move leaves the board or covers a marked box.
    pub fn after(&self, chosen: Move) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        next.mark(chosen)?;
        Ok(next)
    }

    /// The index of the run that holds every box of `chosen`.
    pub(crate) fn run_of(&self, chosen: Move) -> Result<usize, IllegalMove> {
        let index = self.runs.partition_point(|run| run.last() < chosen.first());
        self.check(chosen, self.runs.get(index).copied()).map(|_| index)
    }

    /// The run that holds every box of `chosen`. The only one that can is `candidate`: the first
    /// run that does not end before the move starts.
    fn check(&self, chosen: Move, candidate: Option<Run>) -> Result<Run, IllegalMove> {
        if chosen.last() > self.boxes {
            return Err(IllegalMove::OffBoard { boxes: self.boxes });
        }
        match candidate.filter(|run| run.first() <= chosen.first()) {
            Some(run) if chosen.last() <= run.last() => Ok(run),
            Some(run) => Err(IllegalMove::AlreadyMarked { number: run.last() + 1 }),
            None => Err(IllegalMove::AlreadyMarked { number: chosen.first() }),
        }
    }

    /// Marks the boxes of `chosen`, or changes nothing.
    pub(crate) fn mark(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        let index = self.run_of(chosen)?;
        self.runs.splice(index..=index, self.runs[index].pieces_after(chosen));
        Ok(())
    }

    /// Marks `moves` in turn, up to the first illegal one, and says how many were legal.
    ///
    /// [`mark`](Self::mark) shifts every run to the right of its move. Here the runs wait in a
    /// tree, so that the whole board is paid for once, and not once a move.
    pub(crate) fn mark_while_legal(&mut self, moves: &[Move]) -> usize {
        let with_last_box = |run: Run| (run.last(), run);
        let mut runs: BTreeMap<usize, Run> = self.runs().map(with_last_box).collect();
        let mut legal = 0;
        for &chosen in moves {
            let candidate = runs.range(chosen.first()..).next().map(|(_, &run)| run);
            let Ok(run) = self.check(chosen, candidate) else { break };
            runs.remove(&run.last());
            runs.extend(run.pieces_after(chosen).map(with_last_box));
            legal += 1;
        }
        self.runs = runs.into_values().collect();
        legal
    }

    /// Reverses the latest [`mark`](Self::mark), which was of `chosen`.
    pub(crate) fn unmark(&mut self, chosen: Move) {
        let offset = chosen.first() - 1;
        let from = self.runs.partition_point(|run| run.last() < offset);
        let to = self.runs.partition_point(|run| run.offset <= chosen.last());
        let touching = &self.runs[from..to];
        let offset = touching.first().map_or(offset, |run| run.offset.min(offset));
        let last = touching.last().map_or(0, |run| run.last()).max(chosen.last());
        self.runs.splice(from..to, [Run { offset, length: last - offset }]);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.boxes);
        for run in self.runs() {
            text.extend(repeat_n('X', run.offset - text.len()));
            text.extend(repeat_n('-', run.length));
        }
        text.extend(repeat_n('X', self.boxes - text.len()));
        f.pad(&text)
    }
}

/// Why run lengths make no [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunsError {
    /// There are none.
    NoRuns,
    /// One is 0.
    LengthZero,
    /// The board would have more than `isize::MAX` boxes.
    TooLong,
}

impl fmt::Display for RunsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoRuns => "a board needs at least one run",
            Self::LengthZero => "a run has at least one box",
            Self::TooLong => "the board has more boxes than this machine can count",
        })
    }
}

impl Error for RunsError {}
