//! Why a search gave no answer.

use std::{error::Error, fmt};

use super::word::Word;

/// Why a [`Solver`](crate::Solver) gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed.
    Time,
    /// The monitor said to stop.
    Cancelled,
    /// The position is past [`Solver::MOST_BOXES`](crate::Solver::MOST_BOXES). No search was begun.
    Size,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => write!(f, "the search ran out of time"),
            Self::Cancelled => write!(f, "the search was interrupted"),
            Self::Size => write!(
                f,
                "the search takes only runs that fit in {} boxes when set one mark apart",
                i128::MOST_BOXES
            ),
        }
    }
}

impl Error for Stopped {}
