//! Facts about run lengths below [`LENGTHS`], worked out when the crate is compiled.

use super::{cut, pairs::Couple};

/// With nim-sum zero, no run holds more than half of the 240 boxes.
pub const LENGTHS: usize = 128;

/// An array of bytes whose entry at `$index` is `$value`.
macro_rules! tabulate {
    ($size:expr, |$index:ident| $value:expr) => {{
        static TABLE: [u8; $size] = {
            let (mut table, mut $index) = ([0; $size], 0usize);
            while $index < $size {
                table[$index] = $value as u8;
                $index += 1;
            }
            table
        };
        &TABLE
    }};
}

/// How many bits of `run` are set. The default x86-64 build has no instruction for it.
pub fn ones(run: usize) -> usize {
    tabulate!(LENGTHS, |run| run.count_ones())[run % LENGTHS].into()
}

/// About 16 log2(run + 1).
pub fn logarithm(run: usize) -> u32 {
    tabulate!(LENGTHS, |run| (run as u128 + 1).pow(16).ilog2())[run % LENGTHS].into()
}

/// The credit of two runs, or 0 if they are no couple.
pub fn credit(short: usize, long: usize) -> usize {
    let table = tabulate!(LENGTHS * LENGTHS, |index| {
        let (short, long) = (index / LENGTHS, index % LENGTHS);
        if short ^ long < short & long { Couple(short, long).credit() } else { 0 }
    });
    table[short % LENGTHS * LENGTHS + long % LENGTHS].into()
}

/// [`cut::richest_shared`], looked up.
pub fn richest_shared(run: usize, differing: usize) -> usize {
    let table = tabulate!(LENGTHS * LENGTHS, |index| {
        let (run, differing) = (index / LENGTHS, index % LENGTHS);
        if differing < run { cut::richest_shared(run, differing) } else { 0 }
    });
    table[run % LENGTHS * LENGTHS + differing % LENGTHS].into()
}
