//! The bit operations and the lemma against plain lists of runs, up to each size limit.

use fastrand::Rng;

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
    let mut random = Rng::with_seed(1);
    let drawn = std::iter::repeat_with(move || {
        let longest = random.usize(1..W::MOST_BOXES / 2);
        let mut runs: Vec<usize> =
            (0..random.usize(1..20)).map(|_| random.usize(1..=longest)).collect();
        runs.push(plain::nim_sum(&runs));
        plain::tidied(runs)
    });
    extremes::<W>().into_iter().chain(drawn.filter(|runs| fits::<W>(runs)).take(count))
}

fn fits<W: Word>(runs: &[usize]) -> bool {
    runs.iter().sum::<usize>() + runs.len() <= W::MOST_BOXES + 1
}

fn key<W: Word>(runs: &[usize]) -> Key<W> {
    Key::of(runs.iter().copied())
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
            let mut replies: Vec<Cut> = unbalanced.replies().collect();
            replies.sort();
            assert_eq!(replies, plain::replies(&between), "{runs:?} {cut:?}");
            assert!(unbalanced.likely_replies().all(|reply| replies.contains(&reply)));
            for reply in replies {
                let (left, (key, pairs)) =
                    (plain::after(&between, reply), unbalanced.after(reply, W::ZERO));
                assert!(key.runs().eq(left.iter().copied()), "{runs:?} {cut:?} {reply:?}");
                assert_eq!(pairs, Pairs::of(left.iter().copied()));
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

/// Returns the most bits that a key had, and the highest upper bound on an excess.
fn compare_narrowed<Narrow: Word>(shapes: impl Iterator<Item = Vec<usize>>) -> (usize, I256) {
    let (mut widest, mut highest) = (Narrow::ZERO, I256::ZERO);
    for runs in shapes {
        let Some(narrow) = key::<I256>(&runs).narrowed::<Narrow>() else { continue };
        let (narrow, wide) = (Balanced::new(narrow), Balanced::new(key::<I256>(&runs)));
        // The first cuts are those of the short runs, which lengthen the key most.
        for cut in every_cut(&runs).take(20).chain(every_cut(&runs).step_by(23)) {
            let (narrow, wide) = (narrow.after(cut), wide.after(cut));
            assert!(narrow.replies().eq(wide.replies()), "{runs:?} {cut:?}");
            for reply in wide.replies() {
                let (key, pairs) = narrow.after(reply, Narrow::ZERO);
                let expected = wide.after(reply, I256::ZERO);
                assert_eq!((key.converted(), pairs), expected, "{runs:?} {cut:?}");
                assert_eq!(narrow.most_excess_after(reply).into(), wide.most_excess_after(reply));
                widest = widest.max(key.0);
                highest = highest.max(wide.most_excess_after(reply));
            }
        }
    }
    (widest.top_bit() + 1, highest)
}

#[test]
fn a_narrowed_key_has_the_same_replies_and_bounds_as_the_wide_one() {
    fn compare_at_the_edges<Narrow: Word>() {
        let edge = Narrow::UNBOUNDED.top_bit();
        let long_keys = (edge - 5..edge).map(|run| vec![3, 3, run, run]);
        let many_runs = (edge / 8..edge / 2).map(|half| [vec![1; 2 * half], vec![14; 2]].concat());
        let (bits, highest) = compare_narrowed::<Narrow>(long_keys.chain(many_runs));
        assert_eq!(bits, edge + 2);
        assert!((edge - 20..edge).contains(&highest.top_bit()), "{highest}");
    }
    compare_at_the_edges::<i64>();
    compare_at_the_edges::<i128>();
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
    assert!(firm_by_digits[5..8].iter().all(|&count| count > 5), "{firm_by_digits:?}");
}

#[test]
fn some_reply_keeps_the_pairs_and_the_firmness_that_the_lemmas_promise() {
    let is_firm =
        |runs: &Vec<usize>| runs.len() <= 10 && Balanced::new(key::<i128>(runs)).pairs.is_firm;
    for runs in positions::<i128>(20).chain(positions::<i128>(5000).filter(is_firm).take(30)) {
        let position = Balanced::new(key::<i128>(&runs));
        for cut in every_cut(&runs) {
            let (between, unbalanced) = (plain::after(&runs, cut), position.after(cut));
            let is_kept = |reply| keeps(&plain::after(&between, reply), position.pairs_kept(cut));
            let mut replies = unbalanced.likely_replies().chain(unbalanced.replies());
            assert!(replies.any(is_kept), "{runs:?} {cut:?}");
        }
    }
}

#[test]
fn a_reply_to_the_stand_in_keeps_its_pairs_and_firmness_against_every_variant() {
    let mut firm = 0;
    for runs in positions::<i64>(100).filter(|runs| runs.len() <= 10) {
        let position = Balanced::new(key::<i64>(&runs));
        for cut in every_cut(&runs).filter(|cut| cut.lengths().2 & !cut.lengths().1 == 0) {
            let stand_in = position.after_any_variant(cut);
            for reply in stand_in.likely_replies() {
                let without_firmness: i64 = stand_in.after(reply, 0i64).1.least_excess();
                let promised = stand_in.after(reply, without_firmness + 1).1;
                firm += usize::from(promised.is_firm);
                let counted = stand_in.pairs_at_least(reply);
                for variant in cut.variants().chain([cut]) {
                    let left = plain::after(&plain::after(&runs, variant), reply);
                    assert_eq!(plain::nim_sum(&left), 0);
                    assert_eq!(Pairs::of(left.iter().copied()).digits, promised.digits);
                    assert!(keeps(&left, promised), "{runs:?} {variant:?} {reply:?}");
                    assert!(keeps(&left, counted) && counted.digits >= promised.digits);
                }
            }
        }
    }
    assert!(firm > 1000);
}
