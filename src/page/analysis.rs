//! What best play makes of a game and of a position in it, for the page to draw.

use crate::{
    Evaluation, Game, Move, Score, Solver, Stopped,
    study::{self, Exception, Outcome, Reason, ReviewedMove},
};
use serde::Serialize;

use super::{
    line::Line,
    position::{Ending, nim_sum_after},
};

#[derive(Serialize)]
pub struct Review {
    /// Under best play from the start, and from after each turn.
    endings: Vec<Ending>,
    turns: Vec<Judged>,
    line_is_over: bool,
}

#[derive(Serialize)]
struct Judged {
    best: Option<Move>,
    cost: Option<Score>,
    threw_game: Option<bool>,
}

impl Review {
    pub fn of(game: &Game, solver: &mut Solver) -> Result<Self, Stopped> {
        let latest = solver.evaluate(game);
        let mut reviewed: Vec<ReviewedMove> = study::review(game, solver).collect();
        reviewed.reverse();
        let evaluations = reviewed.iter().map(|turn| &turn.before).chain([&latest]);
        let turns = reviewed.iter().map(|turn| Judged {
            best: turn.best(),
            cost: turn.cost(),
            threw_game: turn.threw_game(),
        });
        Ok(Self {
            endings: evaluations.map(exact_ending).collect::<Result<_, _>>()?,
            turns: turns.collect(),
            line_is_over: game.is_over(),
        })
    }
}

fn exact_ending(found: &Evaluation) -> Result<Ending, Stopped> {
    found.stopped.map_or_else(|| Ok(found.bounds.margin.start().into()), Err)
}

#[derive(Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    review: Review,
    why: String,
    nim_sum_misleads: bool,
    /// Every legal move, the best first.
    moves: Vec<Scored>,
}

#[derive(Serialize)]
struct Scored {
    name: Move,
    #[serde(flatten)]
    ending: Ending,
    exception: Option<String>,
}

impl Analysis {
    pub fn of(Line { whole, shown }: &Line, solver: &mut Solver) -> Result<Self, Stopped> {
        let review = Review::of(whole, solver)?;
        let margins = solver.move_margins(shown)?;
        let reason = Reason::of(shown, margins.first().map(|(_, best)| Outcome::of(best)));
        let moves = margins.iter().map(|(chosen, margin)| Scored {
            name: *chosen,
            ending: margin.into(),
            exception: Exception::of(shown, nim_sum_after(shown, *chosen), Outcome::of(margin))
                .map(|exception| exception.to_string()),
        });
        Ok(Self {
            review,
            why: reason.to_string(),
            nim_sum_misleads: reason.nim_sum_misleads(),
            moves: moves.collect(),
        })
    }
}
