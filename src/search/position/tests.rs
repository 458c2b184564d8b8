//! The bit operations and the lemma against plain lists of runs, up to each size limit.

use fastrand::Rng;

use super::*;
use crate::search::plain::{self, every_cut, most_pairs};

/// The positions with the widest keys, and the longest runs, for a word.
fn extremes<W: Word>() -> Vec<Vec<usize>> {
    let half = W::MOST_BOXES / 2;
    let widest = if W::MOST_BOXES == 120 {
        [vec![1; 27], vec![2, 4, 8, 16, 31]].concat()
    } else {
        [vec![1; 55], vec![2, 4, 8, 16, 32, 63]].concat()
    };
    let twins = |run| vec![run, run];
    vec![
        widest,
        vec![1; half],
        vec![2; W::MOST_BOXES / 3],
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
    assert_eq!((widest::<i64>(), widest::<i128>()), (62, 123));
}

fn compare_replies<W: Word>(count: usize) {
    for runs in positions::<W>(count) {
        assert_eq!(key::<W>(&runs).runs().collect::<Vec<_>>(), runs);
        let position = Position::new(key::<W>(&runs));
        // Long runs have thousands of cuts, each with hundreds of replies.
        let step = if runs.last() > Some(&59) { 13 } else { 1 };
        for cut in every_cut(&runs).step_by(step) {
            let (unbalanced, between) = (position.after(cut), plain::after(&runs, cut));
            let mut replies: Vec<Cut> = unbalanced.replies().collect();
            replies.sort();
            assert_eq!(replies, plain::replies(&between), "{runs:?} {cut:?}");
            assert!(unbalanced.likely_replies().all(|reply| replies.contains(&reply)));
            for reply in replies {
                let (left, (key, pairs)) = (plain::after(&between, reply), unbalanced.after(reply));
                assert!(key.runs().eq(left.iter().copied()), "{runs:?} {cut:?} {reply:?}");
                assert_eq!(pairs, Pairs::of(left.iter().copied()));
            }
        }
    }
}

#[test]
fn replies_and_their_keys_are_those_of_plain_lists() {
    compare_replies::<i64>(150);
    compare_replies::<i128>(60);
}

#[test]
fn a_narrowed_key_has_the_same_replies_as_the_wide_one() {
    let is_near_the_edge = |runs: &Vec<usize>| (57..64).contains(&key::<i128>(runs).0.top_bit());
    let mut widest = 0;
    for runs in positions::<i128>(3000).filter(is_near_the_edge).take(60) {
        let Some(narrow) = key::<i128>(&runs).narrowed() else { continue };
        let (narrow, wide) = (Position::new(narrow), Position::new(key::<i128>(&runs)));
        for cut in every_cut(&runs) {
            let (narrow, wide) = (narrow.after(cut), wide.after(cut));
            assert!(narrow.replies().eq(wide.replies()), "{runs:?} {cut:?}");
            for reply in wide.replies() {
                let (key, pairs) = narrow.after(reply);
                assert_eq!((key.converted(), pairs), wide.after(reply), "{runs:?} {cut:?}");
                widest = widest.max(key.0);
            }
        }
    }
    assert_eq!(widest.top_bit() + 1, 62);
}

#[test]
fn some_reply_keeps_the_pairs_that_the_lemma_promises() {
    for runs in positions::<i128>(100) {
        let position = Position::new(key::<i128>(&runs));
        for cut in every_cut(&runs) {
            let promised = position.pairs.after_round(position.gifts(cut)).count;
            let unbalanced = position.after(cut);
            let kept = |reply| most_pairs(&unbalanced.after(reply).0.runs().collect::<Vec<_>>());
            let mut replies = unbalanced.likely_replies().chain(unbalanced.replies());
            assert!(replies.any(|reply| kept(reply) >= promised), "{runs:?} {cut:?}");
        }
    }
}

#[test]
fn a_reply_to_the_stand_in_keeps_its_pairs_against_every_variant() {
    for runs in positions::<i64>(150) {
        let position = Position::new(key::<i64>(&runs));
        for cut in every_cut(&runs).filter(|cut| cut.lengths().2 & !cut.lengths().1 == 0) {
            let stand_in = position.after_any_variant(cut);
            for reply in stand_in.likely_replies() {
                let promised = stand_in.after(reply).1;
                for variant in cut.variants().chain([cut]) {
                    let left = plain::after(&plain::after(&runs, variant), reply);
                    assert_eq!(plain::nim_sum(&left), 0);
                    assert_eq!(Pairs::of(left.iter().copied()).digits, promised.digits);
                    assert!(most_pairs(&left) >= promised.count, "{runs:?} {variant:?} {reply:?}");
                }
            }
        }
    }
}
