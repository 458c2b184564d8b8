//! Everything that `analyze` finds out. `None` stands for what is not known.

use xgame::{Game, Move, Score, Solver, Stopped};

use crate::study::{Reviewed, Verdict, noting, review};

pub struct Analysis {
    pub game: Game,
    pub verdict: Verdict,
    pub best_line: Option<Vec<Move>>,
    /// A move with which the side to move is proved to win.
    pub winning_move: Option<Move>,
    pub played: Vec<Reviewed>,
    pub wants_all_moves: bool,
    pub all_moves: Option<Vec<(Move, Score)>>,
    pub stopped: Option<Stopped>,
}

impl Analysis {
    /// Asks the most wanted questions first, in case time runs out.
    pub fn of(game: Game, wants_all_moves: bool, solver: &mut Solver) -> Self {
        let mut stopped = None;
        let verdict = Verdict::of(&game, solver, &mut stopped);
        let best_line = noting(solver.best_line(&game), &mut stopped);
        let played = review(&game, &verdict, solver, &mut stopped);
        let all_moves =
            wants_all_moves.then(|| noting(solver.move_margins(&game), &mut stopped)).flatten();

        let mover_wins = |margin: &Score| game.mover().view(margin.clone()) > Score::ZERO;
        let winning_move = match &best_line {
            Some(line) => line.first().copied().filter(|_| mover_wins(&verdict.low)),
            None => {
                let bounds = game.bounds();
                let is_sure = mover_wins(bounds.margin.start()) && mover_wins(bounds.margin.end());
                bounds.sound_move.filter(|_| is_sure)
            }
        };
        Self { game, verdict, best_line, winning_move, played, wants_all_moves, all_moves, stopped }
    }

    /// The opening with the best margin, which may have been played or not.
    pub fn best_opening(&self) -> Option<Move> {
        match self.played.first() {
            Some(opening) => opening.best,
            None => self.best_line.as_ref()?.first().copied(),
        }
    }
}
