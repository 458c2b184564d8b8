//! Each move that was played, against the best one.

use xgame::{Game, Move, Score, Solver, Stopped, Turn};

use super::{Outcome, Verdict, noting};

pub struct Reviewed {
    pub turn: Turn,
    pub best: Option<Move>,
    pub before: Verdict,
    pub after: Verdict,
}

impl Reviewed {
    /// How much worse the margin became for the player who moved.
    pub fn cost(&self) -> Option<Score> {
        Some(self.turn.player.view(self.before.margin()? - self.after.margin()?))
    }

    /// That player's outcome before and after.
    fn outcomes(&self) -> Option<(Outcome, Outcome)> {
        let player = self.turn.player;
        Some((self.before.outcome()?.seen_by(player), self.after.outcome()?.seen_by(player)))
    }

    /// Whether it gave up a win or a tie.
    pub fn threw_game(&self) -> Option<bool> {
        self.outcomes().map(|(before, after)| after < before)
    }

    /// That player's outcome before and after, if it is known to have thrown the game.
    pub fn throw(&self) -> Option<(Outcome, Outcome)> {
        self.outcomes().filter(|_| self.threw_game() == Some(true))
    }
}

/// Reviews the moves of `game`, whose verdict is `latest`.
pub fn review(
    game: &Game,
    latest: &Verdict,
    solver: &mut Solver,
    stopped: &mut Option<Stopped>,
) -> Vec<Reviewed> {
    let (mut earlier, mut after) = (game.clone(), latest.clone());
    // Backwards, so that the cheap searches come first.
    let step_back = |turn| {
        earlier.undo();
        let before = Verdict::of(&earlier, solver, stopped);
        let best = noting(solver.best_move(&earlier), stopped).flatten();
        Reviewed { turn, best, after: std::mem::replace(&mut after, before.clone()), before }
    };
    let mut reviewed: Vec<Reviewed> = game.history().rev().map(step_back).collect();
    reviewed.reverse();
    reviewed
}
