//! What best play makes of a position, for the page to draw, and the computer's moves.

use serde::{Deserialize, Serialize};
use xgame::{Game, Move, Score, Solver, Stopped};

use super::{
    position::{Ending, nim_sum_after},
    request::Line,
};
use crate::{
    common::json::Text,
    study::{self, Outcome, Verdict},
};

/// How often the easier level passes over the best move, in percent.
const MISTAKES: u8 = 40;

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
    best: Option<Text<Move>>,
    cost: Option<Text<Score>>,
    threw_game: Option<bool>,
}

#[derive(Serialize)]
struct Scored {
    name: Text<Move>,
    #[serde(flatten)]
    ending: Ending,
    exception: Option<&'static str>,
}

pub fn analyze(Line { whole, shown }: &Line, solver: &mut Solver) -> Result<Analysis, Stopped> {
    let mut stopped = None;
    let latest = Verdict::of(whole, solver, &mut stopped);
    let reviewed = study::review(whole, &latest, solver, &mut stopped);
    stopped.map_or(Ok(()), Err)?;
    let verdicts: Vec<&Verdict> =
        reviewed.iter().map(|turn| &turn.before).chain([&latest]).collect();
    let explanation = study::explain(shown, verdicts[shown.moves().len()]);

    let turns = reviewed.iter().map(|turn| Judged {
        best: turn.best.map(Text),
        cost: turn.cost().map(Text),
        threw_game: turn.threw_game(),
    });
    let moves = solver.move_margins(shown)?.into_iter().map(|(chosen, margin)| Scored {
        name: Text(chosen),
        ending: (&margin).into(),
        exception: study::exception(shown, nim_sum_after(shown, chosen), Outcome::of(&margin)),
    });
    Ok(Analysis {
        endings: verdicts.iter().filter_map(|verdict| verdict.margin()).map(Ending::from).collect(),
        turns: turns.collect(),
        why: explanation.text,
        nim_sum_misleads: explanation.nim_sum_misleads,
        moves: moves.collect(),
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Perfect,
    Easy,
}

/// The computer's move, or `None` when the game is over.
pub fn reply(game: &Game, level: Level, solver: &mut Solver) -> Result<Option<Move>, Stopped> {
    if level == Level::Easy && fastrand::u8(..100) < MISTAKES {
        let moves = solver.move_margins(game)?;
        let as_good = moves.iter().take_while(|(_, margin)| *margin == moves[0].1).count();
        if let Some(&(mistake, _)) = fastrand::choice(&moves[as_good..]) {
            return Ok(Some(mistake));
        }
    }
    solver.best_move(game)
}
