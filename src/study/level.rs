//! The computer as an opponent.

use fastrand::Rng;

use crate::{Game, Move, Solver, Stopped};

/// How often [`Level::Easy`] passes over the best move.
const PERCENT_MISTAKES: u32 = 40;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Level {
    /// Always the best move.
    Perfect,
    /// On two turns in five, a random one of the worse moves, if there is one.
    Easy,
}

impl Level {
    /// The computer's move, or `None` when the game is over.
    ///
    /// The same game and seed give the same move, on any machine. One seed may serve a whole game.
    ///
    /// # Errors
    /// As for [`Solver::margin`].
    pub fn choose(
        self,
        game: &Game,
        solver: &mut Solver,
        seed: u64,
    ) -> Result<Option<Move>, Stopped> {
        let mut random = Rng::with_seed(seed ^ Rng::with_seed(game.turn() as u64).u64(..));
        if self == Self::Easy && random.u32(..100) < PERCENT_MISTAKES {
            let moves = solver.move_margins(game)?;
            let worse = &moves[moves.partition_point(|(_, margin)| *margin == moves[0].1)..];
            if !worse.is_empty() {
                return Ok(Some(worse[random.u64(..worse.len() as u64) as usize].0));
            }
        }
        solver.best_move(game)
    }
}
