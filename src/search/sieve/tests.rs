//! The vectors against the same sums, made one trim and one reply at a time.

use super::*;
use crate::{
    search::{cut::richest_shared, pairs::Couple, plain},
    simd_levels::levels,
};

/// P, if the runs at these places are coupled as long as both keep the top bit they had `before`.
fn pairs(runs: &[usize], before: &[usize], couples: &[usize]) -> isize {
    let set_bits: u32 = runs.iter().map(|run| run.count_ones()).sum();
    let keeps_top_bit = |place: usize| runs[place] >> before[place].ilog2() == 1;
    let kept = couples.iter().filter(|&&first| keeps_top_bit(first) && keeps_top_bit(first + 1));
    let credits: usize = kept.map(|&first| Couple(runs[first], runs[first + 1]).credit()).sum();
    set_bits as isize / 2 + credits as isize
}

/// The place of the shorter run of each couple of neighbours.
fn couples(runs: &[usize]) -> Vec<usize> {
    let mut couples: Vec<usize> = Vec::new();
    for place in 0..runs.len() - 1 {
        let is_taken = couples.last().is_some_and(|first| first + 1 == place);
        if !is_taken && runs[place].ilog2() == runs[place + 1].ilog2() {
            couples.push(place);
        }
    }
    couples
}

/// Every trim, with the most that a likely reply gains and whether the round takes the top bit.
fn gains(runs: &[usize]) -> Vec<(Cut, isize, bool)> {
    let (couples, top_bit) = (couples(runs), 1 << runs[runs.len() - 1].ilog2());
    let mut gains = Vec::new();
    for place in (0..runs.len()).filter(|&place| place == 0 || runs[place - 1] < runs[place]) {
        for trim in (0..runs[place]).map(|left| Cut::new(runs[place], left, 0)) {
            let after_reply = |(other, &run): (usize, &usize)| {
                let differing =
                    Some(run ^ trim.change()).filter(|&it| it < run && other != place)?;
                let (shared, top) = (richest_shared(run, differing), 1 << run.ilog2());
                let mut left = runs.to_vec();
                left[place] = trim.lengths().1;
                left[other] = differing & top | shared;
                left.push(differing & !top | shared);
                Some(pairs(&left, runs, &couples))
            };
            let most = runs.iter().enumerate().filter_map(after_reply).max().unwrap();
            let top_runs = runs.iter().filter(|&&run| run >= top_bit).count();
            let takes_top_bit = trim.change() >= top_bit && top_runs == 2;
            gains.push((trim, most - pairs(runs, runs, &couples), takes_top_bit));
        }
    }
    gains
}

#[test]
fn every_set_of_instructions_leaves_the_trims_that_plain_sums_leave() {
    let small = plain::zero_shapes(9, |runs| runs.iter().sum::<usize>() + runs.len() <= 20);
    let (mut refuted, mut unrefuted) = (0, 0);
    for runs in small.into_iter().chain(plain::random_zero_shapes(500).take(40)) {
        let gains = gains(&runs);
        assert!(gains.iter().all(|&(_, gain, _)| gain >= -1), "{runs:?}");
        for (usual, with_a_digit_fewer) in [(-1, -1), (0, -1), (1, 0), (2, 2), (4, 3), (99, 99)] {
            let falls_short = |&&(_, gain, takes_top_bit): &&(Cut, isize, bool)| {
                gain < if takes_top_bit { with_a_digit_fewer } else { usual }
            };
            let expected: Vec<Cut> = gains.iter().filter(falls_short).map(|it| it.0).collect();
            for level in levels() {
                let needed = NeededGain { usual, with_a_digit_fewer };
                let mut trims = unrefuted_trims(level, runs.iter().copied(), needed);
                trims.sort();
                assert_eq!(trims, expected, "{level:?} {runs:?} {needed:?}");
            }
            unrefuted += expected.len();
            refuted += gains.len() - expected.len();
        }
    }
    assert!(refuted > 10_000 && unrefuted > 10_000);
}
