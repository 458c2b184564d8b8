//! The search against the excess by its definition.

use i256::I256;

use super::*;
use crate::search::{
    plain::{self, Excesses, zero_shapes},
    pool::Pool,
};

fn key(runs: &[usize]) -> Key<I256> {
    Key::of(runs.iter().copied())
}

fn small_shapes(boxes: usize) -> Vec<Vec<usize>> {
    zero_shapes(boxes / 2, |runs| runs.iter().sum::<usize>() + runs.len() <= boxes + 1)
}

#[test]
fn merging_a_run_of_1_with_a_run_of_2_never_raises_the_excess() {
    let (mut excesses, mut lowered) = (Excesses::default(), 0);
    for mut runs in small_shapes(48) {
        let mut merged_keys = key(&runs).merged();
        while runs.contains(&1) && runs.contains(&2) {
            let before = excesses.of(&runs);
            runs = plain::after(&plain::after(&runs, Cut::whole(1)), Cut::whole(2));
            runs = plain::tidied([runs, vec![3]].concat());
            assert_eq!(merged_keys.next(), Some(key(&runs)));
            assert!(excesses.of(&runs) <= before, "{runs:?}");
            lowered += usize::from(excesses.of(&runs) < before);
        }
        assert_eq!(merged_keys.next(), None);
    }
    assert!(lowered > 1000);
}

#[test]
fn merging_can_raise_the_excess_in_a_limited_game() {
    let (runs, merged) = ([1, 1, 2, 2, 10, 10], [1, 2, 3, 10, 10]);
    assert_eq!(key(&runs).merged().next(), Some(key(&merged)));
    let mut limited = Excesses::new(LoserMoves::WholeRuns { lengths: 3 });
    assert_eq!((limited.of(&runs), limited.of(&merged)), (52, 63));
    let mut real = Excesses::default();
    assert_eq!((real.of(&runs), real.of(&merged)), (51, 50));
}

/// Merging seldom gives a limited game a false lower bound, so this test plants many in the table.
#[test]
fn false_lower_bounds_in_a_limited_game_give_no_false_bound_on_the_real_game() {
    let (moves, shapes) = (LoserMoves::WholeRuns { lengths: 3 }, small_shapes(40));
    let (mut real, mut limited) = (Excesses::default(), Excesses::new(moves));
    let mut pool = Pool::new(1 << 20);
    let mut search = |runs: &[usize], moves, claimed_low: i64, beta: i64| {
        let key = key(runs).converted();
        let plant_and_search = |thread: SearchThread| {
            thread.tables.of().put(key, moves, Entry::at_least(claimed_low), 1);
            TreeSearch::new(thread, moves).excess(key, (-1, beta))
        };
        i128::from(pool.answer(&mut |_| Ok(()), plant_and_search).unwrap())
    };
    let (mut random, mut ended_early) = (fastrand::Rng::with_seed(1), 0);
    for runs in &shapes {
        let excess = limited.of(runs);
        let [claimed_low, beta] = [(); 2].map(|()| random.i64(1..=4 * excess as i64 + 1));
        let found = search(runs, moves, claimed_low, beta);
        if found < beta.into() {
            assert!(found >= real.of(runs), "{runs:?} {claimed_low} {beta}");
            ended_early += usize::from(found > excess);
        }
    }
    assert!(ended_early > 100, "{ended_early}");
    for runs in &shapes {
        assert_eq!(search(runs, LoserMoves::All, 0, i64::UNBOUNDED), real.of(runs), "{runs:?}");
    }
}

/// With this many single boxes, the keys and the excesses cross from one word to the next.
#[test]
fn every_window_gives_a_true_bound_where_the_search_changes_word() {
    let (mut excesses, mut pool) = (Excesses::default(), Pool::new(1 << 20));
    for singles in [50, 54, 58, 110, 114] {
        for others in [[2, 2, 3, 3], [2, 3, 4, 5], [4, 4, 6, 6]] {
            let runs = [vec![1; singles], others.to_vec()].concat();
            let (excess, one) = (I256::from(excesses.of(&runs)), I256::ONE);
            let edges = [I256::from(i64::UNBOUNDED), I256::from(i128::UNBOUNDED)];
            let targets = [excess >> 9_usize, excess, excess + one, excess << 9_usize];
            let null_windows = edges.into_iter().chain(targets).map(|beta| (beta - one, beta));
            for (alpha, beta) in null_windows.chain([(-one, I256::UNBOUNDED)]) {
                let search = |thread: SearchThread| {
                    TreeSearch::new(thread, LoserMoves::All).excess(key(&runs), (alpha, beta))
                };
                let found = pool.answer(&mut |_| Ok(()), search).unwrap();
                assert!(found <= alpha || found <= excess, "{runs:?} {beta}");
                assert!(found >= beta || found >= excess, "{runs:?} {beta}");
            }
        }
    }
}
