//! A position as a bit string.

use std::iter;

use i256::I256;

use super::word::Word;

/// The runs of a position, exactly, in one word.
///
/// From the low end, each 1 is a run, and each 0 makes every run above it one box longer:
///
/// ```text
/// runs 6, 3, 3, 1     1 0 0 0 1 1 0 0 1
///                     6       3 3     1
/// ```
///
/// It needs as many bits as the longest run and the number of runs together, less one. With nim-sum
/// zero, or a move later, that leaves the sign bit clear (docs/search.md). No other position gets
/// a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<W>(pub W);

impl<W: Word> Key<W> {
    /// The position with no run.
    pub const EMPTY: Self = Self(W::ZERO);

    /// `runs` are shortest first, and none is 0.
    pub fn of(runs: impl Iterator<Item = usize>) -> Self {
        runs.enumerate().fold(Self::EMPTY, |key, (shorter, run)| {
            let bit = W::ONE << (run + shorter - 1);
            debug_assert!(bit > key.0, "the runs are in order, and leave the sign bit clear");
            Self(key.0 | bit)
        })
    }

    /// The run lengths, shortest first.
    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = usize> + Clone {
        let (mut bits, mut shorter) = (self.0, 0);
        iter::from_fn(move || {
            (bits != W::ZERO).then(|| {
                let run = bits.bottom_bit() + 1 - shorter;
                (bits, shorter) = (without_lowest(bits), shorter + 1);
                run
            })
        })
    }

    /// The lengths of the runs of four boxes or more, shortest first.
    #[inline(always)]
    pub fn long_runs(self) -> impl Iterator<Item = usize> {
        let third_zero = without_lowest(without_lowest(!self.0)).bottom_bit();
        Self(self.0 >> third_zero >> 1).runs().map(|run| run + 3)
    }

    /// Whether no run is longer than one box.
    pub fn is_single_boxes(self) -> bool {
        self.0 & (self.0 + W::ONE) == W::ZERO
    }

    /// Without one run of length `run`, which has `shorter` shorter ones.
    #[inline(always)]
    pub fn without(self, run: usize, shorter: usize) -> Self {
        debug_assert!(self.0 & W::ONE << (run + shorter - 1) != W::ZERO);
        let from_run = -W::ONE << (run + shorter - 1);
        Self(self.0 & !from_run | self.0 >> 1 & from_run)
    }

    /// With one more run of length `run`, which has `shorter` shorter ones. A run of 0 is none.
    #[inline(always)]
    pub fn with(self, run: usize, shorter: usize) -> Self {
        let bit = W::from(u8::from(run > 0)) << (run + shorter).saturating_sub(1);
        // Adding the upper bits to themselves moves them up one place.
        Self(self.0 + (self.0 & -bit) + bit)
    }

    /// The positions with a run of 3 in place of a 1 and a 2, with two such, and so on.
    #[inline(always)]
    pub fn merged(self) -> impl Iterator<Item = Self> {
        let singles = (!self.0).bottom_bit();
        let twos = (!self.0 >> (singles + 1)).bottom_bit();
        (0..singles.min(twos)).scan(self, move |key, merges| {
            let (singles, twos) = (singles - merges, twos - merges);
            *key = key.without(2, singles).without(1, 0).with(3, singles + twos - 2);
            Some(*key)
        })
    }

    /// The same key in another word, which it must fit.
    #[inline(always)]
    pub fn converted<Other: Word>(self) -> Key<Other> {
        Key(self.0.converted())
    }

    /// Picks a place for a key, and never stands for one. It is the same in every word.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let parts = self.0.converted::<I256>().to_le_u64().into_iter().take(size_of::<W>() / 8);
        let mix = |hash: u64, part| (hash ^ hash >> 32).wrapping_add(part).wrapping_mul(ODD);
        mix(parts.rev().fold(0, mix), 0)
    }
}

#[inline(always)]
fn without_lowest<W: Word>(bits: W) -> W {
    bits & (bits - W::ONE)
}
