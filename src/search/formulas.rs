//! Shapes whose best move and gain need no search, at any size (docs/search.md).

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

/// That move, and exactly what the opponent then gains at multiplier 1.
pub fn solve(game: &Game) -> Option<(Move, Score)> {
    let best = best_move(game)?;
    let left = game.board().empty_boxes() - best.length();
    let opponent_gain = match game.board().runs().len() {
        1 => -Score::doubled(left / 2, 0),
        2 => Score::doubled(left, 0),
        _ => Score::alternating_sum(left),
    };
    Some((best, opponent_gain))
}
