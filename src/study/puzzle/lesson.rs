//! What each level teaches, and how to draw a board that cannot be solved without it.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{Board, Move, Run};

const CONTEST_BOXES: usize = 50;

/// The idea that a level adds. Together they lead to the rule of docs/why.md.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lesson {
    /// Cut the only run into equal halves, and then copy every move in the other half.
    Halve,
    /// Trim the longer of two runs to the length of the shorter. To trim is to mark at one end.
    MakeEqual,
    /// Unequal runs, such as 1, 2 and 3, can be as hopeless to move in as an equal pair.
    TrimToBalance,
    /// To split a run, by marking inside it, can be shorter than any trim.
    Split,
    /// Several runs may hold a win, and the shortest need not be in the longest of them.
    CompareRuns,
}

/// A board that needs a lesson's idea, as run lengths from left to right.
pub(super) struct Example {
    pub(super) lengths: Vec<usize>,
    /// The runs that the right opening leaves.
    pub(super) left: Vec<usize>,
}

impl Example {
    pub(super) fn leaves_same_shape_as(&self, other: &Self) -> bool {
        let [mut ours, mut theirs] = [self.left.clone(), other.left.clone()];
        ours.sort_unstable();
        theirs.sort_unstable();
        ours == theirs
    }
}

/// The limits within which a board is drawn. They are `u8`, since a random `usize` would differ
/// between 32-bit and 64-bit machines.
struct BoardSize {
    runs: RangeInclusive<u8>,
    longest_run: u8,
    /// With the runs one mark apart.
    boxes: RangeInclusive<usize>,
}

impl Lesson {
    pub(super) const ALL: [Self; 5] =
        [Self::Halve, Self::MakeEqual, Self::TrimToBalance, Self::Split, Self::CompareRuns];

    pub(super) fn of_level(level: u8) -> Option<Self> {
        Self::ALL.get(usize::from(level.checked_sub(1)?)).copied()
    }

    /// Draws one random board, and keeps it if it needs this lesson. Boards may be larger with
    /// each `step`, which goes from 0 to 9.
    pub(super) fn try_example(self, step: u8, random: &mut Rng) -> Option<Example> {
        let size = self.size(step);
        let lengths: Vec<usize> =
            (0..random.u8(size.runs)).map(|_| random.u8(1..=size.longest_run).into()).collect();
        let board = Board::from_runs(lengths.iter().copied()).expect("the runs are short");
        // Odd and even single runs have different answers, so a set takes them by turns.
        let is_out_of_turn = matches!(self, Self::Halve) && lengths[0] % 2 != usize::from(step % 2);
        if is_out_of_turn || !size.boxes.contains(&board.boxes()) {
            return None;
        }
        let left = after(&board, self.opening_taught(&board)?).runs().map(Run::length).collect();
        Some(Example { lengths, left })
    }

    fn size(self, step: u8) -> BoardSize {
        let (runs, longest_run, boxes) = match self {
            Self::Halve => (1..=1, 4 + 2 * step, 1..=30),
            Self::MakeEqual => (2..=2, 6 + step, 1..=30),
            Self::TrimToBalance => (3..=3 + step / 4, (4 + step).min(9), 1..=30),
            Self::Split => (2..=2 + step / 4, (7 + step).min(13), 1..=30),
            Self::CompareRuns => (3..=4 + step / 3, 20, 38..=CONTEST_BOXES),
        };
        BoardSize { runs, longest_run, boxes }
    }

    /// A shortest winning opening that this lesson finds, provided that the earlier ones find none.
    /// What it leaves depends only on the board's shape, so that examples which leave different
    /// shapes have different shapes themselves.
    fn opening_taught(self, board: &Board) -> Option<Move> {
        let right: Vec<Move> = board.shortest_winning_openings().collect();
        let run_length = |opening| run_holding(board, opening).length();
        let longest_with_a_win = board.winning_openings().map(run_length).max()?;

        let is_in_longest = |&opening: &Move| run_length(opening) == longest_with_a_win;
        let is_trim = |&opening: &Move| {
            let run = run_holding(board, opening);
            opening.first() == run.first() || opening.last() == run.last()
        };
        let leaves_pairs = |&opening: &Move| is_all_pairs(&after(board, opening));

        let mut openings = right.iter().copied();
        match self {
            Self::Halve | Self::MakeEqual => openings.find(leaves_pairs),
            _ if right.iter().any(leaves_pairs) => None,
            Self::TrimToBalance => openings.filter(is_trim).find(is_in_longest),
            Self::Split if right.iter().any(is_trim) => None,
            Self::Split => openings.find(is_in_longest),
            Self::CompareRuns if right.iter().any(is_in_longest) => None,
            // An opening of one box could be found by trying each box in turn.
            Self::CompareRuns => {
                openings.filter(|opening| opening.length() > 1).max_by_key(|&it| run_length(it))
            }
        }
    }

    /// The runs in their order, with spare marks strewn between and around them, so that the right
    /// opening has no usual place.
    pub(super) fn lay_out(self, lengths: &[usize], random: &mut Rng) -> Board {
        // The marks before each run, and last those after the last run.
        let mut marks = vec![1; lengths.len() + 1];
        (marks[0], marks[lengths.len()]) = (0, 0);
        let spare_marks = match self {
            Self::CompareRuns => CONTEST_BOXES - lengths.iter().chain(&marks).sum::<usize>(),
            _ => random.u8(0..=2).into(),
        };
        for _ in 0..spare_marks {
            marks[usize::from(random.u8(0..=lengths.len() as u8))] += 1;
        }
        let parts = marks.iter().zip(lengths.iter().chain(&[0]));
        let text: String =
            parts.map(|(&marks, &run)| "X".repeat(marks) + &"-".repeat(run)).collect();
        text.parse().expect("it has a run")
    }
}

fn after(board: &Board, opening: Move) -> Board {
    board.after(opening).expect("a winning opening is legal")
}

fn run_holding(board: &Board, opening: Move) -> Run {
    board.runs().find(|run| opening.last() <= run.last()).expect("a winning opening is legal")
}

/// Whether the runs can be matched in pairs of equal length.
fn is_all_pairs(board: &Board) -> bool {
    board.sorted_lengths().chunk_by(usize::eq).all(|equal| equal.len().is_multiple_of(2))
}
