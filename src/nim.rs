//! Which openings win: those that leave nim-sum zero and an empty box (docs/why.md).

use std::iter::successors;

use crate::{Board, Move, Run};

/// The moves in one run that make the nim-sum zero.
///
/// Such a move leaves a left and a right piece, whose lengths have the XOR `differing`. Each bit of
/// `differing` is in one piece only. Any other bits, `shared`, are in both. So the pieces keep
/// `differing + 2 * shared` boxes, and the largest `shared` gives the shortest move.
///
/// For runs of 1 and 6, the pieces of the 6 must have XOR 1. With `shared` = 0 they are 0 and 1,
/// and five boxes are marked. With `shared` = 2 they are 2 and 3, and one box is.
#[derive(Clone, Copy)]
pub(crate) struct ZeroingMoves {
    /// The length of the run.
    length: usize,
    differing: usize,
    /// The largest `shared` that still marks a box.
    most_shared: usize,
}

impl ZeroingMoves {
    /// `None` when no move in a run of `length` makes `nim_sum` zero.
    pub(crate) const fn new(length: usize, nim_sum: usize) -> Option<Self> {
        let differing = length ^ nim_sum;
        if differing >= length {
            return None;
        }
        let most_shared = largest_avoiding((length - 1 - differing) / 2, differing);
        Some(Self { length, differing, most_shared })
    }

    /// The leftmost of the shortest moves, in a run with `offset` boxes before it.
    const fn shortest(self, offset: usize) -> Move {
        Move::at(offset + self.most_shared, self.length - self.differing - 2 * self.most_shared)
    }

    /// The lengths of the left and right pieces of each move: shortest move first, then leftmost.
    pub(crate) fn pieces(self) -> impl Iterator<Item = (usize, usize)> {
        let differing = self.differing;
        self.shared().flat_map(move |shared| {
            // Counts up through the subsets of the bits of `differing`.
            successors(Some(0), move |&part: &usize| {
                (part != differing).then(|| part.wrapping_sub(differing) & differing)
            })
            .map(move |part| (shared | part, shared | (differing ^ part)))
        })
    }

    /// The sets of bits that both pieces may hold, the largest first.
    #[inline(always)]
    pub(crate) fn shared(self) -> impl Iterator<Item = usize> {
        // Counts down through the numbers that have no bit of `differing`.
        successors(Some(self.most_shared), move |&shared| {
            shared.checked_sub(1).map(|less| less & !self.differing)
        })
    }
}

/// The largest number up to `limit` that has no bit of `taken`.
const fn largest_avoiding(limit: usize, taken: usize) -> usize {
    let clashes = limit & taken;
    if clashes == 0 {
        return limit;
    }
    // Dropping the highest clash frees every bit below it.
    let clash_and_below = usize::MAX >> clashes.leading_zeros();
    (limit | clash_and_below) & !taken
}

/// The leftmost shortest move in `runs` that makes `nim_sum` zero.
pub(crate) fn shortest_zeroing_move(
    runs: impl Iterator<Item = Run>,
    nim_sum: usize,
) -> Option<Move> {
    runs.filter_map(|run| Some(ZeroingMoves::new(run.length, nim_sum)?.shortest(run.offset)))
        .min_by_key(|chosen| chosen.preference())
}

impl Board {
    /// The XOR of the run lengths.
    #[must_use]
    pub fn nim_sum(&self) -> usize {
        self.runs().fold(0, |sum, run| sum ^ run.length)
    }

    /// The length of the shortest winning opening, if there is one. Linear in the runs.
    #[must_use]
    pub fn first_move(&self) -> Option<usize> {
        self.shortest_winning_opening().map(Move::length)
    }

    /// The leftmost of the shortest winning openings, if there is one. Linear in the runs.
    #[must_use]
    pub fn shortest_winning_opening(&self) -> Option<Move> {
        shortest_zeroing_move(self.runs(), self.nim_sum())
            .filter(|cut| cut.length() < self.empty_boxes())
    }

    /// Every opening with which Player 1 can force a win, lazily: run by run from the left, and
    /// within a run the shortest first, then the leftmost. Each costs constant time, after one
    /// pass over the runs.
    ///
    /// ```
    /// let board: xgame::Board = "-----".parse()?;
    /// let openings: Vec<String> = board.winning_openings().map(|m| m.to_string()).collect();
    /// assert_eq!(openings, ["3", "2-4"]);
    /// # Ok::<(), xgame::BoardError>(())
    /// ```
    pub fn winning_openings(&self) -> impl Iterator<Item = Move> + '_ {
        self.zeroing_moves_up_to(self.empty_boxes().saturating_sub(1))
    }

    /// Every winning opening of the shortest length, lazily, from left to right.
    ///
    /// ```
    /// let board: xgame::Board = "-X---".parse()?;
    /// let openings: Vec<String> = board.shortest_winning_openings().map(|m| m.to_string()).collect();
    /// assert_eq!(openings, ["3-4", "4-5"]);
    /// # Ok::<(), xgame::BoardError>(())
    /// ```
    pub fn shortest_winning_openings(&self) -> impl Iterator<Item = Move> + '_ {
        self.zeroing_moves_up_to(self.first_move().unwrap_or(0))
    }

    /// The moves of at most `longest` boxes that make the nim-sum zero, run by run.
    fn zeroing_moves_up_to(&self, longest: usize) -> impl Iterator<Item = Move> + '_ {
        let nim_sum = self.nim_sum();
        self.runs().flat_map(move |run| {
            let pieces =
                ZeroingMoves::new(run.length, nim_sum).into_iter().flat_map(ZeroingMoves::pieces);
            pieces
                .map(move |(left, right)| Move::at(run.offset + left, run.length - left - right))
                .take_while(move |zeroing| zeroing.length() <= longest)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn largest_avoiding_equals_counting_down() {
        for limit in 0..300 {
            for taken in 0..300 {
                let plain = (0..=limit).rev().find(|number| number & taken == 0);
                assert_eq!(Some(largest_avoiding(limit, taken)), plain, "{limit} {taken}");
            }
        }
    }
}
