//! Boards for tests and benchmarks, and the plain way to answer them.

use fastrand::Rng;
use xgame::Run;

/// The run lengths of every shape that fits in `boxes` boxes.
pub fn shapes(boxes: usize) -> Vec<Vec<usize>> {
    xgame::study::shapes(boxes).map(|board| board.runs().map(Run::length).collect()).collect()
}

/// The runs, one mark apart.
pub fn layout(runs: &[usize]) -> String {
    runs.iter().map(|&run| "-".repeat(run)).collect::<Vec<_>>().join("X")
}

pub fn runs_of(board: &str) -> Vec<usize> {
    board.split('X').map(str::len).filter(|&length| length > 0).collect()
}

/// A board with an empty box, whose boxes are each marked with the given chance.
pub fn random_board(random: &mut Rng, boxes: usize, percent_marked: u32) -> String {
    loop {
        let symbol = |_| if random.u32(..100) < percent_marked { 'X' } else { '-' };
        let board: String = (0..boxes).map(symbol).collect();
        if board.contains('-') {
            return board;
        }
    }
}

/// The first and last box of every opening that leaves nim-sum zero and an empty box, by trying
/// every move. Shortest first, then leftmost.
pub fn openings_by_trial(board: &str) -> Vec<(usize, usize)> {
    let runs = runs_of(board);
    let nim_sum = runs.iter().fold(0, |sum, run| sum ^ run);
    let empty_boxes: usize = runs.iter().sum();
    let (mut openings, mut offset) = (Vec::new(), 0);
    for run in board.split('X').map(str::len) {
        for left in 0..run {
            for length in 1..=(run - left).min(empty_boxes - 1) {
                if nim_sum ^ run ^ left ^ (run - left - length) == 0 {
                    openings.push((offset + left + 1, offset + left + length));
                }
            }
        }
        offset += run + 1;
    }
    openings.sort_by_key(|&(first, last)| (last - first, first));
    openings
}

/// The contest's answer by trying every move.
pub fn answer_by_trial(board: &str) -> i64 {
    openings_by_trial(board).first().map_or(-1, |(first, last)| (last - first + 1) as i64)
}

/// A board with exactly `marks` marks.
pub fn board_with_marks(random: &mut Rng, boxes: usize, marks: usize) -> String {
    let mut symbols: Vec<char> = (0..boxes).map(|i| if i < marks { 'X' } else { '-' }).collect();
    random.shuffle(&mut symbols);
    symbols.into_iter().collect()
}

/// Boards of 50 to 100 boxes, with their margins.
pub fn known_margins() -> impl Iterator<Item = (&'static str, i128)> {
    margins_in(include_str!("../data/margins.tsv"))
}

/// Boards of 120 to 240 boxes, with their margins.
pub fn wide_margins() -> impl Iterator<Item = (&'static str, i128)> {
    margins_in(include_str!("../data/wide-margins.tsv"))
}

/// Boards of 241 to 500 boxes with few runs, with their margins.
pub fn long_margins() -> impl Iterator<Item = (String, i128)> {
    let rows = include_str!("../data/long-margins.tsv").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| {
        let (runs, margin) = row.split_once('\t').unwrap();
        let runs: Vec<usize> = runs.split(',').map(|run| run.parse().unwrap()).collect();
        (layout(&runs), margin.parse().unwrap())
    })
}

fn margins_in(table: &'static str) -> impl Iterator<Item = (&'static str, i128)> {
    table.lines().filter(|row| !row.starts_with('#')).map(|row| {
        let fields: Vec<&str> = row.split('\t').collect();
        (fields[0], fields[2].parse().unwrap())
    })
}
