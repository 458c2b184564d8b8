//! What a [`Solver`](crate::Solver) tells its caller.

use std::{error::Error, fmt, ops::RangeInclusive};

use i256::I256;

use super::word::Word;
use crate::{Move, Score};

/// What is proved of a game under best play: the margin and the best move, or bounds and a move
/// that achieves the mover's end of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// If nothing stopped the search, both ends are the margin and the sound move is the best.
    pub bounds: Bounds,
    /// Why the best move is not known, if it is not.
    pub stopped: Option<Stopped>,
}

impl Evaluation {
    /// Player 1's margin, if the bounds meet. They may meet even in a search that was stopped.
    #[must_use]
    pub fn margin(&self) -> Option<&Score> {
        Some(self.bounds.margin.start()).filter(|&low| low == self.bounds.margin.end())
    }

    /// The best move, if the game is not over and nothing stopped the search.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.bounds.sound_move.filter(|_| self.stopped.is_none())
    }
}

/// Proved limits on the margin of a game under best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The margin, which is Player 1's, lies within this range.
    pub margin: RangeInclusive<Score>,
    /// A move after which the margin still lies within that range. It need not be the best move.
    /// `None` when the game is over.
    pub sound_move: Option<Move>,
}

/// Why a [`Solver`](crate::Solver) gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed.
    Time,
    /// The monitor said to stop.
    Cancelled,
    /// The position is past the [size limit](crate::Solver::set_size_limit). No search was begun.
    Size,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => write!(f, "the search ran out of time"),
            Self::Cancelled => write!(f, "the search was interrupted"),
            Self::Size => write!(
                f,
                "the runs, set one mark apart, are past the solver's size limit, which is {} boxes \
                 by default; `Solver::set_size_limit` raises it, to {} at most",
                i128::MOST_BOXES,
                I256::MOST_BOXES,
            ),
        }
    }
}

impl Error for Stopped {}

/// How far a [`Solver`](crate::Solver) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions it has searched since it was made.
    pub positions: u64,
}
