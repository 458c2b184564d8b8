//! Which boards to run next, and how. It starts no process and reads no clock: a [`Runner`] does.
//!
//! The head of the list runs fresh, the rest runs in shared processes as a scout, and only what
//! goes wrong in a fresh process is ever a failure.

mod minimize;
#[cfg(test)]
mod tests;

use std::{iter, ops::Range, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    boards::{BoardList, PRIORITY_BOARDS},
    verdict::{Cost, Counts, Failure, Fault, Finding},
};

/// How long past the budget a board that has begun, or a scout's alarm, may take to settle.
pub const GRACE: Duration = Duration::from_secs(10);
/// How long a time or memory failure is made smaller. Each try may cost a whole time limit.
const SLOW_MINIMIZING: Duration = Duration::from_secs(10);
/// An alarm among many suspects is narrowed to one of so many parts, again and again.
const PARTS: usize = 32;
const MOST_BOARDS_A_RUN: usize = 1 << 16;

/// How far a board is kept from what earlier boards left in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Isolation {
    Shared,
    /// One process still, with its globals put back after each board.
    Restored,
    /// As the contest's judge runs it.
    Fresh,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Deadline {
    /// No board starts after this.
    pub start_by: Duration,
    /// A board that is still running then is given up, with no blame.
    pub end_by: Duration,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// How many boards, from the first, were answered rightly within the limits.
    pub passed: usize,
    pub alarm: Option<Alarm>,
    pub cost: Cost,
}

#[derive(Serialize, Deserialize)]
pub struct Alarm {
    pub fault: Fault,
    /// Among how many boards after those that passed it lies. One, if they ran fresh.
    pub suspects: usize,
    pub prints: String,
}

pub trait Runner {
    /// Runs boards in order until an alarm or the deadline. It may stop sooner, after one or more.
    fn run(&mut self, boards: &[&str], how: Isolation, by: Deadline) -> anyhow::Result<Outcome>;
    /// The time since judging began.
    fn now(&self) -> Duration;
    fn is_interrupted(&self) -> bool;
    fn can_restore(&self) -> bool;
    /// Tells of the next boards to run, and the size of the failure that they might improve on.
    fn announce(&mut self, boards: usize, failing_boxes: Option<usize>);
}

/// Judges a solution on `list`, with no board less isolated than `least`.
pub fn judge(
    list: &BoardList,
    runner: &mut impl Runner,
    budget: Duration,
    least: Isolation,
) -> anyhow::Result<(Finding, Counts)> {
    let mut schedule = Schedule {
        list,
        runner,
        budget,
        deadline: Deadline { start_by: budget, end_by: budget + GRACE },
        scout: least,
        judged: vec![None; list.boards.len()],
        failure: None,
        cost: Cost::default(),
        fresh_time: Duration::ZERO,
        fresh_runs: 0,
    };
    let finding = if schedule.find_failure()? {
        let passed_before = schedule.counts().run - 1;
        let smaller = schedule.minimize()?;
        let failure = schedule.failure.take().expect("a failure is only ever replaced");
        Finding::Failed { failure, smaller, passed_before }
    } else if schedule.judged.contains(&None) {
        Finding::PassedSoFar { cost: schedule.cost, had_false_alarm: schedule.scout > least }
    } else {
        Finding::Accepted(schedule.cost)
    };
    Ok((finding, schedule.counts()))
}

/// A board, and its place in the list if it is from there.
type Case<'a> = (&'a str, Option<usize>);

struct Schedule<'a, R> {
    list: &'a BoardList,
    runner: &'a mut R,
    budget: Duration,
    deadline: Deadline,
    /// The least isolation that has raised no false alarm.
    scout: Isolation,
    /// For each board of the list, the most isolation with which it was judged.
    judged: Vec<Option<Isolation>>,
    failure: Option<Failure>,
    cost: Cost,
    fresh_time: Duration,
    fresh_runs: usize,
}

impl<'a, R: Runner> Schedule<'a, R> {
    fn find_failure(&mut self) -> anyhow::Result<bool> {
        let BoardList { every_size, head, .. } = *self.list;
        let (priority, all) = (head.min(PRIORITY_BOARDS), self.list.boards.len());
        self.runner.announce(all, None);
        // Each stretch gets one part in so many of the time left. So a solution that is slow on
        // heavy boards still meets the small ones fresh, and one slow to start meets the scout.
        for (places, least, parts) in [
            (0..every_size, Isolation::Fresh, 1),
            (every_size..priority, Isolation::Fresh, 6),
            (priority..head, Isolation::Fresh, 3),
            (0..all, Isolation::Shared, 1),
        ] {
            let now = self.runner.now().min(self.budget);
            let start_by = now + (self.budget - now) / parts;
            if self.run(&self.not_yet_judged(places, least), least, start_by)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Those that have not run with that much isolation.
    fn not_yet_judged(&self, places: Range<usize>, least: Isolation) -> Vec<Case<'a>> {
        let places = places.filter(|&place| self.judged[place] < Some(least));
        places.map(|place| (&*self.list.boards[place], Some(place))).collect()
    }

    /// Runs cases in order, and says whether one failed. That one is then `self.failure`.
    fn run(&mut self, mut cases: &[Case], least: Isolation, by: Duration) -> anyhow::Result<bool> {
        let deadline = Deadline { start_by: by.min(self.deadline.end_by), ..self.deadline };
        while !cases.is_empty() && self.is_before(deadline.start_by) {
            let (isolation, started) = (least.max(self.scout), self.runner.now());
            let boards: Vec<&str> = cases.iter().take(MOST_BOARDS_A_RUN).map(|it| it.0).collect();
            let Outcome { passed, alarm, cost } = self.runner.run(&boards, isolation, deadline)?;
            self.record(&cases[..passed], isolation);
            cases = &cases[passed..];
            if isolation == Isolation::Fresh {
                self.cost = self.cost.max(cost);
                self.fresh_time += self.runner.now() - started;
                self.fresh_runs += passed;
            }
            let Some(alarm) = alarm else { continue };
            if isolation == Isolation::Fresh {
                self.blame(cases[0], alarm);
                return Ok(true);
            }
            let (suspects, rest) = cases.split_at(alarm.suspects);
            if self.confirm(suspects)? {
                return Ok(true);
            }
            let restores = isolation == Isolation::Shared && self.runner.can_restore();
            let cleaner = if restores { Isolation::Restored } else { Isolation::Fresh };
            (self.scout, cases) = (self.scout.max(cleaner), rest);
        }
        Ok(false)
    }

    /// Whether one of a scout's suspects fails fresh. The first is the likeliest.
    fn confirm(&mut self, suspects: &[Case]) -> anyhow::Result<bool> {
        let (first, others) = suspects.split_at(1);
        for part in iter::once(first).chain(others.chunks(suspects.len().div_ceil(PARTS))) {
            let least = if part.len() == 1 { Isolation::Fresh } else { Isolation::Shared };
            if self.run(part, least, self.deadline.end_by)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn blame(&mut self, case: Case, Alarm { fault, prints, .. }: Alarm) {
        self.record(&[case], Isolation::Fresh);
        if fault.is_over_a_limit() {
            let soon = self.runner.now() + SLOW_MINIMIZING;
            let Deadline { start_by, end_by } = self.deadline;
            self.deadline = Deadline { start_by: start_by.min(soon), end_by: end_by.min(soon) };
        }
        self.failure = Some(Failure { board: case.0.to_owned(), fault, prints });
    }

    fn record(&mut self, cases: &[Case], isolation: Isolation) {
        for place in cases.iter().filter_map(|case| case.1) {
            self.judged[place] = self.judged[place].max(Some(isolation));
        }
    }

    fn is_before(&self, time: Duration) -> bool {
        self.runner.now() < time && !self.runner.is_interrupted()
    }

    fn counts(&self) -> Counts {
        let judged = || self.judged.iter().flatten();
        let fresh = judged().filter(|&&isolation| isolation == Isolation::Fresh).count();
        Counts { run: judged().count(), fresh, total: self.judged.len() }
    }
}
