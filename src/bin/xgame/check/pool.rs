//! Runs boards on workers, for a check or for a mark.

use std::{thread, time::Duration};

use indicatif::ProgressBar;
use xgame::TheXGame;

use super::{
    deadline::{self, Deadline},
    program::{Isolation, Program},
    progress,
    schedule::Runner,
    score::MarkRunner,
    source::Language,
    trial::{Alarm, Outcomes, Trial, TrialResult},
    verdict::{Cost, Failure, SolutionFault},
    worker::CheckWorker,
};
use crate::common::interrupt;

/// Workers that run side by side get boards for at most about this long, and then more. So after
/// one has found a failure, the others do not go on for long.
const ROUND: Duration = Duration::from_secs(4);
/// The time that a command gets to show how it lays out its answers.
const FORMAT_TEST: Duration = Duration::from_secs(2);

pub struct WorkerPool<'a> {
    workers: &'a mut [CheckWorker],
    program: Program,
    bar: &'a ProgressBar,
    /// A command may hold all its answers until it ends, so its batch must fit in one time limit.
    command_batch: BatchSize,
    /// The longest that a fresh board has taken. A command's batch pays that however small it is.
    start_up: Duration,
    /// The boards that each worker gets in a round.
    round: BatchSize,
}

impl Runner for WorkerPool<'_> {
    fn run(
        &mut self,
        boards: &[&str],
        how: Isolation,
        by: Deadline,
    ) -> anyhow::Result<TrialResult> {
        let started = self.now();
        if how == Isolation::Fresh && self.workers.len() > 1 && boards.len() > 1 {
            let size = self.workers.len() * self.round.0;
            let result = self.run_round(&boards[..size.min(boards.len())], by)?;
            self.round.adjust(result.passed == size, self.now() - started, ROUND);
            return Ok(result);
        }
        if how == Isolation::Fresh || self.program.is_class() {
            let result =
                self.workers[0].run_trial(trial(&self.program, boards, how, by), self.bar)?;
            self.start_up = self.start_up.max(result.cost.time);
            return Ok(result);
        }
        let size = self.command_batch.0;
        let batch = trial(&self.program, boards.iter().take(size), how, by);
        let result = self.workers[0].run_trial(batch, self.bar)?;
        let taken = (self.now() - started).saturating_sub(self.start_up);
        let allowed = self.program.time_limit.saturating_sub(self.start_up);
        self.command_batch.adjust(result.passed == size, taken, allowed);
        Ok(result)
    }

    fn now(&self) -> Duration {
        deadline::now()
    }

    fn is_interrupted(&self) -> bool {
        interrupt::happened()
    }

    fn can_restore(&self) -> bool {
        matches!(self.program.language, Some(Language::Cpp | Language::Python))
    }

    fn announce(&mut self, boards: usize, failing_boxes: Option<usize>) {
        progress::start_checking(self.bar, boards, failing_boxes);
    }
}

impl<'a> WorkerPool<'a> {
    pub fn new(workers: &'a mut [CheckWorker], program: Program, bar: &'a ProgressBar) -> Self {
        Self {
            workers,
            program,
            bar,
            command_batch: BatchSize(16),
            start_up: Duration::ZERO,
            round: BatchSize(2),
        }
    }

    /// Gives a command one board twice, and fails it if both answers come on one line. A fresh
    /// process gets only one board, so it could never show that fault.
    pub fn test_format(&mut self, board: &str) -> anyhow::Result<Option<Failure>> {
        let time = self.now() + FORMAT_TEST.min(self.program.time_limit);
        let by = Deadline { start_by: time, end_by: time };
        let Some(Alarm { fault: SolutionFault::WrongAnswer(Some(line)), prints, .. }) =
            self.run(&[board; 2], Isolation::Shared, by)?.alarm
        else {
            return Ok(None);
        };
        let joined = TheXGame::first_move(board).to_string().repeat(2);
        let is_joined = line.replace([' ', '\t', '\r', ','], "") == joined;
        let fault = SolutionFault::JoinedAnswers(line);
        Ok(is_joined.then(|| Failure { board: board.to_owned(), fault, prints }))
    }

    /// Runs boards fresh on all workers. The result goes up to the first board that did not pass.
    fn run_round(&mut self, boards: &[&str], by: Deadline) -> anyhow::Result<TrialResult> {
        let results = deal(self.workers, boards, |worker, hand| {
            worker.run_trial(trial(&self.program, hand, Isolation::Fresh, by), self.bar)
        })?;
        let hands = results.len();
        let cost = results.iter().map(|result| result.cost).fold(Cost::default(), Cost::max);
        let ends = (0..).zip(results).map(|(first, it)| (first + it.passed * hands, it.alarm));
        let (passed, alarm) = ends.min_by_key(|end| end.0).expect("there are workers");
        if alarm.as_ref().is_some_and(|alarm| may_clash(&self.program, &alarm.fault)) {
            let alone = self.run(&boards[passed..=passed], Isolation::Fresh, by)?;
            return Ok(TrialResult { passed: passed + alone.passed, alarm: alone.alarm, cost });
        }
        Ok(TrialResult { passed, alarm, cost })
    }
}

pub struct MarkPool<'a> {
    pub workers: &'a mut [CheckWorker],
    pub program: &'a Program,
    pub deadline: Deadline,
    pub bar: &'a ProgressBar,
}

impl MarkRunner for MarkPool<'_> {
    fn run_each(&mut self, boards: &[&str]) -> anyhow::Result<Outcomes> {
        let mut all = Outcomes::default();
        if !self.deadline.may_start() {
            return Ok(all);
        }
        progress::start_marking(self.bar, boards.len());
        let results = deal(self.workers, boards, |worker, hand| {
            worker.run_each(trial(self.program, hand, Isolation::Fresh, self.deadline), self.bar)
        })?;
        all.cost = results.iter().map(|result| result.cost).fold(all.cost, Cost::max);
        // The outcomes are gathered as the boards were dealt, up to the first that has none.
        let mut hands: Vec<_> = results.into_iter().map(|it| it.boards.into_iter()).collect();
        all.boards.extend((0..hands.len()).cycle().map_while(|hand| hands[hand].next()));
        Ok(all)
    }

    fn may_clash(&self, fault: &SolutionFault) -> bool {
        may_clash(self.program, fault)
    }
}

/// Deals the boards out to the workers like cards, and has each `run` its hand at the same time.
fn deal<T: Send>(
    workers: &mut [CheckWorker],
    boards: &[&str],
    run: impl Fn(&mut CheckWorker, Vec<&str>) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let hands = workers.len().min(boards.len());
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (first, worker) in workers[..hands].iter_mut().enumerate() {
            let hand = boards[first..].iter().copied().step_by(hands).collect();
            threads.push(scope.spawn(|| run(worker, hand)));
        }
        threads.into_iter().map(|it| it.join().expect("waiting does not panic")).collect()
    })
}

/// Processes that run side by side slow each other, and copies of a command may share files. So a
/// board that could have failed for those reasons is tried again alone.
fn may_clash(program: &Program, fault: &SolutionFault) -> bool {
    fault.is_over_a_limit() || !program.is_class()
}

fn trial(
    program: &Program,
    boards: impl IntoIterator<Item: ToString>,
    isolation: Isolation,
    deadline: Deadline,
) -> Trial {
    let boards = boards.into_iter().map(|board| board.to_string()).collect();
    Trial { program: program.clone(), boards, isolation, deadline }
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
