//! The computer as an opponent.

use fastrand::Rng;

use crate::{Board, Game, Move, Solver, Stopped};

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
        if self == Self::Easy
            && random.u32(..100) < PERCENT_MISTAKES
            && let Some(mistake) = worse_move(game, solver, &mut random)?
        {
            return Ok(Some(mistake));
        }
        solver.best_move(game)
    }
}

/// A random move that is worse than the best, if there is one.
fn worse_move(game: &Game, solver: &mut Solver, random: &mut Rng) -> Result<Option<Move>, Stopped> {
    let moves = match solver.move_margins(game) {
        Err(Stopped::Size) => return worse_move_by_bounds(game, solver, random),
        moves => moves?,
    };
    let worse = &moves[moves.partition_point(|(_, margin)| *margin == moves[0].1)..];
    Ok((!worse.is_empty()).then(|| worse[below(worse.len(), random)].0))
}

/// The same, for a position too large to list its moves. Its margin is known only if its shape is
/// very simple, and then either no move is worse or nearly every move is. So a few draws will do.
fn worse_move_by_bounds(
    game: &Game,
    solver: &mut Solver,
    random: &mut Rng,
) -> Result<Option<Move>, Stopped> {
    const DRAWS: usize = 8;
    let mover = game.mover();
    let best_lead = mover.view(solver.margin(game)?);
    let is_proved_worse = |&chosen: &Move| {
        let mut next = game.clone();
        next.play(chosen).expect("the move lies in a run");
        let (low, high) = next.bounds().margin.into_inner();
        mover.view(low).max(mover.view(high)) < best_lead
    };
    Ok((0..DRAWS).map(|_| random_move(game.board(), random)).find(is_proved_worse))
}

fn random_move(board: &Board, random: &mut Rng) -> Move {
    let run = board.runs().nth(below(board.runs().len(), random)).expect("the index is in range");
    let [one_end, other_end] = [(); 2].map(|()| below(run.length, random));
    Move::at(run.offset + one_end.min(other_end), one_end.abs_diff(other_end) + 1)
}

/// Draws a `u64`, since a random `usize` would differ between 32-bit and 64-bit machines.
fn below(count: usize, random: &mut Rng) -> usize {
    random.u64(..count as u64) as usize
}
