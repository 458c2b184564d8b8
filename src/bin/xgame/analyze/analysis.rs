//! Everything that `analyze` finds out. `None` stands for what is not known.

use xgame::{
    Evaluation, Game, Move, Score, Solver, Stopped,
    study::{self, ReviewedMove},
};

pub struct Analysis {
    pub game: Game,
    pub evaluation: Evaluation,
    pub best_line: Option<Vec<Move>>,
    /// A move with which the side to move is proved to win.
    pub winning_move: Option<Move>,
    pub played: Vec<ReviewedMove>,
    pub wants_all_moves: bool,
    pub all_moves: Option<Vec<(Move, Score)>>,
    pub stopped: Option<Stopped>,
}

impl Analysis {
    /// Asks the most wanted questions first, in case time runs out.
    pub fn of(game: Game, wants_all_moves: bool, solver: &mut Solver) -> Self {
        let evaluation = solver.evaluate(&game);
        let best_line = solver.best_line(&game);
        let mut played: Vec<ReviewedMove> = study::review(&game, solver).collect();
        let all_moves = wants_all_moves.then(|| solver.move_margins(&game)).transpose();
        let stopped = (evaluation.stopped.or(best_line.as_ref().err().copied()))
            .or_else(|| played.iter().find_map(|reviewed| reviewed.before.stopped))
            .or(all_moves.as_ref().err().copied());
        played.reverse();
        let mover_wins = evaluation.outcome().and_then(|o| o.winner()) == Some(game.mover());
        let winning_move = evaluation.bounds.sound_move.filter(|_| mover_wins);
        let (best_line, all_moves) = (best_line.ok(), all_moves.ok().flatten());
        Self {
            game,
            evaluation,
            best_line,
            winning_move,
            played,
            wants_all_moves,
            all_moves,
            stopped,
        }
    }

    /// The opening with the best margin, which may have been played or not.
    pub fn best_opening(&self) -> Option<Move> {
        match self.played.first() {
            Some(opening) => opening.best(),
            None => self.best_line.as_ref()?.first().copied(),
        }
    }
}
