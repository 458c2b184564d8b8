//! A row of boxes, kept as its runs.

use std::{fmt, iter::repeat_n};

use crate::{IllegalMove, Move};

/// A maximal stretch of empty boxes.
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
/// A parsed board has at least one empty box; only a finished [`Game`](crate::Game) shows one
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
    pub(crate) fn from_runs(boxes: usize, runs: Vec<Run>) -> Self {
        Self { boxes, runs }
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

    /// Marks the boxes of `chosen`, or changes nothing.
    pub(crate) fn mark(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        if chosen.last() > self.boxes {
            return Err(IllegalMove::OffBoard { boxes: self.boxes });
        }
        let index = self.runs.partition_point(|run| run.last() < chosen.first());
        let run = match self.runs.get(index) {
            Some(&run) if run.first() <= chosen.first() => run,
            _ => return Err(IllegalMove::AlreadyMarked { number: chosen.first() }),
        };
        if chosen.last() > run.last() {
            return Err(IllegalMove::AlreadyMarked { number: run.last() + 1 });
        }
        let left = Run { offset: run.offset, length: chosen.first() - run.first() };
        let right = Run { offset: chosen.last(), length: run.last() - chosen.last() };
        let pieces = [left, right].into_iter().filter(|piece| piece.length > 0);
        self.runs.splice(index..=index, pieces);
        Ok(())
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
