//! The analysis for a script.

use serde::Serialize;
use xgame::{Board, Move, Run, Score, Stopped, study::Outcome};

use super::analysis::GameAnalysis;
use crate::common::json::contest_answer;

#[derive(Serialize)]
struct Object<'a> {
    board: &'a Board,
    runs: Vec<usize>,
    nim_sum: usize,
    first_move: i64,
    outcome: Option<Outcome>,
    margin: Option<&'a Score>,
    margin_bounds: MarginBounds<'a>,
    sound_move: Option<Move>,
    winning_move: Option<Move>,
    best_line: Option<&'a [Move]>,
    played: Vec<PlayedMove<'a>>,
    /// Absent unless asked for, and null if not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<MoveMargin<'a>>>>,
    stopped: Option<&'static str>,
}

#[derive(Serialize)]
struct MarginBounds<'a> {
    low: &'a Score,
    high: &'a Score,
}

#[derive(Serialize)]
struct PlayedMove<'a> {
    r#move: Move,
    margin: Option<&'a str>,
    best: Option<Move>,
    cost: Option<&'a str>,
    threw_game: Option<bool>,
}

#[derive(Serialize)]
struct MoveMargin<'a> {
    r#move: Move,
    margin: &'a Score,
}

/// What is printed in place of an analysis when `--runs` or `--moves` makes no game.
#[derive(Serialize)]
pub struct BadGame<'a> {
    pub error: &'a str,
}

pub fn object(analysis: &GameAnalysis) -> impl Serialize {
    let GameAnalysis { game, evaluation, .. } = analysis;
    let board = game.starting_board();
    let played =
        game.moves().iter().zip(&analysis.review.moves).map(|(&played, judged)| PlayedMove {
            r#move: played,
            margin: judged.margin.as_deref(),
            best: judged.best,
            cost: judged.cost.as_deref(),
            threw_game: judged.threw_game(),
        });
    let moves = analysis.all_moves.as_ref().map(|found| {
        let moves = found.as_ref().ok()?;
        Some(moves.iter().map(|(legal, margin)| MoveMargin { r#move: *legal, margin }).collect())
    });
    Object {
        board,
        runs: board.runs().map(Run::length).collect(),
        nim_sum: board.nim_sum(),
        first_move: contest_answer(board.shortest_winning_opening()),
        outcome: evaluation.outcome(),
        margin: evaluation.margin(),
        margin_bounds: MarginBounds {
            low: evaluation.bounds.margin.start(),
            high: evaluation.bounds.margin.end(),
        },
        sound_move: evaluation.bounds.sound_move,
        winning_move: analysis.winning_move(),
        best_line: analysis.best_line.as_deref(),
        played: played.collect(),
        moves,
        stopped: analysis.stopped.map(|reason| match reason {
            Stopped::Time => "time",
            Stopped::Size => "size",
            _ => "interrupt",
        }),
    }
}
