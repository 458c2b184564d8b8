//! Everything that `analyze` finds out. `None` stands for what is not known.

use xgame::{Evaluation, Game, Move, Score, Solver, Stopped, study::Outcome};

use super::review::{Form, Review};

pub struct Analysis {
    pub game: Game,
    pub evaluation: Evaluation,
    pub best_line: Option<Vec<Move>>,
    pub review: Review,
    pub wants_all_moves: bool,
    pub all_moves: Option<Vec<(Move, Score)>>,
    /// Why something is not known.
    pub stopped: Option<Stopped>,
}

impl Analysis {
    /// Asks the most wanted questions first, in case time runs out.
    pub fn of(
        game: Game,
        evaluation: Evaluation,
        wants_all_moves: bool,
        form: Form,
        solver: &mut Solver,
        go_on: impl FnMut() -> Result<(), Stopped>,
    ) -> Self {
        let best_line = evaluation.stopped.map_or_else(|| solver.best_line(&game), Err);
        let review = Review::of(&game, &evaluation, form, solver, go_on);
        let all_moves = wants_all_moves.then(|| solver.move_margins(&game)).transpose();
        let stopped = (review.cut_short)
            .or(best_line.as_ref().err().copied())
            .or(review.stopped)
            .or(all_moves.as_ref().err().copied());
        let (best_line, all_moves) = (best_line.ok(), all_moves.ok().flatten());
        Self { game, evaluation, best_line, review, wants_all_moves, all_moves, stopped }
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
