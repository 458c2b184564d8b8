//! Facts about run lengths below [`LENGTHS`], worked out when the crate is compiled.

use std::ops::{Add, Sub};

use super::{cut, height, pairs::Couple};

/// With nim-sum zero, no run holds more than half of the 500 boxes.
pub const LENGTHS: usize = 256;

/// `run` as an index into an array of [`LENGTHS`] entries, which then needs no bounds check.
#[inline(always)]
pub fn index(run: usize) -> usize {
    debug_assert!(run < LENGTHS);
    run % LENGTHS
}

/// An array of `$entry` whose entry at `$index` is `$value`.
macro_rules! tabulate {
    ([$entry:ty; $size:expr], |$index:ident| $value:expr) => {{
        static TABLE: [$entry; $size] = {
            let (mut table, mut $index) = ([0; $size], 0usize);
            while $index < $size {
                table[$index] = $value as $entry;
                $index += 1;
            }
            table
        };
        &TABLE
    }};
}

/// How many bits of `run` are set. The default x86-64 build has no instruction for it.
#[inline(always)]
pub fn ones(run: usize) -> usize {
    tabulate!([u8; LENGTHS], |run| run.count_ones())[index(run)].into()
}

/// [`height::height`], looked up.
#[inline(always)]
pub fn height(run: usize) -> usize {
    tabulate!([u8; LENGTHS], |run| height::height(run))[index(run)].into()
}

/// About 15 log2(run + 1).
#[inline(always)]
pub fn logarithm(run: usize) -> usize {
    tabulate!([u8; LENGTHS], |run| (run as u128 + 1).pow(15).ilog2())[index(run)].into()
}

/// The credit of two runs, or 0 if they are no couple.
#[inline(always)]
pub fn credit(short: usize, long: usize) -> usize {
    let table = tabulate!([u8; LENGTHS * LENGTHS], |place| {
        let (short, long) = (place / LENGTHS, place % LENGTHS);
        if short ^ long < short & long { Couple(short, long).credit() } else { 0 }
    });
    table[index(short) * LENGTHS + index(long)].into()
}

/// [`cut::richest_shared`] for each nim-sum that a cut of `run` can make zero, and 0 for the others.
#[inline(always)]
pub fn richest_shared(run: usize) -> &'static [u8; LENGTHS] {
    let table = tabulate!([u8; LENGTHS * LENGTHS], |place| {
        let (run, nim_sum) = (place / LENGTHS, place % LENGTHS);
        if run ^ nim_sum < run { cut::richest_shared(run, run ^ nim_sum) } else { 0 }
    });
    &table.as_chunks().0[index(run)]
}

/// For each bit, how many runs have it: byte 0 counts the odd runs, and so on. A position of 500
/// boxes has at most 250 set bits in all, so no byte overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BitCounts(u64);

impl BitCounts {
    /// The counts for a single run.
    #[inline(always)]
    pub fn of(run: usize) -> Self {
        let table = tabulate!([u64; LENGTHS], |run| {
            let (mut counts, mut bit) = (0, 0);
            while bit < 8 {
                counts |= (run as u64 >> bit & 1) << (8 * bit);
                bit += 1;
            }
            counts
        });
        Self(table[index(run)])
    }

    pub fn of_all(runs: impl Iterator<Item = usize>) -> Self {
        runs.map(Self::of).fold(Self::default(), Self::add)
    }

    #[inline(always)]
    pub fn get(self, bit: usize) -> u8 {
        (self.0 >> (8 * bit)) as u8
    }

    #[inline(always)]
    pub fn total(self) -> usize {
        // The multiplication adds every byte into the top one.
        (self.0.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }
}

impl Add for BitCounts {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for BitCounts {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
