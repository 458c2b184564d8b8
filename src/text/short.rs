//! The fast path: lines that are nothing but a board of under 64 boxes.
//!
//! Up to 64 such boards are answered together, each in one byte of a vector. All go through the
//! same steps from left to right, so no branch depends on where a board's marks are.

use std::{array, iter::successors};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::block::{BLOCK, Block};
use crate::{Move, Run, nim::shortest_zeroing_move};

const LANES: usize = 64;
/// Fewer boards are answered sooner one by one.
const FEWEST_TOGETHER: usize = 10;
const NO_CUT: u8 = u8::MAX;

/// Gives `answer` the leftmost shortest winning opening of each line at the start of `bytes`, up to
/// the first line that is not just a short board. Returns how many bytes and lines it has read.
pub(super) fn solve_lines(
    level: Level,
    bytes: &[u8],
    mut answer: impl FnMut(Option<Move>),
) -> (usize, usize) {
    dispatch!(level, simd => {
        let (mut rest, mut lines) = (bytes, 0);
        loop {
            let (mut boards, mut count) = ([[0; 8]; LANES], 0);
            while count < LANES && let Some((used, empty)) = read_line(simd, rest) {
                boards[count] = empty.to_le_bytes();
                (rest, count) = (&rest[used..], count + 1);
            }
            if count < FEWEST_TOGETHER {
                for &board in &boards[..count] {
                    answer(shortest_opening(u64::from_le_bytes(board)));
                }
            } else {
                let (offsets, lengths) = shortest_openings(simd, &boards);
                for (&offset, &length) in offsets.iter().zip(&lengths).take(count) {
                    answer((length != NO_CUT).then(|| Move::at(offset.into(), length.into())));
                }
            }
            lines += count;
            if count < LANES {
                break (bytes.len() - rest.len(), lines);
            }
        }
    })
}

/// If `bytes` starts with a short board and then LF or CRLF: the size of that line in bytes, and the
/// board's empty boxes as bits.
#[inline(always)]
fn read_line(simd: impl Simd, bytes: &[u8]) -> Option<(usize, u64)> {
    let Block { boxes, empty } = Block::read(simd, bytes);
    let used = match bytes[boxes..] {
        [b'\n', ..] => boxes + 1,
        [b'\r', b'\n', ..] => boxes + 2,
        _ => return None,
    };
    (boxes < BLOCK && empty != 0).then_some((used, empty))
}

fn shortest_opening(empty: u64) -> Option<Move> {
    // Adding its lowest bit carries through the first run, and so clears it.
    let without_first = |&rest: &u64| rest & (rest + (1 << rest.trailing_zeros()));
    let runs = successors(Some(empty), |rest| Some(without_first(rest)).filter(|&rest| rest != 0))
        .map(|rest| {
            let offset = rest.trailing_zeros() as usize;
            Run { offset, length: (rest >> offset).trailing_ones() as usize }
        });
    let nim_sum = runs.clone().fold(0, |sum, run| sum ^ run.length);
    shortest_zeroing_move(runs, nim_sum).filter(|cut| cut.length() < empty.count_ones() as usize)
}

/// For each board, the offset and the length of its opening, or `NO_CUT` for the length.
#[inline(always)]
fn shortest_openings<S: Simd>(simd: S, boards: &[[u8; 8]; LANES]) -> ([u8; LANES], [u8; LANES]) {
    let zero = u8x64::splat(simd, 0);

    // Boxes are taken two at a time, since at most one run can end within two boxes. A pair in
    // which none ends counts as a run of length 0, which changes no sum and holds no move.
    let mut runs = [(zero, zero); BLOCK / 2];
    let (mut open_length, mut nim_sum, mut empty_boxes) = (zero, zero, zero);
    for (byte, runs) in runs.chunks_exact_mut(4).enumerate() {
        let bits = u8x64::from_slice(simd, &array::from_fn::<_, LANES, _>(|i| boards[i][byte]));
        for (pair, run) in runs.iter_mut().enumerate() {
            let (mut length, mut end) = (zero, zero);
            for bit in [2 * pair, 2 * pair + 1] {
                let is_mark = (bits & (1 << bit)).simd_eq(0);
                length |= is_mark.select(open_length, zero);
                open_length = is_mark.select(zero, open_length + 1);
                if bit % 2 == 0 {
                    let place = zero + (8 * byte + bit) as u8;
                    end = is_mark.select(place, place + 1);
                }
            }
            *run = (end - length, length);
            nim_sum ^= length;
            empty_boxes += length;
        }
    }

    // An opening must leave a box, so it must be shorter than `empty_boxes`.
    let (mut best_offset, mut best_length) = (zero, empty_boxes);
    for &(offset, length) in &runs {
        // As in `ZeroingMoves::new` and `ZeroingMoves::shortest`.
        let differing = length ^ nim_sum;
        let limit = (length - differing - 1) >> 1;
        let mut clash_and_below = limit & differing;
        for shift in [1, 2, 4] {
            clash_and_below |= clash_and_below >> shift;
        }
        let shared = (limit | clash_and_below) & !differing;
        let cut = length - differing - shared - shared;
        let is_better = differing.simd_lt(length) & cut.simd_lt(best_length);
        best_offset = is_better.select(offset + shared, best_offset);
        best_length = is_better.select(cut, best_length);
    }
    let best_length = best_length.simd_eq(empty_boxes).select(zero + NO_CUT, best_length);
    (best_offset.into(), best_length.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, simd_levels::levels};

    #[test]
    fn the_fast_path_finds_the_openings_that_board_does_with_every_set_of_instructions() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut draw = |round: usize| -> String {
            let marked = [0, 5, 20, 50, 90][round % 5];
            (0..=round % 63).map(|_| if random.u8(..100) < marked { 'X' } else { '-' }).collect()
        };
        let mut boards: Vec<String> = (0..30_000).map(&mut draw).collect();
        boards.retain(|board| board.contains('-'));
        boards.push("-X".repeat(31) + "-");
        for (a, b) in (1..62).flat_map(|a| (1..63 - a).map(move |b| (a, b))) {
            boards.push(Board::from_runs([a, b]).unwrap().to_string());
        }
        let text = boards.join("\n") + "\r\n";
        for level in levels() {
            let mut expected = boards.iter().map(|text| text.parse::<Board>().unwrap());
            let read = solve_lines(level, text.as_bytes(), |opening| {
                let board = expected.next().unwrap();
                assert_eq!(opening, board.shortest_winning_opening(), "{level:?} {board}");
            });
            assert_eq!(read, (text.len(), boards.len()));
        }
        for text in boards {
            let mut found = Vec::new();
            solve_lines(Level::new(), format!("{text}\n").as_bytes(), |alone| found.push(alone));
            assert_eq!(found, [text.parse::<Board>().unwrap().shortest_winning_opening()]);
        }
    }
}
