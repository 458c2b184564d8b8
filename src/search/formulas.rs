//! The shapes that need no search, at any size: one run, two equal runs, and a board whose runs are
//! all one box long. docs/search.md has the proofs.

use crate::{Board, Move, Score, nim};

pub fn is_single_boxes(board: &Board) -> bool {
    board.empty_boxes() == board.runs().len()
}

/// The best move, if `board` has one of the three shapes.
pub fn best_move(board: &Board) -> Option<Move> {
    match board.runs().len() {
        1 => nim::shortest_zeroing_move(board.runs(), board.nim_sum()),
        2 if board.nim_sum() == 0 => board.runs().next().map(Move::from),
        _ => board.runs().next().filter(|_| is_single_boxes(board)).map(Move::from),
    }
}

/// What the mover gains at multiplier 1, if `board` has one of the three shapes or no empty box.
pub fn value(board: &Board) -> Option<Score> {
    let boxes = board.empty_boxes();
    match board.runs().len() {
        1 => Some(Score::doubled(boxes, 0)),
        2 if board.nim_sum() == 0 => Some(-Score::doubled(boxes / 2, 0)),
        _ => is_single_boxes(board).then(|| Score::alternating_sum(boxes)),
    }
}
