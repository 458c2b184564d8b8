//! Facts about run lengths below 64, worked out when the crate is compiled.

use super::pairs::Couple;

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
    tabulate!(64, |run| run.count_ones())[run % 64].into()
}

/// About 16 log2(run + 1).
pub fn logarithm(run: usize) -> u32 {
    tabulate!(64, |run| (run as u128 + 1).pow(16).ilog2())[run % 64].into()
}

/// The credit of two runs, or 0 if they are no couple.
pub fn credit(short: usize, long: usize) -> usize {
    let table = tabulate!(64 * 64, |index| {
        let (short, long) = (index / 64, index % 64);
        if short ^ long < short & long { Couple(short, long).credit() } else { 0 }
    });
    table[short % 64 * 64 + long % 64].into()
}

/// When `run` is cut into pieces whose XOR is `differing`: the most bits that both can hold.
pub fn richest_shared(run: usize, differing: usize) -> usize {
    let table = tabulate!(64 * 64, |index| {
        let (run, differing) = (index / 64, index % 64);
        let (mut richest, mut shared) = (0usize, 0);
        while differing + 2 * shared < run {
            if shared & differing == 0 && shared.count_ones() >= richest.count_ones() {
                richest = shared;
            }
            shared += 1;
        }
        richest
    });
    table[run % 64 * 64 + differing % 64].into()
}
