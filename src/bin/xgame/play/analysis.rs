//! What best play makes of a position, for the page to draw.

use serde::Serialize;
use xgame::{
    Move, Score, Solver, Stopped,
    study::{self, Exception, Outcome, Reason, ReviewedMove},
};

use super::{
    position::{Ending, nim_sum_after},
    request::Line,
};

#[derive(Serialize)]
pub struct Analysis {
    /// Under best play from the start, and from after each turn of the line.
    endings: Vec<Ending>,
    turns: Vec<Judged>,
    why: String,
    nim_sum_misleads: bool,
    /// Every legal move, the best first.
    moves: Vec<Scored>,
}

#[derive(Serialize)]
struct Judged {
    best: Option<Move>,
    cost: Option<Score>,
    threw_game: Option<bool>,
}

#[derive(Serialize)]
struct Scored {
    name: Move,
    #[serde(flatten)]
    ending: Ending,
    exception: Option<String>,
}

pub fn analyze(Line { whole, shown }: &Line, solver: &mut Solver) -> Result<Analysis, Stopped> {
    let latest = solver.evaluate(whole);
    let mut reviewed: Vec<ReviewedMove> = study::review(whole, solver).collect();
    reviewed.reverse();
    let evaluations = reviewed.iter().map(|turn| &turn.before).chain([&latest]);
    let margins: Vec<&Score> = evaluations
        .map(|found| found.stopped.map_or(Ok(found.bounds.margin.start()), Err))
        .collect::<Result<_, _>>()?;
    let reason = Reason::of(shown, Some(Outcome::of(margins[shown.moves().len()])));

    let turns = reviewed.iter().map(|turn| Judged {
        best: turn.best(),
        cost: turn.cost(),
        threw_game: turn.threw_game(),
    });
    let moves = solver.move_margins(shown)?.into_iter().map(|(chosen, margin)| Scored {
        name: chosen,
        ending: (&margin).into(),
        exception: Exception::of(shown, nim_sum_after(shown, chosen), Outcome::of(&margin))
            .map(|exception| exception.to_string()),
    });
    Ok(Analysis {
        endings: margins.into_iter().map(Ending::from).collect(),
        turns: turns.collect(),
        why: reason.to_string(),
        nim_sum_misleads: reason.nim_sum_misleads(),
        moves: moves.collect(),
    })
}
