//! The analysis for a script.

use serde::Serialize;
use xgame::{Board, Move, Score, Stopped, study::Outcome};

use super::analysis::Analysis;
use crate::common::json::{self, contest_answer};

#[derive(Serialize)]
struct Object<'a> {
    board: &'a Board,
    first_move: i64,
    outcome: Option<Outcome>,
    margin: Option<&'a Score>,
    margin_bounds: Bounds<'a>,
    winning_move: Option<Move>,
    best_line: Option<Vec<&'a Move>>,
    played: Vec<Played<'a>>,
    /// Absent unless asked for, and null if not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<Legal<'a>>>>,
    stopped: Option<&'static str>,
}

#[derive(Serialize)]
struct Bounds<'a> {
    low: &'a Score,
    high: &'a Score,
}

#[derive(Serialize)]
struct Played<'a> {
    r#move: Move,
    margin: Option<&'a Score>,
    best: Option<Move>,
    cost: Option<Score>,
    threw_game: Option<bool>,
}

#[derive(Serialize)]
struct Legal<'a> {
    r#move: Move,
    margin: &'a Score,
}

pub fn print(analysis: &Analysis) -> anyhow::Result<()> {
    let Analysis { game, evaluation, .. } = analysis;
    let played = analysis.played.iter().map(|reviewed| Played {
        r#move: reviewed.turn.played,
        margin: reviewed.after.margin(),
        best: reviewed.best(),
        cost: reviewed.cost(),
        threw_game: reviewed.threw_game(),
    });
    let moves = analysis
        .all_moves
        .as_ref()
        .map(|moves| moves.iter().map(|(legal, margin)| Legal { r#move: *legal, margin }));
    json::print(&Object {
        board: game.starting_board(),
        first_move: contest_answer(game.starting_board().shortest_winning_opening()),
        outcome: evaluation.outcome(),
        margin: evaluation.margin(),
        margin_bounds: Bounds {
            low: evaluation.bounds.margin.start(),
            high: evaluation.bounds.margin.end(),
        },
        winning_move: analysis.winning_move,
        best_line: analysis.best_line.as_ref().map(|line| line.iter().collect()),
        played: played.collect(),
        moves: analysis.wants_all_moves.then(|| moves.map(Iterator::collect)),
        stopped: analysis.stopped.map(|reason| match reason {
            Stopped::Time => "time",
            Stopped::Size => "size",
            _ => "interrupt",
        }),
    })
}
