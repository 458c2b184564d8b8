//! A move, its notation, and what can be wrong with one.

use std::{error::Error, fmt, num::IntErrorKind, str::FromStr};

/// Adjacent boxes to mark, written `3` or `3-5`: counted from 1, both ends included.
///
/// Moves sort by first box, then by length.
///
/// ```
/// let chosen: xgame::Move = "3-5".parse()?;
/// assert_eq!((chosen.first(), chosen.last(), chosen.length()), (3, 5, 3));
/// # Ok::<(), xgame::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    first: usize,
    last: usize,
}

impl Move {
    /// The move that marks boxes `first` to `last`.
    ///
    /// # Errors
    /// When a box is 0, or `last` comes before `first`.
    pub fn new(first: usize, last: usize) -> Result<Self, MoveError> {
        if first == 0 || last == 0 {
            Err(MoveError::BoxZero)
        } else if last < first {
            Err(MoveError::Backwards)
        } else {
            Ok(Self { first, last })
        }
    }

    /// The move of `length > 0` boxes that has `offset` boxes of the board before it.
    pub(crate) const fn at(offset: usize, length: usize) -> Self {
        Self { first: offset + 1, last: offset + length }
    }

    /// The leftmost box it marks.
    #[must_use]
    pub const fn first(self) -> usize {
        self.first
    }

    /// The rightmost box it marks.
    #[must_use]
    pub const fn last(self) -> usize {
        self.last
    }

    /// How many boxes it marks.
    #[must_use]
    pub const fn length(self) -> usize {
        self.last - self.first + 1
    }

    /// The order that breaks every tie between moves: shortest, then leftmost.
    pub(crate) fn preference(self) -> (usize, usize) {
        (self.length(), self.first)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        f.pad(&if first == last { first.to_string() } else { format!("{first}-{last}") })
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Self::new(box_number(first)?, box_number(last)?)
    }
}

fn box_number(text: &str) -> Result<usize, MoveError> {
    match text.trim().parse() {
        Ok(_) if text.contains('+') => Err(MoveError::Notation),
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(MoveError::TooLarge),
        Err(_) => Err(MoveError::Notation),
    }
}

/// Why text, or a pair of numbers, is not a [`Move`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// It is not written like `3` or `3-5`.
    Notation,
    /// It names box 0.
    BoxZero,
    /// Its last box comes before its first.
    Backwards,
    /// A box number does not fit a `usize`.
    TooLarge,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Notation => "a move is written like 3 or 3-5, with a plain hyphen",
            Self::BoxZero => "boxes are counted from 1",
            Self::Backwards => "the lower box number comes first",
            Self::TooLarge => "no board has that many boxes",
        })
    }
}

impl Error for MoveError {}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// No box is empty.
    GameOver,
    /// The move reaches past the end of the board.
    OffBoard {
        /// How many boxes the board has.
        boxes: usize,
    },
    /// The move covers a marked box.
    AlreadyMarked {
        /// The leftmost such box, counted from 1.
        number: usize,
    },
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => write!(f, "the game is already over"),
            Self::OffBoard { boxes } => write!(f, "the board ends at box {boxes}"),
            Self::AlreadyMarked { number } => write!(f, "box {number} is already marked"),
        }
    }
}

impl Error for IllegalMove {}
