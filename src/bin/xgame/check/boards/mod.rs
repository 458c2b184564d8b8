//! The boards to try, the most revealing first.

mod own;
mod standard;

use std::collections::HashSet;

pub use self::own::read;

pub const CONTEST_BOXES: usize = 50;
/// The head of the standard list has every board up to this size.
pub const SMALL_BOXES: usize = 10;
/// The standard list has every board up to this size.
const EXHAUSTIVE_BOXES: usize = 14;
/// The length of the standard list's prefix that catches most mistakes. `--score` runs just that.
pub const PRIORITY_BOARDS: usize = 200;

/// The standard list, made once for all tests.
#[cfg(test)]
pub static STANDARD: std::sync::LazyLock<BoardList> =
    std::sync::LazyLock::new(|| BoardList::standard(usize::MAX));

pub struct BoardList {
    pub boards: Vec<String>,
    /// The length of the prefix that runs fresh, unless the solution is too slow.
    pub head: usize,
    /// The length of the prefix that has a board of every size. It always runs fresh.
    pub every_size: usize,
    /// Only with the standard list may a failure be shrunk to a board that is not in the list.
    pub is_standard: bool,
}

impl BoardList {
    pub fn new(boards: Vec<String>, head: usize, is_standard: bool) -> Self {
        let mut sizes = HashSet::new();
        let start = boards.iter().take(head.min(PRIORITY_BOARDS));
        let new_sizes = (1..).zip(start).filter(|(_, board)| sizes.insert(board.len()));
        let every_size = new_sizes.last().map_or(0, |(count, _)| count);
        Self { head: head.min(boards.len()), every_size, boards, is_standard }
    }
}

/// Every board that is `board` without some adjacent boxes, or without any two boxes, smallest
/// first. The small ones, which the standard list has anyway, are left out.
pub fn with_boxes_removed(board: &str) -> Vec<String> {
    let mut boards = Vec::new();
    for first in 0..board.len() {
        for last in first..board.len() {
            let (before, after) = (&board[..first], &board[last + 1..]);
            boards.push([before, after].concat());
            if first < last {
                boards.push([before, &board[first + 1..last], after].concat());
            }
        }
    }
    boards.retain(|board| board.len() > EXHAUSTIVE_BOXES && board.contains('-'));
    boards.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    boards.dedup();
    boards
}

/// Alternates between the smallest board left and a random one. So wherever the budget ends, the
/// small boards are covered and the large ones sampled.
fn smallest_and_random(mut boards: Vec<String>) -> impl Iterator<Item = String> {
    boards.sort_by_key(String::len);
    let mut shuffled: Vec<usize> = (0..boards.len()).collect();
    seeded_random().shuffle(&mut shuffled);
    let by_turns = shuffled.into_iter().enumerate().flat_map(<[usize; 2]>::from);
    by_turns.map(move |place| std::mem::take(&mut boards[place])).filter(|board| !board.is_empty())
}

fn seeded_random() -> fastrand::Rng {
    fastrand::Rng::with_seed(304)
}
