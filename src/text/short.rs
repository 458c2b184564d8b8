//! The fast path: a line that is nothing but a board of under 64 boxes.

use super::block::{BLOCK, Block};
use crate::{Move, nim::Cuts};

/// Few contest boards have more runs.
const USUAL_RUNS: usize = 12;

const NO_CUT: u16 = u16::MAX / 2;

/// By nim-sum and run length: the run's shortest cut as `length << 8 | offset in the run`, so
/// that of two cuts the lower number is the shorter, then the leftmost.
static SHORTEST_CUT: [[u16; BLOCK]; BLOCK] = {
    let mut table = [[NO_CUT; BLOCK]; BLOCK];
    let mut index = 0;
    while index < BLOCK * BLOCK {
        let (nim_sum, length) = (index / BLOCK, index % BLOCK);
        if let Some(cuts) = Cuts::new(length, nim_sum) {
            let cut = cuts.shortest(0);
            table[nim_sum][length] = (cut.length() << 8 | (cut.first() - 1)) as u16;
        }
        index += 1;
    }
    table
};

/// If `bytes` starts with such a line, ended by LF or CRLF: the bytes it takes up, and its
/// leftmost shortest winning opening.
#[inline(always)]
pub(super) fn solve_line(bytes: &[u8]) -> Option<(usize, Option<Move>)> {
    let Block { boxes, empty } = Block::read(bytes);
    let used = match bytes[boxes..] {
        [b'\n', ..] => boxes + 1,
        [b'\r', b'\n', ..] => boxes + 2,
        _ => return None,
    };
    (boxes < BLOCK && empty != 0).then(|| (used, solve(empty)))
}

#[inline(always)]
fn solve(empty: u64) -> Option<Move> {
    // One run of 1 or 2 boxes is the only board whose shortest cut leaves no box.
    if empty >> empty.trailing_zeros() <= 0b11 {
        return None;
    }
    let best = best_cut::<USUAL_RUNS>(empty).unwrap_or_else(|| best_cut_of_many(empty));
    (best < NO_CUT).then(|| Move::at(usize::from(best & 0xFF), usize::from(best >> 8)))
}

#[cold]
fn best_cut_of_many(empty: u64) -> u16 {
    best_cut::<{ BLOCK / 2 }>(empty).expect("runs are a mark apart")
}

/// The lowest cut, or `None` if there are more than `RUNS` runs. It always takes `RUNS` steps,
/// the spare ones on runs of length 0: that is cheaper than mispredicting where a loop ends.
#[inline(always)]
fn best_cut<const RUNS: usize>(empty: u64) -> Option<u16> {
    let (mut starts, mut ends) = (empty & !(empty << 1), !empty & empty << 1);
    let (mut offsets, mut lengths, mut nim_sum) = ([0; RUNS], [0; RUNS], 0);
    for run in 0..RUNS {
        offsets[run] = starts.trailing_zeros() as u16;
        lengths[run] = (ends.trailing_zeros() - starts.trailing_zeros()) as u8;
        nim_sum ^= lengths[run];
        starts &= starts.wrapping_sub(1);
        ends &= ends.wrapping_sub(1);
    }
    let cuts = &SHORTEST_CUT[usize::from(nim_sum) % BLOCK];
    let cut = |run: usize| cuts[usize::from(lengths[run]) % BLOCK] + offsets[run];
    (0..RUNS).map(cut).min().filter(|_| starts == 0)
}
