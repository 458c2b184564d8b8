//! Refutes trims in bulk, with a lane of a vector for each nim-sum that a trim may leave.
//!
//! A trim and the likely reply to it touch two couples at most. So P after the round is P before it,
//! plus what the trim gains in its couple, plus what the reply gains in its own. The best gain of a
//! reply depends only on the nim-sum, so it is worked out once for the trims of all runs.
//!
//! The compiler uses vector instructions only in code that is inlined into a `dispatch!`, which is
//! why the functions here are `#[inline(always)]`.

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::{
    cut::Cut,
    lookup::{self, LENGTHS, ones},
};

const LANES: usize = 32;

/// A lane holds twice a gain, plus this. It holds far less if its nim-sum allows no such move.
const NO_GAIN: u8 = 64;

/// How much P must gain in a round for its trim to be refuted.
#[derive(Clone, Copy, Debug)]
pub struct NeededGain {
    pub usual: isize,
    /// What is enough if the round takes the last pair of the top bit.
    pub with_a_digit_fewer: isize,
}

/// The trims, whole runs included, after which no likely reply gains what is needed. `runs` are
/// shortest first, and have nim-sum zero.
pub fn unrefuted_trims(
    level: Level,
    runs: impl Iterator<Item = usize>,
    needed: NeededGain,
) -> Vec<Cut> {
    sift_groups(level, &Group::all(runs), needed)
}

/// Not generic, so that it is compiled once for each set of instructions.
fn sift_groups(level: Level, groups: &[Group], needed: NeededGain) -> Vec<Cut> {
    let mut trims = Vec::with_capacity(64);
    dispatch!(level, simd => sift(simd, groups, needed, &mut trims));
    trims
}

#[inline(always)]
fn sift<S: Simd>(simd: S, mut groups: &[Group], needed: NeededGain, trims: &mut Vec<Cut>) {
    let last_top_bit = match groups {
        [.., second, first] if second.top_bit == first.top_bit => 0,
        [.., first] => first.top_bit,
        [] => return,
    };
    for first in (0..LENGTHS).step_by(LANES) {
        // A move changes no bit above the top bit of its run.
        groups = &groups[groups.partition_point(|group| 2 * usize::from(group.top_bit) <= first)..];
        if groups.is_empty() {
            return;
        }
        let nim_sums = NimSums::starting_at(simd, first);
        let keeps_top_bit = (nim_sums.lanes & last_top_bit).simd_eq(0);
        let needed = keeps_top_bit
            .select(nim_sums.gain_of(needed.usual), nim_sums.gain_of(needed.with_a_digit_fewer));
        nim_sums.push_unrefuted(groups, needed, trims);
    }
}

/// A couple, or a run that is in none and has 0 for its partner.
#[derive(Clone, Copy)]
struct Group {
    shorter: u8,
    longer: u8,
    top_bit: u8,
    /// Twice what the group adds to P.
    half_pairs: u8,
}

impl Group {
    fn new(shorter: usize, longer: usize) -> Self {
        let half_pairs = ones(shorter) + ones(longer) + 2 * lookup::credit(shorter, longer);
        let top_bit = 1 << longer.ilog2();
        Self { shorter: shorter as u8, longer: longer as u8, top_bit, half_pairs: half_pairs as u8 }
    }

    /// Couples neighbours, as [`Pairs::of`](super::pairs::Pairs::of) does.
    #[inline(always)]
    fn all(runs: impl Iterator<Item = usize>) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::with_capacity(16);
        for run in runs {
            match groups.last_mut() {
                Some(last) if last.shorter == 0 && run < 2 * usize::from(last.top_bit) => {
                    *last = Self::new(last.longer.into(), run);
                }
                _ => groups.push(Self::new(0, run)),
            }
        }
        groups
    }
}

/// The nim-sums from `first` on, one in each lane.
#[derive(Clone, Copy)]
struct NimSums<S: Simd> {
    simd: S,
    first: usize,
    lanes: u8x32<S>,
}

impl<S: Simd> NimSums<S> {
    #[inline(always)]
    fn starting_at(simd: S, first: usize) -> Self {
        let places: [u8; LANES] = array::from_fn(|lane| lane as u8);
        Self { simd, first, lanes: u8x32::from_slice(simd, &places) + first as u8 }
    }

    #[inline(always)]
    fn splat(self, value: u8) -> u8x32<S> {
        u8x32::splat(self.simd, value)
    }

    /// No round gains as much as 32, and the likely reply never loses more than 1.
    #[inline(always)]
    fn gain_of(self, pairs: isize) -> u8x32<S> {
        self.splat(NO_GAIN.wrapping_add_signed(2 * pairs.clamp(-1, 32) as i8))
    }

    /// Adds the trims that leave one of these nim-sums, and gain less than is `needed`.
    #[inline(always)]
    fn push_unrefuted(self, groups: &[Group], needed: u8x32<S>, trims: &mut Vec<Cut>) {
        let (mut best, mut second_best) = (self.splat(0), self.splat(0));
        for &group in groups {
            let gain = self.best_reply(group);
            second_best = second_best.max(best.min(gain));
            best = best.max(gain);
        }

        let mut previous_run = 0;
        for &group in groups {
            let in_other_group = self.best_reply(group).simd_eq(best).select(second_best, best);
            for (run, partner) in [(group.shorter, group.longer), (group.longer, group.shorter)] {
                if run <= previous_run {
                    continue;
                }
                previous_run = run;
                let piece = self.lanes ^ run;
                let by_trim = self.change(group, piece, self.splat(partner));
                let with_other_group = (by_trim + in_other_group).saturating_sub(NO_GAIN);
                let gain = with_other_group.max(self.reply(group, partner, piece));
                self.push_trims(
                    run,
                    (piece.simd_lt(run) & gain.simd_lt(needed)).to_bitmask(),
                    trims,
                );
            }
        }
    }

    #[inline(always)]
    fn push_trims(self, run: u8, mut lanes: u64, trims: &mut Vec<Cut>) {
        while lanes != 0 {
            let nim_sum = self.first + lanes.trailing_zeros() as usize;
            trims.push(Cut::new(run.into(), usize::from(run) ^ nim_sum, 0));
            lanes &= lanes - 1;
        }
    }

    /// The gain of the better of the likely replies in `group`.
    #[inline(always)]
    fn best_reply(self, group: Group) -> u8x32<S> {
        let in_longer = self.reply(group, group.longer, self.splat(group.shorter));
        if group.shorter == 0 || group.shorter == group.longer {
            return in_longer;
        }
        in_longer.max(self.reply(group, group.shorter, self.splat(group.longer)))
    }

    /// The gain if `run` of `group` gets the likely reply, and its partner has become `partner`.
    #[inline(always)]
    fn reply(self, group: Group, run: u8, partner: u8x32<S>) -> u8x32<S> {
        let shared = &lookup::richest_shared(run.into())[self.first..][..LANES];
        let shared = u8x32::from_slice(self.simd, shared);
        let differing = self.lanes ^ run;
        let coupled_piece = differing & group.top_bit | shared;
        let other_piece = differing & !group.top_bit | shared;
        let gain = self.change(group, coupled_piece, partner) + other_piece.count_ones();
        differing.simd_lt(run).select(gain, self.splat(0))
    }

    /// The gain if the runs of `group` become `one` and `other`.
    #[inline(always)]
    fn change(self, group: Group, one: u8x32<S>, other: u8x32<S>) -> u8x32<S> {
        let free_bits = !(one | other) & (group.top_bit - 1);
        let is_parted = (one & other & group.top_bit).simd_eq(0);
        let credit = is_parted.select(self.splat(0), free_bits.count_ones().saturating_sub(1));
        one.count_ones() + other.count_ones() + credit + credit + (NO_GAIN - group.half_pairs)
    }
}

#[cfg(test)]
mod tests;
