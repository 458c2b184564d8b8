//! The boards to try.

use std::{cmp::Reverse, collections::HashSet, ops::Range};

use fastrand::Rng;

pub const CONTEST_BOXES: usize = 50;
/// The standard suite has every board up to this size.
pub const LITERAL_BOXES: usize = 14;
const RANDOM_LAYOUTS: usize = 30_000;
/// As many as there are boards up to 4 boxes.
const TINIEST: usize = 26;
const HEAVIEST: usize = 50;
const SEED: u64 = 304;

const EXAMPLES: [&str; 5] =
    ["X---X-X-", "----", "--XXX", "--------X-----X----X", "X-----X-------X---------X-----------"];

pub struct Suite {
    /// By size, so that an index also ranks a board.
    pub boards: Vec<String>,
    /// The examples and the heaviest boards, in the order to try them.
    pub telling: Vec<usize>,
    pub is_standard: bool,
}

impl Suite {
    pub fn standard() -> Self {
        let mut random = Rng::with_seed(SEED);
        let mut telling = heaviest(&mut random);
        for (place, example) in (1..).step_by(2).zip(EXAMPLES) {
            telling.insert(place, example.to_owned());
        }
        let mut boards = telling.clone();
        boards.extend((1..=LITERAL_BOXES).flat_map(every_board));
        add_classes(&mut String::new(), CONTEST_BOXES, &mut boards);
        boards.extend((0..RANDOM_LAYOUTS).map(|_| {
            let boxes = random.usize(LITERAL_BOXES + 1..=CONTEST_BOXES);
            random_layout(&mut random, boxes)
        }));
        boards.sort_unstable_by(|a, b| rank(a).cmp(&rank(b)));
        boards.dedup();
        let index = |board: &String| boards.partition_point(|other| rank(other) < rank(board));
        Self { telling: telling.iter().map(index).collect(), boards, is_standard: true }
    }

    pub fn of(mut boards: Vec<String>) -> Self {
        boards.sort_by_key(String::len);
        let mut telling: Vec<usize> = (0..boards.len()).collect();
        telling.sort_by_cached_key(|&index| Reverse(boards[index].matches('-').count()));
        telling.truncate(HEAVIEST);
        Self { boards, telling, is_standard: false }
    }

    pub fn tiniest(&self) -> Range<usize> {
        0..self.boards.len().min(TINIEST)
    }

    /// The boards that never run in bulk.
    pub fn always_fresh(&self) -> HashSet<usize> {
        self.tiniest().chain(self.telling.iter().copied()).collect()
    }

    pub fn smaller_than(&self, boxes: usize) -> Range<usize> {
        0..self.boards.partition_point(|board| board.len() < boxes)
    }

    /// Every board: by turns the smallest left and one at random. Wherever the budget ends, the
    /// small boards are covered and the large ones sampled.
    pub fn mixed_order(&self) -> Vec<usize> {
        let mut shuffled: Vec<usize> = (0..self.boards.len()).collect();
        Rng::with_seed(SEED).shuffle(&mut shuffled);
        let mut is_new = vec![true; shuffled.len()];
        let by_turns = shuffled.into_iter().enumerate().flat_map(<[usize; 2]>::from);
        by_turns.filter(|&index| std::mem::take(&mut is_new[index])).collect()
    }
}

/// The order of boards: fewest boxes first.
pub fn rank(board: &str) -> (usize, &str) {
    (board.len(), board)
}

fn every_board(boxes: usize) -> impl Iterator<Item = String> {
    (1..1u32 << boxes).map(move |empty| {
        (0..boxes).map(|index| if empty >> index & 1 == 1 { '-' } else { 'X' }).collect()
    })
}

/// Adds every board that goes on from `start` with runs of falling length, one mark apart.
fn add_classes(start: &mut String, longest: usize, boards: &mut Vec<String>) {
    let used = start.len();
    for length in 1..=longest.min(CONTEST_BOXES.saturating_sub(used)) {
        start.push('-');
        boards.push(start.clone());
        start.push('X');
        add_classes(start, length, boards);
        start.truncate(used + length);
    }
    start.truncate(used);
}

fn random_layout(random: &mut Rng, boxes: usize) -> String {
    // Runs and marks have their own lengths, so that long runs meet doubled marks.
    let (longest_run, most_marks) = (random.usize(2..=boxes), random.usize(1..=4));
    let mut board = "X".repeat(random.usize(0..=most_marks));
    while board.len() < boxes {
        board += &"-".repeat(random.usize(1..=longest_run));
        board += &"X".repeat(random.usize(1..=most_marks));
    }
    board.truncate(boxes);
    if random.u8(..4) == 0 {
        let marks = random.usize(1..=most_marks);
        board.replace_range(boxes - marks.., &"X".repeat(marks));
    }
    board
}

/// Full-size boards that are slow for one method or another. The most different come first.
fn heaviest(random: &mut Rng) -> Vec<String> {
    const SHAPES: [&[usize]; 14] = [
        &[50],
        &[24, 24],
        &[1; 25],
        &[10, 8, 7, 6, 5, 4, 2, 1],
        &[49],
        &[24, 16, 8],
        &[31, 18],
        &[48, 1],
        &[32, 17],
        &[15, 14, 9, 8],
        &[31, 15, 2],
        &[16, 12, 8, 4, 2, 1, 1],
        &[26, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
        &[1, 2, 3, 4, 5, 6, 7, 15],
    ];
    let even_split = |runs: usize| -> Vec<usize> {
        (0..runs).map(|index| (CONTEST_BOXES + 1 - runs + index) / runs).collect()
    };
    let shapes = SHAPES.map(<[usize]>::to_vec).into_iter().chain((2..=24).map(even_split));
    let mut boards: Vec<String> = shapes
        .map(|runs| runs.iter().map(|&run| "-".repeat(run)).collect::<Vec<_>>().join("X"))
        .map(|board| format!("{board:X<CONTEST_BOXES$}"))
        .collect();
    while boards.len() < HEAVIEST {
        let board = random_layout(random, CONTEST_BOXES);
        if !boards.contains(&board) {
            boards.push(board);
        }
    }
    boards
}

#[cfg(test)]
mod tests {
    use super::{super::verdict, *};

    #[test]
    fn the_standard_suite_has_every_class_and_every_small_board() {
        let suite = Suite::standard();
        let class = |board: &String| {
            let mut runs: Vec<_> = verdict::parse(board).runs().map(|run| run.length()).collect();
            runs.sort_unstable();
            runs
        };
        assert_eq!(suite.boards.iter().map(class).collect::<HashSet<_>>().len(), 239_942);
        assert_eq!(suite.smaller_than(15).len(), (1 << 15) - 2 - 14);
        assert_eq!(suite.smaller_than(5), suite.tiniest());
        assert_eq!(suite.smaller_than(51).len(), suite.boards.len());
        let large = &suite.boards[suite.smaller_than(50).end..];
        assert!(large.iter().any(|board| board.starts_with("XX") && board.ends_with("XX")));
    }

    #[test]
    fn the_examples_and_fifty_full_size_boards_are_telling() {
        let suite = Suite::standard();
        let telling: HashSet<&str> = suite.telling.iter().map(|&i| &*suite.boards[i]).collect();
        assert!(EXAMPLES.iter().all(|example| telling.contains(example)));
        assert_eq!(telling.iter().filter(|board| board.len() == 50).count(), 50);
    }
}
