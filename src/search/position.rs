//! A position with nim-sum zero, unpacked so that the keys a round later are a few bit operations.

use std::{array, hint};

use super::{
    Excess,
    key::Key,
    lookup::{self, ones},
    pairs::{self, Pairs},
};
use crate::nim::Cuts;

/// A move up to where it lies: a run, and the two pieces left of it, either of which may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub run: u8,
    pub long: u8,
    pub short: u8,
}

impl Cut {
    pub fn new(run: usize, long: usize, short: usize) -> Self {
        Self { run: run as u8, long: long as u8, short: short as u8 }
    }

    fn lengths(self) -> (usize, usize, usize) {
        (self.run.into(), self.long.into(), self.short.into())
    }

    fn set_bits_after(self, before: usize) -> usize {
        let (run, long, short) = self.lengths();
        before + ones(long) + ones(short) - ones(run)
    }

    /// `shorter` counts the runs of `key` below a length.
    #[inline(always)]
    fn apply(self, key: Key, shorter: impl Fn(usize) -> usize) -> Key {
        let (run, long, short) = self.lengths();
        // From the longest down, so that no step moves the place of the next.
        key.without(run, shorter(run)).with(long, shorter(long)).with(short, shorter(short))
    }
}

/// A set of run lengths below 64, as bits. It yields the longest first.
#[derive(Clone, Copy)]
pub struct Lengths(u64);

impl Iterator for Lengths {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let longest = self.0.checked_ilog2()?;
        self.0 ^= 1 << longest;
        Some(longest as usize)
    }
}

pub struct Position {
    key: Key,
    half_boxes: Excess,
    set_bits: usize,
    pairs: Pairs,
    present: Lengths,
    repeated: Lengths,
    /// For each length, how many runs are shorter.
    shorter: [u8; 64],
    /// For each length, the bits that a couple with such a run has been given credit for.
    credited: [u8; 64],
}

impl Position {
    pub fn new(key: Key) -> Self {
        let (mut present, mut repeated, mut boxes, mut set_bits) = (0, 0, 0, 0);
        let (mut counts, mut credited) = ([0u8; 64], [0; 64]);
        for run in key.runs() {
            repeated |= present & 1 << run;
            present |= 1 << run;
            counts[run] += 1;
            boxes += run;
            set_bits += ones(run);
        }
        pairs::for_each_couple(key.long_runs(), |couple| {
            if couple.credit() > 0 {
                credited[couple.0] |= couple.free_bits() as u8;
                credited[couple.1] |= couple.free_bits() as u8;
            }
        });
        let mut seen = 0;
        let shorter = array::from_fn(|length| {
            seen += counts[length];
            seen - counts[length]
        });
        Self {
            key,
            half_boxes: boxes as Excess / 2,
            set_bits,
            pairs: pairs_of(key, set_bits),
            present: Lengths(present),
            repeated: Lengths(repeated),
            shorter,
            credited,
        }
    }

    pub fn lengths(&self) -> Lengths {
        self.present
    }

    /// What `cut` adds to the excess in this round.
    pub fn cost(&self, cut: Cut) -> Excess {
        self.half_boxes - Excess::from(cut.run - cut.long - cut.short)
    }

    /// A proved lower bound on the excess.
    pub fn least_excess(&self) -> Excess {
        let least_cost = self.half_boxes - self.lengths().next().unwrap_or(0) as Excess;
        self.pairs.least_excess().max(least_cost + 4 * self.pairs.after_round(0).least_excess())
    }

    /// The pairs that some reply to `cut` is proved to keep.
    #[inline(always)]
    pub fn pairs_after(&self, cut: Cut) -> Pairs {
        let (run, long, short) = cut.lengths();
        let added = (long | short) & !run | long & short & run;
        self.pairs.after_round(ones(added & !usize::from(self.credited[run % 64])))
    }

    #[inline(always)]
    pub fn after(&self, cut: Cut) -> Unbalanced<'_> {
        Unbalanced {
            before: self,
            cut,
            key: cut.apply(self.key, |length| self.shorter[length % 64].into()),
            set_bits: cut.set_bits_after(self.set_bits),
            nim_sum: usize::from(cut.run ^ cut.long ^ cut.short),
        }
    }
}

/// [`Pairs::of`], looking only at the runs long enough to earn a credit.
#[inline(always)]
fn pairs_of(key: Key, set_bits: usize) -> Pairs {
    let only_ones = key.0 & (key.0 + 1) == 0;
    let (mut count, mut longest) = (set_bits / 2, if only_ones { 1 } else { 2 });
    let mut single = 0;
    for run in key.long_runs() {
        // Which runs couple is hard to predict, so this is written without a branch.
        count += lookup::credit(single, run);
        single = hint::select_unpredictable(single ^ run < single, 0, run);
        longest = run;
    }
    Pairs { count, digits: longest.ilog2() as usize + 1 }
}

/// A [`Position`] one move later, when the other side is about to make the nim-sum zero again.
pub struct Unbalanced<'a> {
    before: &'a Position,
    cut: Cut,
    key: Key,
    set_bits: usize,
    nim_sum: usize,
}

impl Unbalanced<'_> {
    /// The runs in which a reply exists: those with the top bit of the nim-sum. No piece has it.
    fn answerable(&self) -> Lengths {
        const WITH_BIT: [u64; 6] = [
            0xAAAA_AAAA_AAAA_AAAA,
            0xCCCC_CCCC_CCCC_CCCC,
            0xF0F0_F0F0_F0F0_F0F0,
            0xFF00_FF00_FF00_FF00,
            0xFFFF_0000_FFFF_0000,
            0xFFFF_FFFF_0000_0000,
        ];
        let left = self.before.present.0 ^ 1 << self.cut.run | self.before.repeated.0;
        Lengths(left & WITH_BIT[self.nim_sum.ilog2() as usize])
    }

    /// For each run, one reply that leaves the most set bits.
    pub fn likely_replies(&self) -> impl Iterator<Item = Cut> {
        self.answerable().map(|run| {
            let differing = run ^ self.nim_sum;
            let shared = lookup::richest_shared(run, differing);
            Cut::new(run, shared | differing, shared)
        })
    }

    /// Every move that makes the nim-sum zero.
    pub fn replies(&self) -> impl Iterator<Item = Cut> {
        self.answerable().flat_map(|run| {
            let pieces = Cuts::new(run, self.nim_sum).into_iter().flat_map(Cuts::unordered_pieces);
            pieces.map(move |(short, long)| Cut::new(run, long, short))
        })
    }

    /// The position after `reply`.
    #[inline(always)]
    pub fn after(&self, reply: Cut) -> (Key, Pairs) {
        let (run, long, short) = self.cut.lengths();
        let key = reply.apply(self.key, |length| {
            let is_shorter = |piece: usize| usize::from((0 < piece) & (piece < length));
            usize::from(self.before.shorter[length % 64]) + is_shorter(long) + is_shorter(short)
                - is_shorter(run)
        });
        (key, pairs_of(key, reply.set_bits_after(self.set_bits)))
    }
}

#[cfg(test)]
mod tests;
