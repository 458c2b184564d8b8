//! Looking for a smaller failure than the one in hand.

use std::time::Duration;

use super::{Case, Isolation, Runner, Schedule};
use crate::check::{
    boards::{self, SMALL_BOXES},
    verdict::Failure,
};

/// A step that runs boards fresh gets 1/`FRESH_PARTS` of the budget.
const FRESH_PARTS: u32 = 6;
/// All the time that the search gets after a time or memory failure, where one try may cost a
/// whole time limit.
pub const SLOW_MINIMIZING: Duration = Duration::from_secs(10);

impl<'a, R: Runner> Schedule<'a, R> {
    /// Replaces the failure by ever smaller ones. The cheapest steps come first.
    pub(super) fn minimize(&mut self) -> anyhow::Result<()> {
        let head = self.list.head;
        let all = self.list.boards.len();
        self.find_failing_prefix()?;
        self.try_smaller(&self.smaller(head, Isolation::Fresh), Isolation::Fresh)?;
        self.try_smaller(&self.smaller(all, Isolation::Shared), Isolation::Shared)?;
        while self.list.is_standard && self.remove_boxes()? {}
        let unproved = self.smaller(all, Isolation::Fresh);
        if self.can_afford_fresh(unproved.len()) {
            self.try_smaller(&unproved, Isolation::Fresh)?;
        }
        Ok(())
    }

    /// Bisects for a prefix of the failing board that fails too. That takes few tries, so even a
    /// solution that times out gets this far.
    fn find_failing_prefix(&mut self) -> anyhow::Result<()> {
        let mut passing = SMALL_BOXES - 1;
        while self.list.is_standard && passing + 1 < self.in_hand().board.len() {
            let board = &self.in_hand().board;
            let prefix = board[..passing.midpoint(board.len())].to_owned();
            if !(prefix.contains('-') && self.try_smaller(&[(&prefix, None)], Isolation::Fresh)?) {
                passing = prefix.len();
            }
        }
        Ok(())
    }

    /// Whether the failing board still fails with some boxes taken out.
    fn remove_boxes(&mut self) -> anyhow::Result<bool> {
        let boards = boards::with_boxes_removed(&self.in_hand().board);
        let cases: Vec<Case> = boards.iter().map(|board| (&**board, None)).collect();
        let is_cheap = self.can_afford_fresh(cases.len());
        self.try_smaller(&cases, if is_cheap { Isolation::Fresh } else { Isolation::Shared })
    }

    /// One step of the search. Says whether one of `cases` failed.
    fn try_smaller(&mut self, cases: &[Case], least: Isolation) -> anyhow::Result<bool> {
        let now = self.runner.now();
        if self.in_hand().fault.is_over_a_limit() {
            self.deadline.start_by = self.deadline.start_by.min(now + SLOW_MINIMIZING);
            self.deadline.end_by = self.deadline.end_by.min(now + SLOW_MINIMIZING);
        }
        self.runner.announce(cases.len(), Some(self.in_hand().board.len()));
        let has_faster_way = least == Isolation::Fresh && self.trusted != Isolation::Fresh;
        let time = if has_faster_way { self.budget / FRESH_PARTS } else { self.budget };
        self.run(cases, least, self.deadline.start_by.min(now + time))
    }

    /// Of the first `count` boards, those that have fewer boxes than the failure and have not yet
    /// run with `least` isolation. The smallest come first.
    fn smaller(&self, count: usize, least: Isolation) -> Vec<Case<'a>> {
        let mut cases = self.not_yet_judged(0..count, least);
        cases.retain(|case| case.0.len() < self.in_hand().board.len());
        cases.sort_by_key(|case| case.0.len());
        cases
    }

    fn can_afford_fresh(&self, boards: usize) -> bool {
        let each = self.fresh_time / self.fresh_boards.max(1) as u32;
        each * boards as u32 <= self.budget / FRESH_PARTS
    }

    fn in_hand(&self) -> &Failure {
        self.failure.as_ref().expect("only a failure is minimized")
    }
}
