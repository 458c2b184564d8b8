//! The bit operations against plain lists of runs, up to the size limit.

use fastrand::Rng;

use super::*;

/// Positions with nim-sum zero: the extremes of the key's width, then random ones.
fn positions() -> impl Iterator<Item = Vec<usize>> {
    let extremes = [vec![1; 60], vec![2; 40], vec![59, 59], vec![1, 2, 56, 59], vec![1, 1, 57, 57]];
    let mut random = Rng::with_seed(1);
    let drawn = std::iter::repeat_with(move || {
        let longest = random.usize(1..60);
        let mut runs: Vec<usize> =
            (0..random.usize(1..20)).map(|_| random.usize(1..=longest)).collect();
        runs.push(runs.iter().fold(0, |sum, run| sum ^ run));
        tidied(runs)
    });
    let fits = |runs: &Vec<usize>| runs.iter().sum::<usize>() + runs.len() <= 121;
    extremes.into_iter().filter(fits).chain(drawn.filter(fits).take(150))
}

fn tidied(mut runs: Vec<usize>) -> Vec<usize> {
    runs.retain(|&run| run > 0);
    runs.sort_unstable();
    runs
}

fn every_cut(runs: &[usize]) -> impl Iterator<Item = Cut> {
    runs.chunk_by(usize::eq).map(|equal| equal[0]).flat_map(|run| {
        (0..run).flat_map(move |long| {
            (0..(long + 1).min(run - long)).map(move |short| Cut::new(run, long, short))
        })
    })
}

fn plainly_after(runs: &[usize], cut: Cut) -> Vec<usize> {
    let (run, long, short) = cut.lengths();
    let index = runs.iter().position(|&other| other == run).unwrap();
    tidied([&runs[..index], &runs[index + 1..], &[long, short]].concat())
}

#[test]
fn replies_and_their_keys_are_those_of_plain_lists() {
    for runs in positions() {
        assert_eq!(Key::of(&runs).runs().collect::<Vec<_>>(), runs);
        let position = Position::new(Key::of(&runs));
        for cut in every_cut(&runs) {
            let (unbalanced, between) = (position.after(cut), plainly_after(&runs, cut));
            let zeroes = |reply: &Cut| {
                reply.run ^ reply.long ^ reply.short == cut.run ^ cut.long ^ cut.short
            };
            let expected: Vec<Cut> = every_cut(&between).filter(zeroes).collect();
            let mut replies: Vec<Cut> = unbalanced.replies().collect();
            replies.sort_by_key(|reply| reply.lengths());
            assert_eq!(replies, expected, "{runs:?} {cut:?}");
            assert!(unbalanced.likely_replies().all(|reply| replies.contains(&reply)));
            for reply in replies {
                let (left, (key, pairs)) =
                    (plainly_after(&between, reply), unbalanced.after(reply));
                assert!(key.runs().eq(left.iter().copied()), "{runs:?} {cut:?} {reply:?}");
                let plain = Pairs::of(left.iter().copied());
                assert_eq!((pairs.count, pairs.digits), (plain.count, plain.digits.max(1)));
            }
        }
    }
}

/// The most pairs that any way of coupling `runs` gives.
fn most_pairs(runs: &[usize]) -> usize {
    fn most_credit(runs: &[usize]) -> usize {
        let Some((&first, rest)) = runs.split_first() else { return 0 };
        let partners = rest.chunk_by(usize::eq).map(|equal| equal[0]);
        let coupled = partners.filter(|&other| lookup::credit(first, other) > 0).map(|other| {
            lookup::credit(first, other) + most_credit(&plainly_after(rest, Cut::new(other, 0, 0)))
        });
        coupled.fold(most_credit(rest), usize::max)
    }
    runs.iter().map(|&run| ones(run)).sum::<usize>() / 2 + most_credit(runs)
}

#[test]
fn some_reply_keeps_the_pairs_that_the_lemma_promises() {
    for runs in positions() {
        let position = Position::new(Key::of(&runs));
        for cut in every_cut(&runs) {
            let (unbalanced, promised) = (position.after(cut), position.pairs_after(cut).count);
            let kept = |reply| most_pairs(&unbalanced.after(reply).0.runs().collect::<Vec<_>>());
            assert!(unbalanced.replies().any(|reply| kept(reply) >= promised), "{runs:?} {cut:?}");
        }
    }
}
