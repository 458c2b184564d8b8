use std::collections::HashSet;

use super::*;
use crate::search::{
    cut::Cut,
    plain::{self, Excesses, most_pairs, zero_shapes},
};

/// With the best coupling, since the theorem holds for any.
fn best_pairs(runs: &[usize]) -> Pairs {
    Pairs { count: most_pairs(runs), ..Pairs::of(runs.iter().copied()) }
}

fn set_bits(runs: &[usize]) -> usize {
    runs.iter().map(|run| run.count_ones() as usize).sum()
}

/// Proves lower bounds on the excess from its definition, and from a bound that is already proved.
struct Prover<F> {
    already_proved: F,
    reached: HashSet<(Vec<usize>, i128)>,
}

impl<F: Fn(&[usize]) -> i128> Prover<F> {
    fn new(already_proved: F) -> Self {
        Self { already_proved, reached: HashSet::new() }
    }

    /// Whether the excess of `runs` is `least` or more.
    fn reaches(&mut self, runs: &[usize], least: i128) -> bool {
        if least <= (self.already_proved)(runs) || self.reached.contains(&(runs.to_vec(), least)) {
            return true;
        }
        let half = runs.iter().sum::<usize>() as i128 / 2;
        let costs_enough = |cut: Cut| {
            let still = least - half + cut.marked() as i128;
            still <= 0 || {
                let between = plain::after(runs, cut);
                let replies = between.iter().flat_map(|&run| Cut::zeroing(run, cut.change()));
                let mut left = replies.map(|reply| plain::after(&between, reply));
                left.any(|left| self.reaches(&left, (still + 3) >> 2))
            }
        };
        let reaches = !runs.is_empty() && plain::every_cut(runs).all(costs_enough);
        if reaches {
            self.reached.insert((runs.to_vec(), least));
        }
        reaches
    }
}

/// This is part of the proof in docs/search.md, which starts its induction from these cases.
#[test]
fn the_base_cases_of_the_pair_bound_hold() {
    let (shapes, mut prover) = (zero_shapes(15, |runs| set_bits(runs) <= 10), Prover::new(|_| 0));
    let one_spare = (1..=4).map(|digits| (digits + 1, digits, with_one_spare(digits, false)));
    for (count, digits, least) in one_spare.chain([(4, 4, 4)]) {
        let pairs = Pairs { count, digits, is_firm: false };
        let is_case = |runs: &&Vec<usize>| runs.len() >= 4 && best_pairs(runs) == pairs;
        let cases: Vec<_> = shapes.iter().filter(is_case).collect();
        assert!(cases.iter().all(|runs| prover.reaches(runs, least)), "{count} {digits}");
        let is_tight = !cases.iter().all(|runs| prover.reaches(runs, least + 1));
        assert_eq!(is_tight, count > digits, "{count} {digits}");
    }
}

/// This too is part of the proof: the firm positions of four to six digits with no spare pair.
#[test]
#[ignore = "slow"]
fn the_base_cases_of_the_firm_bound_hold() {
    // The pair bound for positions that need not be firm, with its row for no spare pair.
    let mut prover = Prover::new(|runs| match Pairs::of(runs.iter().copied()) {
        Pairs { count, digits, .. } if runs.len() >= 4 && count == digits && digits >= 5 => {
            1 << (digits - 1)
        }
        pairs => pairs.least_excess(),
    });
    for digits in [4, 5, 6] {
        let least = (with_one_spare(digits, true) - (1 << (digits - 1))) / 4;
        let may_grow = |runs: &[usize]| {
            runs[runs.len() - 1] >> (digits - 1) == 1
                && set_bits(runs) + set_bits(&[plain::nim_sum(runs)]) <= 2 * digits
        };
        let mut cases = zero_shapes((1 << digits) - 1, may_grow);
        cases.retain(|runs| runs.len() >= 4 && plain::most_firm_pairs(runs) == Some(digits));
        assert!(cases.len() > if digits == 4 { 20 } else { 1000 });
        for runs in cases {
            assert!(prover.reaches(&runs, least), "{runs:?}");
        }
    }
}

#[test]
fn the_pair_bound_holds_on_every_small_position() {
    let mut excesses = Excesses::default();
    for runs in zero_shapes(24, |runs| runs.iter().sum::<usize>() + runs.len() <= 49) {
        assert!(excesses.of(&runs) >= best_pairs(&runs).least_excess(), "{runs:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_firm_bound_holds_on_two_long_runs_with_any_short_ones_that_fit_in_16_boxes() {
    let mut prover = Prover::new(|runs| Pairs::of(runs.iter().copied()).least_excess());
    let may_grow = |runs: &[usize]| {
        let is_led_by_long_runs = runs.iter().rev().take(2).all(|&run| run >= 8);
        is_led_by_long_runs && runs.iter().rev().skip(2).map(|run| run + 1).sum::<usize>() <= 17
    };
    let mut by_digits = [0; 7];
    for runs in zero_shapes(39, may_grow) {
        if let Some(count) = plain::most_firm_pairs(&runs) {
            let pairs = Pairs { count, is_firm: true, ..Pairs::of(runs.iter().copied()) };
            assert!(prover.reaches(&runs, pairs.least_excess()), "{runs:?}");
            by_digits[pairs.digits] += 1;
        }
    }
    assert!(by_digits[4..].iter().all(|&count| count > 100), "{by_digits:?}");
}

#[test]
fn the_table_agrees_with_the_formula_and_is_monotonic_as_the_proof_needs() {
    let bound = |count, digits, is_firm| Pairs { count, digits, is_firm }.least_excess::<I256>();
    for (count, digits) in (1..124).flat_map(|count| (1..=8).map(move |digits| (count, digits))) {
        for is_firm in [false, true] {
            let least = bound(count, digits, is_firm);
            let thrice = Pairs { count, digits, is_firm }.thrice_least_excess();
            assert_eq!(thrice.to_string(), (least * I256::from(3)).to_string());
            assert!(least >= bound(count - 1, digits, true));
            assert!(
                least >= bound(count, digits, false) && least <= bound(count + 1, digits, false)
            );
            // When a firm position of six digits loses its top bit, it is a firm one of five.
            let stays_firm = is_firm && digits == 6;
            assert!(
                digits == 1 || least <= bound(count - 1, digits - 1, stays_firm) * I256::from(4)
            );
            assert!(digits == 1 || least <= bound(count, digits - 1, stays_firm));
        }
    }
}
