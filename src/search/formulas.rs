//! Shapes whose best move and worth need no search, at any size (docs/search.md).

use crate::{Board, Game, Move, Score, nim};

pub fn is_single_boxes(board: &Board) -> bool {
    board.empty_boxes() == board.runs().len()
}

/// The best move of one run, two equal runs, or single boxes only.
pub fn best_move(game: &Game) -> Option<Move> {
    let board = game.board();
    match board.runs().len() {
        1 => nim::shortest_cut(board.runs(), board.nim_sum()),
        2 if board.nim_sum() == 0 => board.runs().next().map(Move::from),
        _ => board.runs().next().filter(|_| is_single_boxes(board)).map(Move::from),
    }
}

/// That move, with its worth.
pub fn solve(game: &Game) -> Option<(Move, Score)> {
    let best = best_move(game)?;
    let (board, count) = (game.board(), |boxes| Score::doubled(boxes, 0));
    let left = board.empty_boxes() - best.length();
    let opponent_gain = match board.runs().len() {
        1 => -count(left / 2),
        2 => count(left),
        _ => Score::alternating_sum(left),
    };
    let is_opening = game.turn() == 1;
    Some((
        best,
        if is_opening { -opponent_gain } else { count(best.length()) - opponent_gain * 2.into() },
    ))
}
