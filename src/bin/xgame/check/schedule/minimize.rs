//! Looking for a smaller failure than the one in hand.

use super::{Case, Isolation, Runner, Schedule};
use crate::check::{
    boards::{self, SMALL_BOXES},
    verdict::Smaller,
};

/// A step that runs boards fresh gets one part in so many of the budget.
const FRESH_SHARE: u32 = 6;

impl<'a, R: Runner> Schedule<'a, R> {
    /// Replaces the failure by ever smaller ones, and says what is known of those smaller still.
    pub(super) fn minimize(&mut self) -> anyhow::Result<Smaller> {
        let (head, all) = (self.list.head, self.list.boards.len());
        self.cut_the_end()?;
        self.try_smaller(&self.smaller(head, Isolation::Fresh), Isolation::Fresh)?;
        self.try_smaller(&self.smaller(all, Isolation::Shared), Isolation::Shared)?;
        while self.remove_boxes()? {}
        let unproved = self.smaller(all, Isolation::Fresh);
        if self.can_afford_fresh(unproved.len()) {
            self.try_smaller(&unproved, Isolation::Fresh)?;
        }
        Ok(if self.smaller(all, Isolation::Fresh).is_empty() {
            Smaller::PassedFresh
        } else if self.smaller(all, Isolation::Shared).is_empty() {
            Smaller::Passed
        } else {
            Smaller::NotAllTried
        })
    }

    /// Bisects for a short start of the board that fails too. It takes few runs, so even a
    /// solution that times out gets this far.
    fn cut_the_end(&mut self) -> anyhow::Result<()> {
        let mut passing = SMALL_BOXES - 1;
        while self.list.is_standard && passing + 1 < self.failing().len() {
            let start = self.failing()[..passing.midpoint(self.failing().len())].to_owned();
            if !(start.contains('-') && self.try_smaller(&[(&start, None)], Isolation::Fresh)?) {
                passing = start.len();
            }
        }
        Ok(())
    }

    /// Whether the board still fails with some boxes taken out.
    fn remove_boxes(&mut self) -> anyhow::Result<bool> {
        if !self.list.is_standard {
            return Ok(false);
        }
        let boards = boards::with_boxes_removed(self.failing());
        let cases: Vec<Case> = boards.iter().map(|board| (&**board, None)).collect();
        let is_cheap = self.can_afford_fresh(cases.len());
        self.try_smaller(&cases, if is_cheap { Isolation::Fresh } else { Isolation::Shared })
    }

    fn try_smaller(&mut self, cases: &[Case], least: Isolation) -> anyhow::Result<bool> {
        self.runner.announce(cases.len(), Some(self.failing().len()));
        let has_faster_way = least == Isolation::Fresh && self.scout != Isolation::Fresh;
        let time = if has_faster_way { self.budget / FRESH_SHARE } else { self.budget };
        self.run(cases, least, self.deadline.start_by.min(self.runner.now() + time))
    }

    /// As `not_yet_judged`, but only those with fewer boxes than the failure, the smallest first.
    fn smaller(&self, end: usize, least: Isolation) -> Vec<Case<'a>> {
        let mut cases = self.not_yet_judged(0..end, least);
        cases.retain(|case| case.0.len() < self.failing().len());
        cases.sort_by_key(|case| case.0.len());
        cases
    }

    fn can_afford_fresh(&self, boards: usize) -> bool {
        let each = self.fresh_time / self.fresh_runs.max(1) as u32;
        each * boards as u32 <= self.budget / FRESH_SHARE
    }

    fn failing(&self) -> &str {
        &self.failure.as_ref().expect("only a failure is minimized").board
    }
}
