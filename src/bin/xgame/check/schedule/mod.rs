//! Which boards to run next, and how. It starts no process and reads no clock: a [`Runner`] does.
//!
//! The head of the list runs fresh, and the rest runs in shared processes. An alarm from a shared
//! process is a failure only if a fresh process confirms it. If none does, the alarm was false,
//! and later boards get more isolation.

mod minimize;
#[cfg(test)]
mod tests;

use std::{iter, ops::Range, time::Duration};

use super::{
    boards::{BoardList, PRIORITY_BOARDS},
    deadline::Deadline,
    program::Isolation,
    trial::{Alarm, Outcome},
    verdict::{Cost, Counts, Failure, Finding, Smaller, Verdict},
};

pub const DEFAULT_BUDGET: Duration = Duration::from_secs(60);
/// To find the failure among many suspects, they are split into this many parts, again and again.
const PARTS: usize = 32;

pub trait Runner {
    /// Runs boards in order until an alarm or the deadline. It may stop sooner, after one or more.
    /// The deadline may leave gaps among those that passed.
    fn run(&mut self, boards: &[&str], how: Isolation, by: Deadline) -> anyhow::Result<Outcome>;
    /// A reading of the clock that deadlines are on.
    fn now(&self) -> Duration;
    fn is_interrupted(&self) -> bool;
    /// Whether the solution can run with [`Isolation::Restored`].
    fn can_restore(&self) -> bool;
    /// Says how many boards run next, and the size of the failure in hand if there is one.
    fn announce(&mut self, boards: usize, failing_boxes: Option<usize>);
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub budget: Duration,
    /// No board gets less isolation than this.
    pub least: Isolation,
    /// The length of the list's prefix that has already passed fresh.
    pub passed_fresh: usize,
}

/// Runs `list` up to its first failure, and then looks for a smaller one.
pub fn judge(list: &BoardList, runner: &mut impl Runner, plan: Plan) -> anyhow::Result<Verdict> {
    let mut schedule = Schedule::new(list, runner, plan);
    let has_failed = schedule.find_failure()?;
    let run_before = schedule.counts().run;
    if has_failed {
        schedule.minimize()?;
    }
    let tried_after = schedule.counts().run - run_before;
    Ok(schedule.verdict(plan.least, tried_after))
}

/// A board, and its place in the list if it is from there.
type Case<'a> = (&'a str, Option<usize>);

struct Schedule<'a, R> {
    list: &'a BoardList,
    runner: &'a mut R,
    budget: Duration,
    deadline: Deadline,
    /// The least isolation that has raised no false alarm. Every board gets at least this much.
    trusted: Isolation,
    /// For each board of the list, the most isolation with which it was judged.
    judged: Vec<Option<Isolation>>,
    /// The smallest failure so far.
    failure: Option<Failure>,
    cost: Cost,
    /// The time that fresh boards have taken, and how many of them passed in it.
    fresh_time: Duration,
    fresh_boards: usize,
}

impl<'a, R: Runner> Schedule<'a, R> {
    fn new(list: &'a BoardList, runner: &'a mut R, plan: Plan) -> Self {
        let mut judged = vec![None; list.boards.len()];
        judged[..plan.passed_fresh].fill(Some(Isolation::Fresh));
        Self {
            list,
            budget: plan.budget,
            deadline: Deadline::with_grace(runner.now() + plan.budget),
            runner,
            trusted: plan.least,
            judged,
            failure: None,
            cost: Cost::default(),
            fresh_time: Duration::ZERO,
            fresh_boards: 0,
        }
    }

    fn find_failure(&mut self) -> anyhow::Result<bool> {
        let BoardList { every_size, head, .. } = *self.list;
        let priority = head.min(PRIORITY_BOARDS);
        let all = self.list.boards.len();
        self.runner.announce(all, None);
        // Each stage gets 1/`parts` of the time left, so that a slow solution still reaches the
        // later stages. The last stage takes whatever boards the others did not get to.
        for (places, least, parts) in [
            (0..every_size, Isolation::Fresh, 1),
            (every_size..priority, Isolation::Fresh, 6),
            (priority..head, Isolation::Fresh, 3),
            (0..all, Isolation::Shared, 1),
        ] {
            let now = self.runner.now();
            let start_by = now + self.deadline.start_by.saturating_sub(now) / parts;
            if self.run(&self.not_yet_judged(places, least), least, start_by)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The boards at `places` that have not yet run with `least` isolation or more.
    fn not_yet_judged(&self, places: Range<usize>, least: Isolation) -> Vec<Case<'a>> {
        let places = places.filter(|&place| self.judged[place] < Some(least));
        places.map(|place| (&*self.list.boards[place], Some(place))).collect()
    }

    /// Runs cases in order until one fails, and says whether one did. None starts after `by`.
    fn run(&mut self, mut cases: &[Case], least: Isolation, by: Duration) -> anyhow::Result<bool> {
        let deadline = Deadline { start_by: by, ..self.deadline };
        while !cases.is_empty() && self.runner.now() < by && !self.runner.is_interrupted() {
            let isolation = least.max(self.trusted);
            let started = self.runner.now();
            let boards: Vec<&str> = cases.iter().map(|case| case.0).collect();
            let Outcome { passed, mut alarms, cost } =
                self.runner.run(&boards, isolation, deadline)?;
            passed.iter().for_each(|&place| self.record(cases[place], isolation));
            if isolation == Isolation::Fresh {
                self.cost = self.cost.max(cost);
                self.fresh_time += self.runner.now() - started;
                self.fresh_boards += passed.len();
            }
            let Some(alarm) = alarms.pop() else {
                cases = &cases[passed.iter().max().map_or(0, |last| last + 1)..];
                continue;
            };
            let suspects = &cases[alarm.suspects.clone()];
            cases = &cases[alarm.suspects.end..];
            if isolation == Isolation::Fresh {
                self.blame(suspects[0], alarm);
                return Ok(true);
            }
            if self.confirm(suspects)? {
                return Ok(true);
            }
            let restores = isolation == Isolation::Shared && self.runner.can_restore();
            let cleaner = if restores { Isolation::Restored } else { Isolation::Fresh };
            self.trusted = self.trusted.max(cleaner);
        }
        Ok(false)
    }

    /// Whether one of an alarm's suspects fails fresh. The first is the likeliest.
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
        self.record(case, Isolation::Fresh);
        if self.failure.as_ref().is_none_or(|old| case.0.len() < old.board.len()) {
            self.failure = Some(Failure { board: case.0.to_owned(), fault, prints });
        }
    }

    fn record(&mut self, case: Case, isolation: Isolation) {
        if let Some(place) = case.1 {
            self.judged[place] = self.judged[place].max(Some(isolation));
        }
    }

    fn counts(&self) -> Counts {
        let judged = || self.judged.iter().flatten();
        let fresh = judged().filter(|&&isolation| isolation == Isolation::Fresh).count();
        Counts { run: judged().count(), fresh, total: self.judged.len() }
    }

    /// `least` is the isolation that was trusted at the start.
    fn verdict(mut self, least: Isolation, tried_after: usize) -> Verdict {
        let counts = self.counts();
        let finding = if let Some(failure) = self.failure.take() {
            let boards = iter::zip(&self.list.boards, &self.judged);
            let smaller = boards.filter(|(board, _)| board.len() < failure.board.len());
            let smaller = match smaller.map(|(_, isolation)| *isolation).min() {
                None | Some(Some(Isolation::Fresh)) => Smaller::PassedFresh,
                Some(Some(_)) => Smaller::Passed,
                Some(None) => Smaller::NotAllTried,
            };
            Finding::Failed { failure, smaller, tried_after }
        } else if counts.run < counts.total {
            Finding::PassedSoFar { cost: self.cost, had_false_alarm: self.trusted > least }
        } else {
            Finding::Accepted(self.cost)
        };
        Verdict { counts, ..Verdict::new(finding, counts.total) }
    }
}
