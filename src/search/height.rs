//! The height bound: the most that a position with nim-sum zero can cost its mover. docs/search.md
//! has the proof.

use std::{array, sync::LazyLock};

use i256::I256;

use super::word::Word;

/// The number of binary digits of `run`, less one unless its first three digits are all 1.
///
/// A round in which the loser takes the longest run lowers the sum of all heights by 2 or more.
pub const fn height(run: usize) -> usize {
    let Some(top_bit) = run.checked_ilog2() else { return 0 };
    let head = run >> top_bit.saturating_sub(2);
    top_bit as usize + matches!(head, 0b1 | 0b11 | 0b111) as usize
}

/// The height bound on the excess of a position whose runs have heights that add up to `heights`.
/// It is `W::UNBOUNDED`, which is no bound, if it would be higher.
#[inline(always)]
pub fn most_excess<W: Word>(heights: usize) -> W {
    static BY_ROUNDS: LazyLock<[I256; I256::MOST_BOXES / 4 + 1]> = LazyLock::new(|| {
        array::from_fn(|rounds| {
            let costliest_round = I256::ONE << rounds >> 1_usize;
            costliest_round * (costliest_round - I256::ONE)
        })
    });
    BY_ROUNDS[heights / 2].capped()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{
        cut::Cut,
        plain::{Excesses, zero_shapes},
    };

    #[test]
    fn heights_rise_at_the_lengths_that_the_manual_lists() {
        let rises: Vec<usize> = (1..500).filter(|&run| height(run) > height(run - 1)).collect();
        assert_eq!(rises, [1, 3, 7, 14, 28, 56, 112, 224, 448]);
    }

    /// docs/search.md leaves the runs below 256 to this test.
    #[test]
    fn taking_the_longest_run_lowers_the_heights_by_two_whatever_the_reply() {
        for (longest, run) in (1..256).flat_map(|longest| (1..=longest).map(move |r| (longest, r)))
        {
            for (_, long, short) in Cut::zeroing(run, longest).map(Cut::lengths) {
                assert!(height(long) + height(short) + 2 <= height(longest) + height(run));
            }
        }
    }

    #[test]
    fn the_height_bound_holds_on_every_small_position() {
        let mut excesses = Excesses::default();
        for runs in zero_shapes(24, |runs| runs.iter().sum::<usize>() + runs.len() <= 41) {
            let heights = runs.iter().copied().map(height).sum();
            assert!(excesses.of(&runs) <= most_excess::<i128>(heights), "{runs:?}");
        }
    }
}
