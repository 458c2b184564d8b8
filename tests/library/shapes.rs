use std::collections::BTreeSet;

use xgame::study;

use crate::support::boards::{layout, runs_of};

#[test]
fn the_shapes_are_those_of_every_literal_board_each_once_and_in_order() {
    for boxes in 0..=14 {
        let shape = |empty: usize| {
            let text: String =
                (0..boxes).map(|i| if empty >> i & 1 == 1 { '-' } else { 'X' }).collect();
            let mut runs = runs_of(&text);
            runs.sort_by(|a, b| b.cmp(a));
            runs
        };
        let in_order: BTreeSet<Vec<usize>> = (1..1 << boxes).map(shape).collect();
        let expected: Vec<String> = in_order.iter().map(|runs| layout(runs)).collect();
        let listed: Vec<String> = study::shapes(boxes).map(|board| board.to_string()).collect();
        assert_eq!(listed, expected, "{boxes} boxes");
    }
}

#[test]
fn shapes_come_one_at_a_time_and_do_not_start_again_after_the_last() {
    assert_eq!(study::shapes(usize::MAX).nth(2).unwrap().to_string(), "-X-X-");
    let mut shapes = study::shapes(3);
    assert_eq!(shapes.by_ref().count(), 4);
    assert_eq!(shapes.next(), None);
}
