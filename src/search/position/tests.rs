//! The bit operations and the lemmas against plain lists of runs, up to each size limit.

use std::collections::HashMap;

use super::*;
use crate::search::{
    height,
    plain::{self, every_cut, most_firm_pairs, most_pairs},
};

/// The positions with the widest keys, and the longest runs, for a word.
fn extremes<W: Word>() -> Vec<Vec<usize>> {
    let half = W::MOST_BOXES / 2;
    // The longest run has many set bits, and the other runs hold each of them alone.
    let (singles, longest) = match W::MOST_BOXES {
        120 => (27, 31),
        240 => (55, 63),
        _ => (119, 127),
    };
    let bits = (1..8).map(|bit| 1 << bit).filter(|&bit| bit < longest);
    let widest = vec![1; singles].into_iter().chain(bits).chain([longest]).collect();
    let twins = |run| vec![run, run];
    vec![
        widest,
        vec![1; half],
        vec![2; W::MOST_BOXES / 6 * 2],
        twins(half - 1),
        [twins(1), twins(half - 3)].concat(),
    ]
}

/// Positions with nim-sum zero: the extremes, then random ones.
fn positions<W: Word>(count: usize) -> impl Iterator<Item = Vec<usize>> {
    extremes::<W>().into_iter().chain(plain::random_zero_shapes(W::MOST_BOXES).take(count))
}

fn fits<W: Word>(runs: &[usize]) -> bool {
    runs.iter().sum::<usize>() + runs.len() <= W::MOST_BOXES + 1
}

fn key<W: Word>(runs: &[usize]) -> Key<W> {
    Key::of(runs.iter().copied())
}

fn all_replies<W: Word>(unbalanced: &Unbalanced<W>) -> Vec<Cut> {
    let leaders = [Shares::Most, Shares::Fewer].map(|shares| unbalanced.reply_leaders(shares));
    leaders.into_iter().flatten().flat_map(Cut::variants).collect()
}

fn pairs_after<W: Word>(unbalanced: &Unbalanced<W>, reply: Cut, target: W) -> Pairs {
    unbalanced.pairs_after(reply, unbalanced.key_after(reply), target)
}

#[test]
fn the_extremes_are_within_the_limits_and_reach_the_proved_widths() {
    fn widest<W: Word>() -> usize {
        let extremes = extremes::<W>();
        assert!(extremes.iter().all(|runs| fits::<W>(runs) && plain::nim_sum(runs) == 0));
        extremes.iter().map(|runs| key::<W>(runs).0.top_bit() + 1).max().unwrap()
    }
    assert_eq!((widest::<i64>(), widest::<i128>(), widest::<I256>()), (62, 123, 252));
}

fn compare_replies<W: Word>(count: usize) {
    for runs in positions::<W>(count) {
        assert_eq!(key::<W>(&runs).runs().collect::<Vec<_>>(), runs);
        let position = Balanced::new(key::<W>(&runs));
        // Long runs have thousands of cuts, each with hundreds of replies.
        let step = (runs[runs.len() - 1] / 30).pow(3).max(1);
        for cut in every_cut(&runs).step_by(step) {
            let (unbalanced, between) = (position.after(cut), plain::after(&runs, cut));
            let mut replies = all_replies(&unbalanced);
            replies.sort();
            assert_eq!(replies, plain::replies(&between), "{runs:?} {cut:?}");
            assert!(unbalanced.likely_replies().all(|reply| replies.contains(&reply)));
            for reply in replies {
                let (left, key) = (plain::after(&between, reply), unbalanced.key_after(reply));
                let pairs = unbalanced.pairs_after(reply, key, W::ZERO);
                assert!(key.runs().eq(left.iter().copied()), "{runs:?} {cut:?} {reply:?}");
                let plain = Pairs::of(left.iter().copied());
                let digits = plain.digits.max(position.pairs.digits - 1);
                assert_eq!(pairs, Pairs { digits, ..plain });
                let heights: usize = left.iter().map(|&run| height::height(run)).sum();
                assert_eq!(unbalanced.most_excess_after(reply), most_excess(heights));
            }
        }
    }
}

#[test]
fn replies_and_their_keys_are_those_of_plain_lists() {
    compare_replies::<i64>(60);
    compare_replies::<i128>(30);
    compare_replies::<I256>(15);
}

#[test]
fn the_longest_keys_that_a_narrow_word_takes_have_the_replies_and_capped_bounds_of_the_widest() {
    fn compare<Narrow: Word>() {
        let edge = Narrow::UNBOUNDED.top_bit();
        let long_runs = vec![3, 3, edge - 3, edge - 3];
        let high_excess = [vec![7; 44], vec![14, 14]].concat();
        let (mut most_bits, mut capped) = (0, 0);
        for runs in [long_runs, high_excess] {
            assert!(key::<I256>(&runs).0.is_within::<Narrow>());
            let (narrow, wide) =
                (Balanced::new(key::<Narrow>(&runs)), Balanced::new(key::<I256>(&runs)));
            // The first cuts are those of the short runs, which lengthen the key most.
            for cut in every_cut(&runs).take(20).chain(every_cut(&runs).step_by(23)) {
                let (narrow, wide) = (narrow.after(cut), wide.after(cut));
                assert_eq!(all_replies(&narrow), all_replies(&wide), "{runs:?} {cut:?}");
                for reply in all_replies(&wide) {
                    assert_eq!(narrow.key_after(reply).converted(), wide.key_after(reply));
                    let pairs = pairs_after(&narrow, reply, Narrow::ZERO);
                    assert_eq!(pairs, pairs_after(&wide, reply, I256::ZERO));
                    let most = wide.most_excess_after(reply).min(Narrow::UNBOUNDED.into());
                    assert_eq!(narrow.most_excess_after(reply).into(), most);
                    most_bits = most_bits.max(narrow.key_after(reply).0.top_bit() + 1);
                    capped += usize::from(pairs.least_excess::<Narrow>() == Narrow::UNBOUNDED);
                }
            }
        }
        assert!(most_bits == edge + 2 && capped > 0, "{most_bits} {capped}");
    }
    compare::<i64>();
    compare::<i128>();
}

/// Whether some coupling of `runs` has the pairs of `promised`, and is firm if that is promised.
/// One more pair makes up for not being firm.
fn keeps(runs: &[usize], promised: Pairs) -> bool {
    // When the top bit goes, the bound is high enough without firmness, except from six digits.
    let digits = Pairs::of(runs.iter().copied()).digits;
    let needs_firm =
        promised.is_firm && (digits == promised.digits || (digits, promised.digits) == (5, 6));
    most_pairs(runs) >= promised.count + usize::from(needs_firm)
        || most_firm_pairs(runs) >= Some(promised.count)
}

#[test]
fn a_position_called_firm_is_firm_by_the_definition() {
    let mut firm_by_digits = [0; 9];
    for runs in positions::<i128>(1500).chain(positions::<I256>(500)).skip(5) {
        let pairs = Balanced::new(key::<I256>(&runs)).pairs;
        if pairs.is_firm && runs.len() <= 12 {
            assert!(most_firm_pairs(&runs) >= Some(pairs.count), "{runs:?}");
            firm_by_digits[pairs.digits] += 1;
        }
    }
    assert!(firm_by_digits[4..8].iter().all(|&count| count > 5), "{firm_by_digits:?}");
}

#[test]
fn some_reply_keeps_the_pairs_and_the_firmness_that_the_lemmas_promise() {
    let is_firm =
        |runs: &Vec<usize>| runs.len() <= 10 && Balanced::new(key::<i128>(runs)).pairs.is_firm;
    for runs in positions::<i128>(20).chain(positions::<i128>(5000).filter(is_firm).take(30)) {
        let position = Balanced::new(key::<i128>(&runs));
        for cut in every_cut(&runs) {
            let (between, unbalanced) = (plain::after(&runs, cut), position.after(cut));
            let is_kept =
                |reply| keeps(&plain::after(&between, reply), position.pairs.after_round());
            let mut replies = unbalanced.likely_replies().chain(all_replies(&unbalanced));
            assert!(replies.any(is_kept), "{runs:?} {cut:?}");
        }
    }
}

/// The highest pair bound that any coupling of `runs` gives.
fn best_bound(runs: &[usize]) -> i128 {
    let pairs = Pairs::of(runs.iter().copied());
    let firm = most_firm_pairs(runs).map(|count| Pairs { count, is_firm: true, ..pairs });
    let any = Pairs { count: most_pairs(runs), ..pairs };
    firm.map_or(0, Pairs::least_excess).max(any.least_excess())
}

/// Checks Lemma 4 on every family of these positions, and returns how many bounds were firm ones.
fn check_families(shapes: impl IntoIterator<Item = Vec<usize>>) -> usize {
    let (mut bounds, mut firm) = (HashMap::new(), 0);
    for runs in shapes {
        let position = Balanced::new(key::<i128>(&runs));
        for leader in every_cut(&runs).filter(|cut| cut.lengths().2 & !cut.lengths().1 == 0) {
            let (stand_in, shared) = (position.after_family(leader), leader.lengths().2);
            let is_member = |cut: &Cut| cut.lengths().1 & cut.lengths().2 & shared == shared;
            for reply in stand_in.likely_replies() {
                let without_firmness: i128 = pairs_after(&stand_in, reply, 0).least_excess();
                let promised = pairs_after(&stand_in, reply, without_firmness + 1);
                firm += usize::from(promised.is_firm);
                for member in leader.with_same_change().filter(is_member) {
                    let left = plain::after(&plain::after(&runs, member), reply);
                    assert_eq!(plain::nim_sum(&left), 0);
                    let best = *bounds.entry(left).or_insert_with_key(|left| best_bound(left));
                    assert!(best >= promised.least_excess(), "{runs:?} {member:?} {reply:?}");
                }
            }
        }
    }
    firm
}

#[test]
fn the_bound_after_a_reply_to_a_leader_holds_for_its_whole_family() {
    assert!(check_families(positions::<i64>(60).filter(|runs| runs.len() <= 10)) > 1000);
}

#[test]
#[ignore = "slow"]
fn the_bound_holds_for_every_family_of_every_small_position_and_of_some_long_ones() {
    let small = plain::zero_shapes(28, |runs| runs.iter().sum::<usize>() + runs.len() <= 57);
    assert!(check_families(small) > 10_000);
    assert!(check_families(positions::<i128>(150).filter(|runs| runs.len() <= 9)) > 10_000);
}

#[test]
fn every_cut_that_the_sieve_refutes_has_a_reply_that_reaches_the_bound_it_gives() {
    let mut refuted = 0;
    for runs in positions::<i64>(40).filter(|runs| runs.len() <= 10) {
        let position = Balanced::new(key::<i128>(&runs));
        let targets = [1, 4, 16].map(|times| position.least_excess() * times / 4 + 1);
        for (trims, bound) in targets.map(|target| position.sift_trims(target)) {
            let left: Vec<Cut> = trims.into_iter().flat_map(Cut::with_same_change).collect();
            for cut in every_cut(&runs).filter(|cut| !left.contains(cut)).step_by(3) {
                let (between, unbalanced) = (plain::after(&runs, cut), position.after(cut));
                let reaches = |reply| best_bound(&plain::after(&between, reply)) >= bound;
                assert!(unbalanced.likely_replies().any(reaches), "{runs:?} {cut:?}");
                refuted += 1;
            }
        }
    }
    assert!(refuted > 1000);
}
