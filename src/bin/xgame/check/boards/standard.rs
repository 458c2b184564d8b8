//! The standard list. A *shape* is a multiset of run lengths, which is all that an answer
//! depends on. A *layout* is a board with any order of runs and any number of marks between them.

use std::collections::HashSet;

use fastrand::Rng;
use xgame::study;

use super::{
    BoardList, CONTEST_BOXES, EXHAUSTIVE_BOXES, SMALL_BOXES, seeded_random, smallest_and_random,
};

/// Every shape, every board up to 14 boxes, and about 30,000 random layouts.
const BOARDS: usize = 300_323;
/// How many random layouts of each size the head has, beside the heavy boards.
const LAYOUTS_A_SIZE: usize = 13;

const PRIORITY: &str = include_str!("priority.txt");

/// Full-size shapes that are slow for one method or another, or have the most or longest runs.
const EXTREMES: [&[usize]; 16] = [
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
    &[1; 24],
    &[2; 17],
    &[1],
];

impl BoardList {
    /// The first `count` boards of the standard list, or all of it if `count` is more.
    pub fn standard(count: usize) -> Self {
        let mut random = seeded_random();
        let mut list = Distinct::default();

        list.add(priority_boards());
        list.add((1..=SMALL_BOXES).flat_map(every_board));
        list.add(extremes());
        list.add(spread(&mut random));
        let head = list.boards.len();
        if count > head {
            list.add((SMALL_BOXES + 1..=EXHAUSTIVE_BOXES).flat_map(every_board));
            list.add(study::shapes(CONTEST_BOXES).map(|board| board.to_string()));
            list.fill_with_layouts(BOARDS, &mut random);
        }

        let mut boards = list.boards;
        let rest = boards.split_off(head);
        boards.extend(smallest_and_random(rest));
        boards.truncate(count);
        Self::new(boards, head, true)
    }
}

/// Boards without repeats, in the order in which they were added.
#[derive(Default)]
struct Distinct {
    boards: Vec<String>,
    /// Each board as a number: a leading 1, and then a bit for each box.
    seen: HashSet<u64>,
}

impl Distinct {
    fn add(&mut self, boards: impl IntoIterator<Item = String>) {
        let bits =
            |board: &str| board.bytes().fold(1, |bits, it| bits << 1 | u64::from(it == b'-'));
        self.boards.extend(boards.into_iter().filter(|board| self.seen.insert(bits(board))));
    }

    fn fill_with_layouts(&mut self, count: usize, random: &mut Rng) {
        while self.boards.len() < count {
            let boxes = random.usize(EXHAUSTIVE_BOXES + 1..=CONTEST_BOXES);
            self.add([random_layout(random, boxes)]);
        }
    }
}

fn priority_boards() -> impl Iterator<Item = String> {
    xgame::read_boards(PRIORITY).map(|board| board.expect("the list is valid").to_string())
}

/// Each at both ends of the board.
fn extremes() -> impl Iterator<Item = String> {
    let boards = EXTREMES.into_iter().map(|runs| with_runs(runs, CONTEST_BOXES));
    boards.flat_map(|board| [mirrored(&board), board])
}

/// Boards of each size past the small ones. Sizes alternate, in case time runs out among them.
fn spread(random: &mut Rng) -> Vec<String> {
    let sizes = SMALL_BOXES + 1..=CONTEST_BOXES;
    let mut boards: Vec<String> = sizes.clone().flat_map(heavy_boards).collect();
    for _ in 0..LAYOUTS_A_SIZE {
        boards.extend(sizes.clone().map(|boxes| random_layout(random, boxes)));
    }
    boards.extend((3..=24).map(|runs| {
        let even: Vec<usize> =
            (0..runs).map(|run| (CONTEST_BOXES + 1 - runs + run) / runs).collect();
        with_runs(&even, CONTEST_BOXES)
    }));
    boards
}

/// The boards that cost a search most: one run, two equal runs, and runs of 1, 2, 3 and so on.
fn heavy_boards(boxes: usize) -> [String; 3] {
    [&[boxes][..], &[(boxes - 1) / 2; 2], &Vec::from_iter(1..10)].map(|runs| with_runs(runs, boxes))
}

/// Runs one mark apart, shortened or padded with marks to `boxes` boxes.
fn with_runs(runs: &[usize], boxes: usize) -> String {
    let runs: Vec<String> = runs.iter().map(|&run| "-".repeat(run)).collect();
    format!("{:X<boxes$.boxes$}", runs.join("X"))
}

fn mirrored(board: &str) -> String {
    board.chars().rev().collect()
}

fn every_board(boxes: usize) -> impl Iterator<Item = String> {
    (1..1u32 << boxes).map(move |empty| {
        (0..boxes).map(|index| if empty >> index & 1 == 1 { '-' } else { 'X' }).collect()
    })
}

fn random_layout(random: &mut Rng, boxes: usize) -> String {
    // Runs and marks have their own lengths, so that long runs meet doubled marks.
    let longest_run = random.usize(2..=boxes);
    let most_marks = random.usize(1..=4);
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use xgame::TheXGame;

    use super::{
        super::{PRIORITY_BOARDS, STANDARD},
        *,
    };

    fn shape(board: &str) -> Vec<usize> {
        let mut runs: Vec<usize> = board.split('X').map(str::len).filter(|&n| n > 0).collect();
        runs.sort_unstable();
        runs
    }

    fn count_of_size(boards: &[String], boxes: usize) -> usize {
        boards.iter().filter(|board| board.len() == boxes).count()
    }

    #[test]
    fn the_list_has_every_shape_and_every_board_up_to_14_boxes_once() {
        let boards = &STANDARD.boards;
        assert_eq!(boards.iter().collect::<HashSet<_>>().len(), BOARDS);
        assert_eq!(boards.len(), BOARDS);
        assert!(boards.iter().all(|board| board.len() <= 50 && board.contains('-')));
        assert_eq!(boards.iter().map(|it| shape(it)).collect::<HashSet<_>>().len(), 239_942);
        assert!((1..=14).all(|boxes| count_of_size(boards, boxes) == (1 << boxes) - 1));
    }

    #[test]
    fn the_head_has_every_small_board_and_a_spread_of_every_other_size() {
        let BoardList { ref boards, head, every_size, .. } = *STANDARD;
        let head = &boards[..head];
        assert!((1..=10).all(|boxes| count_of_size(head, boxes) == (1 << boxes) - 1));
        for boxes in 11..=50 {
            assert!(count_of_size(head, boxes) >= 10 && head.contains(&"-".repeat(boxes)));
        }
        assert!((1..=50).all(|boxes| count_of_size(&boards[..every_size], boxes) > 0));
        assert!(every_size <= 80);
    }

    #[test]
    fn the_first_200_have_every_answer_and_favour_brute_force_over_a_guess() {
        let first = &STANDARD.boards[..PRIORITY_BOARDS];
        assert_eq!(first, Vec::from_iter(priority_boards()));
        let answers = |boards: &[String]| -> Vec<i32> {
            boards.iter().map(|board| TheXGame::first_move(board)).collect()
        };
        let (ours, all) = (answers(first), BTreeSet::from_iter(answers(&STANDARD.boards)));
        for answer in all {
            let count = ours.iter().filter(|&&it| it == answer).count();
            assert!((2..=35).contains(&count), "{answer} is right on {count}");
        }
        assert_eq!(first.iter().filter(|board| board.matches('-').count() <= 20).count(), 76);
    }
}
