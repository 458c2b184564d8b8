//! What a search proved, whether it ran to its end or not.

use super::{bounds::Bounds, stopped::Stopped};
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
    /// Player 1's margin, if the bounds meet. They may, even in a search that was stopped.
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
