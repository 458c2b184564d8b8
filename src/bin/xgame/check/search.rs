//! The search for any failure, in an order that suits whatever the budget turns out to allow.

use std::time::{Duration, Instant};

use super::{
    batches::{Batches, End, Isolation},
    progress::Progress,
    suite::Suite,
    verdict::{Failure, Fault, Finding},
    watch::must_stop,
};

/// Boards with fewer boxes go before the heavy ones: they are cheap, and show most mistakes.
const SMALL_BOXES: usize = 11;

#[derive(Clone, Copy)]
enum Stage {
    Tiniest,
    Small,
    Telling,
    Rest,
}

/// Each ends by so many tenths of the budget, so that a slow solution meets them all.
const STAGES: [(Stage, u32); 5] = [
    (Stage::Tiniest, 1),
    (Stage::Small, 2),
    (Stage::Telling, 7),
    (Stage::Rest, 10),
    (Stage::Telling, 10),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Untried,
    Failed,
    Passed(Isolation),
}

pub struct Search<'a> {
    pub suite: &'a Suite,
    pub batches: Batches<'a>,
    pub progress: &'a Progress,
    /// Of each board of the suite.
    pub status: Vec<Status>,
    pub deadline: Instant,
    budget: Duration,
}

impl<'a> Search<'a> {
    pub fn new(
        suite: &'a Suite,
        batches: Batches<'a>,
        progress: &'a Progress,
        budget: Duration,
    ) -> Self {
        let status = vec![Status::Untried; suite.boards.len()];
        Self { suite, batches, progress, status, deadline: Instant::now() + budget, budget }
    }

    /// The finding, and how many boards of the suite were judged.
    pub fn run(mut self) -> anyhow::Result<(Finding, usize)> {
        let finding = match self.find_failure()? {
            Some(Failure { fault: Fault::Missing(message), .. }) => {
                return Ok((Finding::CompileError(message), 0));
            }
            Some(mut failure) => {
                let is_smallest = self.hunt(&mut failure)?;
                Finding::Failed { failure, is_smallest }
            }
            None if self.status.contains(&Status::Untried) => {
                let Batches { cost, stops_after_one, .. } = self.batches;
                Finding::PassedSoFar { cost, stops_after_one }
            }
            None => Finding::Accepted(self.batches.cost),
        };
        Ok((finding, self.status.iter().filter(|&&status| status != Status::Untried).count()))
    }

    fn find_failure(&mut self) -> anyhow::Result<Option<Failure>> {
        let suite = self.suite;
        let always_fresh = suite.always_fresh();
        self.progress.begin("Checking".into(), suite.boards.len());
        for (stage, tenths) in STAGES {
            let until = self.deadline - self.budget / 10 * (10 - tenths);
            let mut indices: Vec<usize> = match stage {
                Stage::Tiniest => suite.tiniest().collect(),
                Stage::Small => suite.smaller_than(SMALL_BOXES).collect(),
                Stage::Telling => suite.telling.iter().copied().chain(suite.tiniest()).collect(),
                Stage::Rest => suite.mixed_order(),
            };
            let end = if matches!(stage, Stage::Tiniest | Stage::Telling) {
                self.try_fresh(indices, until)?
            } else {
                indices.retain(|i| self.status[*i] == Status::Untried && !always_fresh.contains(i));
                self.try_bulk(&indices, None, Isolation::Shared, until)?
            };
            if let End::Failed(failure) = end {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Gives each untried board a process of its own, starting none after `until`.
    pub fn try_fresh(&mut self, indices: Vec<usize>, until: Instant) -> anyhow::Result<End> {
        for index in indices {
            if self.status[index] != Status::Untried {
                continue;
            }
            if must_stop(until) {
                return Ok(End::Stopped);
            }
            match self.try_bulk(&[index], None, Isolation::Apart, self.deadline)? {
                End::Passed => {}
                end => return Ok(end),
            }
        }
        Ok(End::Passed)
    }

    /// Tries boards of the suite, and then `last`, which need not be one.
    pub fn try_bulk(
        &mut self,
        indices: &[usize],
        last: Option<&str>,
        isolation: Isolation,
        until: Instant,
    ) -> anyhow::Result<End> {
        let boards = indices.iter().map(|&index| &*self.suite.boards[index]);
        let boards: Vec<&str> = boards.chain(last).collect();
        let (passed, end) = self.batches.run(&boards, isolation, until)?;
        for &index in indices.iter().take(passed) {
            self.status[index] = Status::Passed(isolation);
        }
        if let (End::Failed(_), Some(&index)) = (&end, indices.get(passed)) {
            self.status[index] = Status::Failed;
        }
        Ok(end)
    }
}
