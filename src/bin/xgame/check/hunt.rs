//! The hunt for a smaller failure than the one in hand.

use super::{
    batches::{End, Isolation},
    search::{Search, Status},
    suite::{LITERAL_BOXES, rank},
    verdict::{Failure, Fault},
};
use crate::common::picture;

/// A class gets clean globals on so many of the smallest boards, whatever bulk runs showed.
const BOARDS_RECHECKED: usize = 2048;

impl Search<'_> {
    /// Replaces `failure` by smaller ones, and says whether it ends as a smallest.
    pub fn hunt(&mut self, failure: &mut Failure) -> anyhow::Result<bool> {
        let is_smallest = self.descend(failure)?;
        if !is_smallest || !self.batches.judges_class() {
            return Ok(is_smallest);
        }
        // A warm table may have hidden a second, smaller fault.
        let smaller = self.suite.smaller_than(failure.board.len()).take(BOARDS_RECHECKED);
        let unproved = self.not_yet_passed(smaller, Isolation::Apart);
        self.announce(failure, unproved.len());
        match self.try_bulk(&unproved, None, Isolation::Apart, self.deadline)? {
            End::Passed => {}
            End::Failed(smaller) => *failure = smaller,
            End::Stopped => return Ok(false),
        }
        Ok(true)
    }

    fn descend(&mut self, failure: &mut Failure) -> anyhow::Result<bool> {
        let mut fresh = Vec::from_iter(self.suite.always_fresh());
        fresh.retain(|&index| self.suite.boards[index].len() < failure.board.len());
        fresh.sort_unstable();
        self.announce(failure, fresh.len());
        match self.try_fresh(fresh, self.deadline)? {
            End::Passed => {}
            End::Failed(smaller) => *failure = smaller,
            End::Stopped => return Ok(false),
        }

        let mut isolation = Isolation::Shared;
        loop {
            if self.suite.is_standard {
                self.shrink(failure, isolation)?;
            }
            // A pass in bulk says little unless this failure would have shown there. So until it
            // has, the failing board runs last, after all that could warm a table for it.
            let is_in_doubt = isolation == Isolation::Shared && !failure.shows_in_bulk;
            let enough = if is_in_doubt { Isolation::Apart } else { isolation };
            let smaller = self.suite.smaller_than(failure.board.len());
            let unproved = self.not_yet_passed(smaller, enough);
            if unproved.is_empty() {
                return Ok(true);
            }
            self.announce(failure, unproved.len());
            let last = is_in_doubt.then_some(&*failure.board);
            match self.try_bulk(&unproved, last, isolation, self.deadline)? {
                End::Passed if is_in_doubt => isolation = Isolation::Apart,
                End::Failed(other) if other.board != failure.board => *failure = other,
                End::Passed | End::Failed(_) => return Ok(true),
                End::Stopped => return Ok(false),
            }
        }
    }

    /// Those of `indices` that have not passed with at least that isolation.
    fn not_yet_passed(
        &self,
        indices: impl Iterator<Item = usize>,
        enough: Isolation,
    ) -> Vec<usize> {
        indices.filter(|&index| self.status[index] < Status::Passed(enough)).collect()
    }

    /// Takes boxes out of the failing board for as long as it still fails.
    fn shrink(&mut self, failure: &mut Failure, isolation: Isolation) -> anyhow::Result<()> {
        // Time and memory are what a warm table hides best, so these get fresh processes.
        if isolation == Isolation::Shared && matches!(failure.fault, Fault::Time | Fault::Memory(_))
        {
            let board = failure.board.clone();
            self.announce(failure, board.len());
            for start in (1..board.len()).map(|boxes| &board[..boxes]).filter(|s| s.contains('-')) {
                if self.try_outside_suite(&[start], Isolation::Apart, failure)? {
                    break;
                }
            }
        }
        loop {
            let boards = with_boxes_removed(&failure.board);
            let boards: Vec<&str> = boards.iter().map(String::as_str).collect();
            self.announce(failure, boards.len());
            if !self.try_outside_suite(&boards, isolation, failure)? {
                return Ok(());
            }
        }
    }

    /// Whether one of the boards failed, and is now `failure`.
    fn try_outside_suite(
        &mut self,
        boards: &[&str],
        isolation: Isolation,
        failure: &mut Failure,
    ) -> anyhow::Result<bool> {
        let (_, End::Failed(smaller)) = self.batches.run(boards, isolation, self.deadline)? else {
            return Ok(false);
        };
        *failure = smaller;
        Ok(true)
    }

    fn announce(&self, failure: &Failure, boards: usize) {
        let size = picture::boxes(failure.board.len());
        self.progress.begin(format!("Fails on {size}; trying fewer"), boards);
    }
}

/// The board less any one stretch or any two boxes, smallest first. Nothing if the suite has every
/// smaller board anyway.
fn with_boxes_removed(board: &str) -> Vec<String> {
    let mut boards = Vec::new();
    if board.len() <= LITERAL_BOXES + 1 {
        return boards;
    }
    for first in 0..board.len() {
        for last in first..board.len() {
            let (before, after) = (&board[..first], &board[last + 1..]);
            boards.push([before, after].concat());
            if first < last {
                boards.push([before, &board[first + 1..last], after].concat());
            }
        }
    }
    boards.retain(|board| board.contains('-'));
    boards.sort_unstable_by(|a, b| rank(a).cmp(&rank(b)));
    boards.dedup();
    boards
}
