//! What best play makes of a game and of a position in it, for the page to draw.

use crate::{
    Evaluation, Game, Move, Score, Solver, Stopped,
    study::{self, Exception, Reason, ReviewedMove},
};
use serde::Serialize;

use super::{
    asked_game::AskedGame,
    position::{BoxRange, Ending},
};

#[derive(Serialize)]
pub struct ReviewAnswer {
    /// How the game ends under best play: from the start, and then from after each turn.
    endings: Vec<Ending>,
    turns: Vec<JudgedTurn>,
    line_is_over: bool,
}

#[derive(Serialize)]
struct JudgedTurn {
    best: Option<Move>,
    cost: Option<Score>,
    threw_game: Option<bool>,
}

impl ReviewAnswer {
    pub fn of(game: &Game, solver: &mut Solver) -> Result<Self, Stopped> {
        let latest = solver.evaluate(game);
        let mut reviewed: Vec<ReviewedMove> = study::review(game, solver).collect();
        reviewed.reverse();
        let evaluations = reviewed.iter().map(|turn| &turn.before).chain([&latest]);
        let turns = reviewed.iter().map(|turn| JudgedTurn {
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
pub struct AnalysisAnswer {
    #[serde(flatten)]
    review: ReviewAnswer,
    why: String,
    nim_sum_misleads: bool,
    /// Every legal move, the best first.
    moves: Vec<ScoredMove>,
    /// The contest's answer, before the opening is played.
    shortest_openings: Option<Vec<BoxRange>>,
}

#[derive(Serialize)]
struct ScoredMove {
    name: Move,
    #[serde(flatten)]
    ending: Ending,
    exception: Option<String>,
}

impl AnalysisAnswer {
    pub fn of(
        AskedGame { whole, shown }: &AskedGame,
        solver: &mut Solver,
    ) -> Result<Self, Stopped> {
        let review = ReviewAnswer::of(whole, solver)?;
        let margins = solver.move_margins(shown)?;
        let reason = Reason::find(shown, solver);
        let moves = margins.iter().map(|(chosen, margin)| {
            let exception = Exception::find(shown, *chosen, solver).expect("the move is legal");
            let exception = exception.map(|exception| exception.to_string());
            ScoredMove { name: *chosen, ending: margin.into(), exception }
        });
        let shortest_openings = shown.board().shortest_winning_openings().map(BoxRange::from);
        Ok(Self {
            review,
            why: reason.to_string(),
            nim_sum_misleads: reason.nim_sum_misleads(),
            moves: moves.collect(),
            shortest_openings: shown.moves().is_empty().then(|| shortest_openings.collect()),
        })
    }
}
