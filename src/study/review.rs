//! Each move that was played, against the best one.

use super::Outcome;
use crate::{Evaluation, Game, Move, Score, Solver, Turn};

/// A move that was played, and how the game stood under best play before it and after it.
///
/// Its methods return `None` for what the search did not prove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move, who made it, and what it scored.
    pub turn: Turn,
    /// The game just before it.
    pub before: Evaluation,
    /// The game just after it.
    pub after: Evaluation,
}

impl ReviewedMove {
    /// The best move that could have been played instead, which may be the same move.
    #[must_use]
    pub fn best(&self) -> Option<Move> {
        self.before.best_move()
    }

    /// How much worse the margin became for the player who moved. Never negative.
    #[must_use]
    pub fn cost(&self) -> Option<Score> {
        Some(self.turn.player.view(self.before.margin()? - self.after.margin()?))
    }

    /// That player's own outcome under best play, before the move and after it.
    #[must_use]
    pub fn outcomes(&self) -> Option<(Outcome, Outcome)> {
        let player = self.turn.player;
        Some((self.before.outcome()?.seen_by(player), self.after.outcome()?.seen_by(player)))
    }

    /// Whether it gave up a win or a tie.
    #[must_use]
    pub fn threw_game(&self) -> Option<bool> {
        self.outcomes().map(|(before, after)| after < before)
    }
}

/// Reviews the moves of `game` lazily, **the latest first**. Late positions are the quickest to
/// search, and what the solver learns from them speeds up the earlier ones.
///
/// Each step is one [`Solver::evaluate`], and the first is two. A stopped search does not end the
/// review, which goes on with bounds. Scores on turn t have about t bits, so keep only what you
/// need of a very long game.
pub fn review(game: &Game, solver: &mut Solver) -> impl ExactSizeIterator<Item = ReviewedMove> {
    let (mut earlier, mut latest) = (game.clone(), None);
    game.history().rev().map(move |turn| {
        let after = latest.take().unwrap_or_else(|| solver.evaluate(&earlier));
        earlier.undo();
        let before = latest.insert(solver.evaluate(&earlier)).clone();
        ReviewedMove { turn, before, after }
    })
}
