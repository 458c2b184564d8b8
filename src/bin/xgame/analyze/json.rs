//! The analysis for a script.

use serde::Serialize;
use xgame::{Board, Move, Score, Stopped};

use super::analysis::Analysis;
use crate::{
    common::json::{self, Text, contest_answer},
    study::Outcome,
};

#[derive(Serialize)]
struct Object<'a> {
    board: Text<&'a Board>,
    first_move: i64,
    outcome: Option<Outcome>,
    margin: Option<Text<&'a Score>>,
    margin_bounds: Bounds<'a>,
    winning_move: Option<Text<Move>>,
    best_line: Option<Vec<Text<&'a Move>>>,
    played: Vec<Played<'a>>,
    /// Absent unless asked for, and null if not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<Legal<'a>>>>,
    stopped: Option<&'static str>,
}

#[derive(Serialize)]
struct Bounds<'a> {
    low: Text<&'a Score>,
    high: Text<&'a Score>,
}

#[derive(Serialize)]
struct Played<'a> {
    r#move: Text<Move>,
    margin: Option<Text<&'a Score>>,
    best: Option<Text<Move>>,
    cost: Option<Text<Score>>,
    threw_game: Option<bool>,
}

#[derive(Serialize)]
struct Legal<'a> {
    r#move: Text<Move>,
    margin: Text<&'a Score>,
}

pub fn print(analysis: &Analysis) -> anyhow::Result<()> {
    let Analysis { game, verdict, .. } = analysis;
    let played = analysis.played.iter().map(|reviewed| Played {
        r#move: Text(reviewed.turn.played),
        margin: reviewed.after.margin().map(Text),
        best: reviewed.best.map(Text),
        cost: reviewed.cost().map(Text),
        threw_game: reviewed.threw_game(),
    });
    let moves = analysis.all_moves.as_ref().map(|moves| {
        moves.iter().map(|(legal, margin)| Legal { r#move: Text(*legal), margin: Text(margin) })
    });
    json::print(&Object {
        board: Text(game.starting_board()),
        first_move: contest_answer(game.starting_board().shortest_winning_opening()),
        outcome: verdict.outcome(),
        margin: verdict.margin().map(Text),
        margin_bounds: Bounds { low: Text(&verdict.low), high: Text(&verdict.high) },
        winning_move: analysis.winning_move.map(Text),
        best_line: analysis.best_line.as_ref().map(|line| line.iter().map(Text).collect()),
        played: played.collect(),
        moves: analysis.wants_all_moves.then(|| moves.map(Iterator::collect)),
        stopped: analysis.stopped.map(|reason| match reason {
            Stopped::Time => "time",
            Stopped::Size => "size",
            _ => "interrupt",
        }),
    })
}
