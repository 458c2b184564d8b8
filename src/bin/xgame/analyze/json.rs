//! The analysis for a script.

use serde::Serialize;
use xgame::{Board, Move, Run, Score, Stopped, study::Outcome};

use super::analysis::Analysis;
use crate::common::json::contest_answer;

#[derive(Serialize)]
struct Object<'a> {
    board: &'a Board,
    runs: Vec<usize>,
    nim_sum: usize,
    first_move: i64,
    outcome: Option<Outcome>,
    margin: Option<&'a Score>,
    margin_bounds: Range<'a>,
    sound_move: Option<Move>,
    winning_move: Option<Move>,
    best_line: Option<&'a [Move]>,
    played: Vec<Played<'a>>,
    /// Absent unless asked for, and null if not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<Legal<'a>>>>,
    stopped: Option<&'static str>,
}

#[derive(Serialize)]
struct Range<'a> {
    low: &'a Score,
    high: &'a Score,
}

#[derive(Serialize)]
struct Played<'a> {
    r#move: Move,
    margin: Option<&'a str>,
    best: Option<Move>,
    cost: Option<&'a str>,
    threw_game: Option<bool>,
}

#[derive(Serialize)]
struct Legal<'a> {
    r#move: Move,
    margin: &'a Score,
}

/// Stands in for the object of a game that cannot be set up.
#[derive(Serialize)]
pub struct Refusal<'a> {
    pub error: &'a str,
}

pub fn object(analysis: &Analysis) -> impl Serialize {
    let Analysis { game, evaluation, .. } = analysis;
    let board = game.starting_board();
    let played = game.moves().iter().zip(&analysis.review.moves).map(|(&played, judged)| Played {
        r#move: played,
        margin: judged.margin.as_deref(),
        best: judged.best,
        cost: judged.cost.as_deref(),
        threw_game: judged.threw_game(),
    });
    let moves = analysis
        .all_moves
        .as_ref()
        .map(|moves| moves.iter().map(|(legal, margin)| Legal { r#move: *legal, margin }));
    Object {
        board,
        runs: board.runs().map(Run::length).collect(),
        nim_sum: board.nim_sum(),
        first_move: contest_answer(board.shortest_winning_opening()),
        outcome: evaluation.outcome(),
        margin: evaluation.margin(),
        margin_bounds: Range {
            low: evaluation.bounds.margin.start(),
            high: evaluation.bounds.margin.end(),
        },
        sound_move: evaluation.bounds.sound_move,
        winning_move: analysis.winning_move(),
        best_line: analysis.best_line.as_deref(),
        played: played.collect(),
        moves: analysis.wants_all_moves.then(|| moves.map(Iterator::collect)),
        stopped: analysis.stopped.map(|reason| match reason {
            Stopped::Time => "time",
            Stopped::Size => "size",
            _ => "interrupt",
        }),
    }
}
