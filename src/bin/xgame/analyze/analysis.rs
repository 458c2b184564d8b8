//! Everything that `analyze` finds out. `None` stands for what is not known.

use xgame::{
    Evaluation, Game, Move, Score, Solver, Stopped,
    study::{Outcome, Reason},
};

use super::review::{Format, GameReview};

pub struct GameAnalysis {
    pub game: Game,
    pub evaluation: Evaluation,
    pub reason: Reason,
    pub best_line: Option<Vec<Move>>,
    pub review: GameReview,
    /// With `--all-moves`: every legal move and its margin, or why there is no list.
    pub all_moves: Option<Result<Vec<(Move, Score)>, Stopped>>,
    /// Why something is not known.
    pub stopped: Option<Stopped>,
}

impl GameAnalysis {
    /// Asks the most wanted questions first, in case time runs out.
    pub fn of(
        game: Game,
        (evaluation, reason): (Evaluation, Reason),
        wants_all_moves: bool,
        format: Format,
        solver: &mut Solver,
        may_go_on: impl FnMut() -> Result<(), Stopped>,
    ) -> Self {
        let best_line = evaluation.stopped.map_or_else(|| solver.best_line(&game), Err);
        let review = GameReview::of(&game, &evaluation, format, solver, may_go_on);
        let all_moves = wants_all_moves.then(|| solver.move_margins(&game));
        let stopped = (review.cut_short)
            .or(best_line.as_ref().err().copied())
            .or(review.stopped)
            .or(all_moves.as_ref().and_then(|moves| moves.as_ref().err().copied()));
        Self { game, evaluation, reason, best_line: best_line.ok(), review, all_moves, stopped }
    }

    /// A move with which the side to move is proved to win.
    pub fn winning_move(&self) -> Option<Move> {
        let winner = self.evaluation.outcome().and_then(Outcome::winner);
        self.evaluation.bounds.sound_move.filter(|_| winner == Some(self.game.mover()))
    }

    /// The opening with the best margin, which may have been played or not.
    pub fn best_opening(&self) -> Option<Move> {
        self.review.moves.first().map_or(self.evaluation.best_move(), |opening| opening.best)
    }
}
