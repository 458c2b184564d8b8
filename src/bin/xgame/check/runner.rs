//! Runs the schedule's boards on workers.

use std::{
    thread,
    time::{Duration, Instant},
};

use xgame::TheXGame;

use super::{
    program::Program,
    progress::Progress,
    schedule::{Alarm, Deadline, Isolation, Outcome, Runner},
    source::Language,
    trial::{Limits, Trial},
    verdict::{Cost, Failure, Fault},
    worker::Worker,
};
use crate::common::interrupt;

/// Several workers wait for each other after about this long.
const ROUND: Duration = Duration::from_secs(4);
/// For a command to show how it lays out its answers.
const FORMAT_TEST: Duration = Duration::from_secs(2);

pub struct Pool<'a> {
    workers: &'a mut [Worker],
    program: Program,
    limits: Limits,
    progress: &'a Progress,
    started: Instant,
    /// A command's answers may all come at its end, so its batch must fit in one time limit.
    command_batch: BatchSize,
    /// The longest that a fresh board has taken. A command's batch pays that however small it is.
    start_up: Duration,
    /// For each worker.
    round: BatchSize,
}

impl Runner for Pool<'_> {
    fn run(&mut self, boards: &[&str], how: Isolation, by: Deadline) -> anyhow::Result<Outcome> {
        let started = Instant::now();
        if how == Isolation::Fresh && self.workers.len() > 1 && boards.len() > 1 {
            let size = self.workers.len() * self.round.0;
            let outcome = self.run_in_parallel(&boards[..size.min(boards.len())], by)?;
            self.round.adjust(outcome.passed == size, started.elapsed(), ROUND);
            return Ok(outcome);
        }
        if how == Isolation::Fresh || self.program.is_class() {
            let outcome = self.run_alone(boards, how, by)?;
            self.start_up = self.start_up.max(outcome.cost.time);
            return Ok(outcome);
        }
        let size = self.command_batch.0;
        let outcome = self.run_alone(&boards[..size.min(boards.len())], how, by)?;
        let [taken, allowed] =
            [started.elapsed(), self.limits.time].map(|time| time.saturating_sub(self.start_up));
        self.command_batch.adjust(outcome.passed == size, taken, allowed);
        Ok(outcome)
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_interrupted(&self) -> bool {
        interrupt::happened()
    }

    fn can_restore(&self) -> bool {
        matches!(self.program.language, Some(Language::Cpp | Language::Python))
    }

    fn announce(&mut self, boards: usize, failing_boxes: Option<usize>) {
        self.progress.begin(boards, failing_boxes);
    }
}

impl<'a> Pool<'a> {
    pub fn new(
        workers: &'a mut [Worker],
        program: Program,
        limits: Limits,
        progress: &'a Progress,
    ) -> Self {
        Self {
            workers,
            program,
            limits,
            progress,
            started: Instant::now(),
            command_batch: BatchSize(16),
            start_up: Duration::ZERO,
            round: BatchSize(2),
        }
    }

    /// Gives a command one board twice, and fails it if both answers come on one line. No fresh
    /// process could show that.
    pub fn test_format(&mut self, board: &str) -> anyhow::Result<Option<Failure>> {
        let time = self.now() + FORMAT_TEST.min(self.limits.time);
        let by = Deadline { start_by: time, end_by: time };
        let outcome = self.run_alone(&[board; 2], Isolation::Shared, by)?;
        self.started = Instant::now();
        let Some(Alarm { fault: Fault::WrongAnswer(Some(line)), prints, .. }) = outcome.alarm
        else {
            return Ok(None);
        };
        let joined = TheXGame::first_move(board).to_string().repeat(2);
        let is_joined = line.replace([' ', '\t', '\r', ','], "") == joined;
        let fault = Fault::JoinedAnswers(line);
        Ok(is_joined.then(|| Failure { board: board.to_owned(), fault, prints }))
    }

    fn run_alone(
        &mut self,
        boards: &[&str],
        how: Isolation,
        by: Deadline,
    ) -> anyhow::Result<Outcome> {
        let trial = self.trial(boards.iter(), how, by);
        run_trial(&mut self.workers[0], trial, self.progress)
    }

    /// Deals the boards out in turn, and counts those up to the first that did not pass.
    fn run_in_parallel(&mut self, boards: &[&str], by: Deadline) -> anyhow::Result<Outcome> {
        let (hands, progress) = (self.workers.len().min(boards.len()), self.progress);
        let dealt = |first| self.trial(boards[first..].iter().step_by(hands), Isolation::Fresh, by);
        let trials: Vec<Trial> = (0..hands).map(dealt).collect();
        let outcomes: anyhow::Result<Vec<Outcome>> = thread::scope(|scope| {
            let start = |(worker, trial)| scope.spawn(move || run_trial(worker, trial, progress));
            let threads: Vec<_> = self.workers.iter_mut().zip(trials).map(start).collect();
            threads.into_iter().map(|it| it.join().expect("waiting does not panic")).collect()
        });
        let outcomes = outcomes?;
        let cost = outcomes.iter().map(|outcome| outcome.cost).fold(Cost::default(), Cost::max);
        let ends = (0..).zip(outcomes).map(|(first, it)| (first + it.passed * hands, it.alarm));
        let (passed, alarm) = ends.min_by_key(|end| end.0).expect("there are workers");
        // Neighbours slow each other, and commands may share files, so these are tried alone.
        if alarm.as_ref().is_some_and(|it| it.fault.is_over_a_limit() || !self.program.is_class()) {
            let alone = self.run_alone(&boards[passed..=passed], Isolation::Fresh, by)?;
            return Ok(Outcome { passed: passed + alone.passed, alarm: alone.alarm, cost });
        }
        Ok(Outcome { passed, alarm, cost })
    }

    fn trial<'b>(
        &self,
        boards: impl Iterator<Item = &'b &'b str>,
        isolation: Isolation,
        by: Deadline,
    ) -> Trial {
        let [start_by, end_by] = [by.start_by, by.end_by].map(|it| it.saturating_sub(self.now()));
        Trial {
            program: self.program.clone(),
            boards: boards.map(|&board| board.to_owned()).collect(),
            isolation,
            limits: self.limits,
            deadline: Deadline { start_by, end_by },
        }
    }
}

fn run_trial(worker: &mut Worker, trial: Trial, progress: &Progress) -> anyhow::Result<Outcome> {
    let mut shown = 0;
    let mut show = |answered: usize| {
        progress.advance(answered.saturating_sub(shown));
        shown = shown.max(answered);
    };
    worker.run_trial(trial, &mut show).inspect(|outcome| show(outcome.passed))
}

/// A number of boards that grows or shrinks until they take a quarter to half of the time allowed.
struct BatchSize(usize);

impl BatchSize {
    const MOST: usize = 1 << 14;

    fn adjust(&mut self, all_passed: bool, taken: Duration, allowed: Duration) {
        if all_passed && taken < allowed / 4 {
            self.0 = Self::MOST.min(self.0 * 2);
        } else if all_passed && taken > allowed / 2 {
            self.0 = (self.0 / 2).max(2);
        }
    }
}
