//! The fast path: a line that is nothing but a board of under 64 boxes.

use super::block::{BLOCK, Block};
use crate::{Move, nim::Cuts};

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
#[inline]
pub(super) fn solve_line(bytes: &[u8]) -> Option<(usize, Option<Move>)> {
    let Block { boxes, empty } = Block::read(bytes);
    let used = match bytes[boxes..] {
        [b'\n', ..] => boxes + 1,
        [b'\r', b'\n', ..] => boxes + 2,
        _ => return None,
    };
    (boxes < BLOCK && empty != 0).then(|| (used, solve(empty)))
}

#[inline]
fn solve(empty: u64) -> Option<Move> {
    // One run of 1 or 2 boxes is the only board whose shortest cut leaves no box.
    if empty >> empty.trailing_zeros() <= 0b11 {
        return None;
    }
    let (mut starts, mut ends) = (empty & !(empty << 1), !empty & empty << 1);
    let mut runs = [(0u8, 0u8); BLOCK / 2];
    let (mut count, mut nim_sum) = (0, 0);
    // Four runs a pass make the loop's end easier to predict. A spare one has length 0.
    for group in runs.as_chunks_mut::<4>().0 {
        for run in group {
            let offset = starts.trailing_zeros();
            let length = ends.trailing_zeros() - offset;
            *run = (offset as u8, length as u8);
            nim_sum ^= length as usize;
            starts &= starts.wrapping_sub(1);
            ends &= ends.wrapping_sub(1);
        }
        count += 4;
        if starts == 0 {
            break;
        }
    }
    let cuts = &SHORTEST_CUT[nim_sum % BLOCK];
    let best = runs[..count].iter().fold(NO_CUT, |best, &(offset, length)| {
        best.min(cuts[usize::from(length) % BLOCK] + u16::from(offset))
    });
    (best < NO_CUT).then(|| Move::at(usize::from(best & 0xFF), usize::from(best >> 8)))
}
