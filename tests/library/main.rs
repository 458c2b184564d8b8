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

/// Every shape of up to 36 boxes, solved once by the rules-only minimax.
static SMALL_SHAPES: LazyLock<Vec<SolvedShape>> = LazyLock::new(|| solved_shapes(36));
/// The same for the contest's 50 boxes. It is slow to make, so it is for ignored tests.
static CONTEST_SHAPES: LazyLock<Vec<SolvedShape>> = LazyLock::new(|| solved_shapes(50));

fn solved_shapes(boxes: usize) -> Vec<SolvedShape> {
    let mut minimax = Minimax::new(boxes);
    let solve = |runs: &Vec<usize>| {
        let (first_move, margin) = minimax.solve(runs);
        SolvedShape { board: boards::layout(runs), first_move, margin }
    };
    boards::shapes(boxes).iter().map(solve).collect()
}

#[test]
#[ignore = "slow"]
fn the_minimax_gives_the_known_totals() {
    let shapes = &*CONTEST_SHAPES;
    let answers = shapes.iter().map(|shape| shape.first_move.map_or(-1, |length| length as i64));
    assert_eq!(shapes.len(), 239_942);
    assert_eq!(answers.clone().filter(|&answer| answer == -1).count(), 11_619);
    assert_eq!(answers.clone().max(), Some(19));
    assert_eq!(answers.sum::<i64>(), 660_624);
    assert_eq!(shapes.iter().map(|shape| shape.margin).sum::<i128>(), 15_429_505_733);
}
