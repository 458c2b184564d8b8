//! A move without its place on the board: a run, and the two pieces left of it.
//!
//! A cut is a **leader** if its long piece has every bit of its short piece, as in any trim. Its
//! **family** is the cuts of that run whose pieces have the same XOR and share those bits or more.

use std::iter::successors;

use crate::nim::ZeroingMoves;

/// The moves that the side with nim-sum zero may choose from. A limited game is quicker, and no
/// better for him. So its upper bounds hold for the real game, but its lower bounds do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoserMoves {
    All,
    /// He marks all of a run, which has one of the longest few `lengths`.
    WholeRuns {
        lengths: u8,
    },
}

/// The length of a run, and of the two pieces that a move leaves of it. Either piece may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    run: u16,
    long: u16,
    short: u16,
}

impl Cut {
    #[inline(always)]
    pub fn new(run: usize, long: usize, short: usize) -> Self {
        debug_assert!(short <= long && long + short < run && run <= u16::MAX.into());
        Self { run: run as u16, long: long as u16, short: short as u16 }
    }

    /// The cut that marks all of `run`.
    pub fn whole(run: usize) -> Self {
        Self::new(run, 0, 0)
    }

    /// The run, the long piece and the short one.
    pub fn lengths(self) -> (usize, usize, usize) {
        (self.run.into(), self.long.into(), self.short.into())
    }

    /// How many boxes it marks.
    pub fn marked(self) -> usize {
        (self.run - self.long - self.short).into()
    }

    pub fn is_whole_run(self) -> bool {
        self.long == 0
    }

    /// What it changes in the nim-sum.
    pub fn change(self) -> usize {
        (self.run ^ self.long ^ self.short).into()
    }

    /// Every cut of `run`.
    pub fn all(run: usize) -> impl Iterator<Item = Self> {
        (0..run).flat_map(move |long| {
            (0..(long + 1).min(run - long)).map(move |short| Self::new(run, long, short))
        })
    }

    /// The cuts of `run` that make `nim_sum` zero.
    pub fn zeroing(run: usize, nim_sum: usize) -> impl Iterator<Item = Self> {
        Self::zeroing_leaders(run, nim_sum).flat_map(Self::variants)
    }

    /// The leaders among the cuts of `run` that make `nim_sum` zero.
    #[inline(always)]
    pub fn zeroing_leaders(run: usize, nim_sum: usize) -> impl Iterator<Item = Self> {
        let shared = ZeroingMoves::new(run, nim_sum).into_iter().flat_map(ZeroingMoves::shared);
        shared.map(move |shared| Self::new(run, shared | (run ^ nim_sum), shared))
    }

    /// The cuts of the same run that change the nim-sum as this one does, itself included.
    pub fn with_same_change(self) -> impl Iterator<Item = Self> {
        Self::zeroing(self.run.into(), self.change())
    }

    /// The leaders that have one more bit in both pieces, above every bit of the short piece.
    /// `self` must be a leader. Each leader that is a split comes from exactly one other this way.
    #[inline(always)]
    pub fn sharing_one_more(self) -> impl Iterator<Item = Self> {
        let (run, long, short) = self.lengths();
        successors(Some((short + 1).next_power_of_two()), |bit| Some(2 * bit))
            .take_while(move |bit| 2 * bit < self.marked())
            .filter(move |bit| long & bit == 0)
            .map(move |bit| Self::new(run, long | bit, short | bit))
    }

    /// The cuts whose pieces hold the same bits, as 4 and 3 do for 7 and 0, ending with this one.
    /// Each moves some bits from the long piece to the short one, but never the highest bit that
    /// only the long piece has. `self` must be a leader.
    #[inline(always)]
    pub fn variants(self) -> impl Iterator<Item = Self> {
        let (run, long, short) = self.lengths();
        debug_assert_eq!(long & short, short);
        let own = long ^ short;
        let movable = own ^ own.checked_ilog2().map_or(0, |top| 1 << top);
        successors(Some(movable), move |&part| part.checked_sub(1).map(|less| less & movable))
            .map(move |part| Self::new(run, long ^ part, short | part))
    }
}

/// The bits that both pieces hold when `run` is cut into pieces whose XOR is `differing`, chosen to
/// be as many as fit, and then as high. `differing` must be less than `run`.
pub const fn richest_shared(run: usize, differing: usize) -> usize {
    let limit = (run - 1 - differing) / 2;
    // The lowest bits are the cheapest, so first see how many of them fit.
    let (mut shared, mut unused) = (0, !differing);
    while shared + (unused & unused.wrapping_neg()) <= limit {
        shared += unused & unused.wrapping_neg();
        unused &= unused - 1;
    }
    // One of them may then give way to the next bit up.
    let (next, mut held) = (unused & unused.wrapping_neg(), shared);
    while held != 0 {
        let swapped = shared - (held & held.wrapping_neg()) + next;
        if swapped <= limit {
            return swapped;
        }
        held &= held - 1;
    }
    shared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_is_reached_once_from_the_trims() {
        for run in 1..128 {
            let mut leaders: Vec<Cut> = (0..run).map(|left| Cut::new(run, left, 0)).collect();
            let mut cuts = Vec::new();
            while let Some(leader) = leaders.pop() {
                cuts.extend(leader.variants());
                leaders.extend(leader.sharing_one_more());
            }
            cuts.sort();
            assert_eq!(cuts, Cut::all(run).collect::<Vec<_>>());
        }
    }

    #[test]
    fn no_cut_shares_more_bits_than_the_richest() {
        for (run, differing) in (1..300).flat_map(|run| (0..run).map(move |less| (run, less))) {
            let fits = |shared: &usize| shared & differing == 0 && differing + 2 * shared < run;
            let richest = richest_shared(run, differing);
            assert!(fits(&richest));
            assert_eq!(
                (0..run).filter(fits).map(usize::count_ones).max(),
                Some(richest.count_ones())
            );
        }
    }
}
