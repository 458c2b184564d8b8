//! A position as a bit string.

use std::iter;

/// The runs of a position, exactly, in one word.
///
/// From the low end, each 1 is a run, and each 0 makes every run above it one box longer:
///
/// ```text
/// runs 6, 3, 3, 1     1 0 0 0 1 1 0 0 1
///                     6       3 3     1
/// ```
///
/// It needs as many bits as the longest run and the number of runs together, less one. That is at
/// most 62 with nim-sum zero and 63 a move later (docs/search.md); no other position gets a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub u64);

impl Key {
    /// `runs` are shortest first, and none is 0.
    pub fn of(runs: &[usize]) -> Self {
        Self(runs.iter().enumerate().fold(0, |key, (shorter, run)| key | 1 << (run + shorter - 1)))
    }

    /// The run lengths, shortest first.
    pub fn runs(self) -> impl Iterator<Item = usize> + Clone {
        let (mut bits, mut shorter) = (self.0, 0);
        iter::from_fn(move || {
            (bits != 0).then(|| {
                let run = bits.trailing_zeros() as usize + 1 - shorter;
                (bits, shorter) = (bits & (bits - 1), shorter + 1);
                run
            })
        })
    }

    /// The lengths of the runs of four boxes or more, shortest first.
    pub fn long_runs(self) -> impl Iterator<Item = usize> {
        let mut zeros = !self.0;
        zeros &= zeros.wrapping_sub(1);
        zeros &= zeros.wrapping_sub(1);
        Self(self.0.unbounded_shr(zeros.trailing_zeros() + 1)).runs().map(|run| run + 3)
    }

    /// Without one run of length `run`, which has `shorter` shorter ones.
    pub fn without(self, run: usize, shorter: usize) -> Self {
        let below = (1 << (run + shorter - 1)) - 1;
        Self(self.0 & below | self.0 >> 1 & !below)
    }

    /// With one more run of length `run`, which has `shorter` shorter ones. A run of 0 is none.
    pub fn with(self, run: usize, shorter: usize) -> Self {
        let bit = (1 << (run + shorter)) >> 1;
        let above = self.0 & u64::wrapping_neg(bit);
        // Adding the upper bits to themselves moves them up one place.
        Self(self.0 + above + bit)
    }

    /// Spreads keys evenly over the words. It picks a place for a key, and never stands for one.
    pub fn scattered(self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = self.0.wrapping_mul(ODD);
        (mixed ^ mixed >> 32).wrapping_mul(ODD)
    }
}
