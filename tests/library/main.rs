//! The library, through its public face.

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod game;
mod limits;
mod margins;
mod openings;
mod puzzles;
mod reading;
mod score;
#[cfg(feature = "serde")]
mod serialize;
mod shapes;
mod study;
mod submission;

use std::sync::LazyLock;

use support::{boards, minimax::Minimax};

struct SolvedShape {
    board: String,
    first_move: Option<usize>,
    margin: i128,
}

/// Every shape of contest board, solved once by the rules-only minimax.
static CONTEST_SHAPES: LazyLock<Vec<SolvedShape>> = LazyLock::new(|| {
    let mut minimax = Minimax::new(50);
    let solve = |runs: &Vec<usize>| {
        let (first_move, margin) = minimax.solve(runs);
        SolvedShape { board: boards::layout(runs), first_move, margin }
    };
    boards::shapes(50).iter().map(solve).collect()
});

#[test]
fn the_minimax_gives_the_known_totals() {
    let shapes = &*CONTEST_SHAPES;
    let answers = shapes.iter().map(|shape| shape.first_move.map_or(-1, |length| length as i64));
    assert_eq!(shapes.len(), 239_942);
    assert_eq!(answers.clone().filter(|&answer| answer == -1).count(), 11_619);
    assert_eq!(answers.clone().max(), Some(19));
    assert_eq!(answers.sum::<i64>(), 660_624);
    assert_eq!(shapes.iter().map(|shape| shape.margin).sum::<i128>(), 15_429_505_733);
}
