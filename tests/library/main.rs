//! The library, through its public face.

#[path = "../support/mod.rs"]
mod support;

mod game;
mod limits;
mod margins;
mod openings;
mod reading;
mod submission;

use std::sync::LazyLock;

use support::{boards, minimax::Minimax};

struct SolvedClass {
    board: String,
    first_move: Option<usize>,
    margin: i128,
}

/// Every class of contest board, solved once by the rules-only minimax.
static CONTEST_CLASSES: LazyLock<Vec<SolvedClass>> = LazyLock::new(|| {
    let mut minimax = Minimax::new(50);
    let solve = |runs: &Vec<usize>| {
        let (first_move, margin) = minimax.solve(runs);
        SolvedClass { board: boards::layout(runs), first_move, margin }
    };
    boards::classes(50).iter().map(solve).collect()
});

#[test]
fn the_minimax_gives_the_known_totals() {
    let classes = &*CONTEST_CLASSES;
    let answers = classes.iter().map(|class| class.first_move.map_or(-1, |length| length as i64));
    assert_eq!(classes.len(), 239_942);
    assert_eq!(answers.clone().filter(|&answer| answer == -1).count(), 11_619);
    assert_eq!(answers.clone().max(), Some(19));
    assert_eq!(answers.sum::<i64>(), 660_624);
    assert_eq!(classes.iter().map(|class| class.margin).sum::<i128>(), 15_429_505_733);
}
