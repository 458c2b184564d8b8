//! How good a reply looks to the winner. This only orders the search.
//!
//! Most important is P, the pairs and credits together. Then come real pairs and high runs, which
//! both promise a long game, and last runs of nearly equal lengths.

use super::{
    cut::Cut,
    key::Key,
    lookup::{BitCounts, height, logarithm, ones},
    pairs::Pairs,
    position::pairs_of,
    word::Word,
};

/// For `reply`, which leaves `pairs`. It compares only with the other replies to the same move.
#[inline(always)]
pub fn order_score(reply: Cut, pairs: Pairs) -> i32 {
    pairs_score(pairs) + rough_order_score(reply)
}

/// The same without the credits, which take longer to count.
#[inline(always)]
pub fn rough_order_score(reply: Cut) -> i32 {
    let (run, long, short) = reply.lengths();
    run_score(long) + run_score(short) - run_score(run)
}

/// The same order, from the position that a reply leaves.
pub fn order_score_of<W: Word>(key: Key<W>) -> i32 {
    let pairs = pairs_of(key, BitCounts::of_all(key.runs()));
    pairs_score(pairs) + key.runs().map(run_score).sum::<i32>()
}

#[inline(always)]
fn pairs_score(pairs: Pairs) -> i32 {
    (pairs.count as i32) << 20
}

#[inline(always)]
fn run_score(run: usize) -> i32 {
    // What is proved of a position with a 3 also holds with a 1 and a 2 in its place.
    let for_merging = if run == 3 { 20 } else { 0 };
    (((ones(run) + height(run)) << 11) + logarithm(run) + for_merging) as i32
}
