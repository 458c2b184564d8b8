//! Runs boards on workers, for a check or for a mark.
//!
//! The boards are dealt into *hands*, and each hand is one trial on one worker. The result is what a
//! single worker would have found, going through the boards in order.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use indicatif::ProgressBar;
use xgame::TheXGame;

use super::{
    deadline::{self, Deadline},
    language::Language,
    program::{Isolation, Program},
    progress,
    schedule::Runner,
    score::MarkRunner,
    trial::{Alarm, NO_BOARD, Outcome, Terms, Trial},
    verdict::{Failure, SolutionFault},
    worker::{self, CheckWorker},
};
use crate::common::interrupt;

/// What a board finds in a shared process depends on the boards before it. So those hands are the
/// same on every machine: this many, which most numbers of cores divide, unless they would be tiny.
const SHARED_HANDS: usize = 24;
/// Each Java machine compiles the solution anew as it runs, which takes a third of a second.
const SHARED_HANDS_IN_JAVA: usize = 4;
const LEAST_SHARED_HAND: usize = 4096;
const MOST_COMMAND_BATCH: usize = 1 << 14;
/// The time that a command gets to show how it lays out its answers.
const FORMAT_TEST: Duration = Duration::from_secs(2);

/// The places of some boards, rising.
type Hand = Vec<usize>;

pub struct Pool<'a> {
    workers: &'a mut [CheckWorker],
    program: &'a Program,
    bar: &'a ProgressBar,
    /// A command may hold all its answers until it ends, so its batch must fit in one time limit.
    command_batch: usize,
    /// The longest that a fresh board has taken. A command's batch pays that however small it is.
    start_up: Duration,
}

impl Runner for Pool<'_> {
    fn run(&mut self, boards: &[&str], how: Isolation, by: Deadline) -> anyhow::Result<Outcome> {
        if how != Isolation::Fresh && !self.program.is_class() {
            return self.run_command_batch(boards, by);
        }
        let (hands, terms) = (self.deal(boards.len(), how), Terms::up_to_a_fault(how, by));
        let mut outcome = self.run_hands(boards, &hands, terms)?;
        self.start_up = self.start_up.max(outcome.cost.time);
        let had_company = self.workers.len().min(hands.len()) > 1;
        if let Some(alarm) = outcome.alarms.pop_if(|it| had_company && self.may_clash(&it.fault)) {
            // In a shared process, the boards before it may be part of the cause.
            let place = alarm.suspects.start;
            let own_hand =
                hands.into_iter().find(|it| how != Isolation::Fresh && it.contains(&place));
            let alone = own_hand.unwrap_or(vec![place]);
            outcome.passed.retain(|&passed| passed < alone[0]);
            outcome.add(self.run_hands(boards, &[alone], terms)?);
        }
        Ok(outcome)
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

impl MarkRunner for Pool<'_> {
    fn run_each(&mut self, boards: &[&str], deadline: Deadline) -> anyhow::Result<Outcome> {
        if !deadline.may_start() {
            return Ok(Outcome::default());
        }
        progress::start_marking(self.bar, boards.len());
        let terms = Terms { isolation: Isolation::Fresh, deadline, goes_on: true };
        self.run_hands(boards, &self.deal(boards.len(), terms.isolation), terms)
    }

    /// Processes that run side by side slow each other, and copies of a command may share files.
    fn may_clash(&self, fault: &SolutionFault) -> bool {
        fault.is_over_a_limit() || !self.program.is_class()
    }
}

impl<'a> Pool<'a> {
    pub fn new(workers: &'a mut [CheckWorker], program: &'a Program, bar: &'a ProgressBar) -> Self {
        Self { workers, program, bar, command_batch: 16, start_up: Duration::ZERO }
    }

    /// Has a class loaded and an object of it made, but nothing called.
    pub fn test_loading(&mut self, by: Deadline) -> anyhow::Result<Option<Alarm>> {
        Ok(self.run(&[NO_BOARD], Isolation::Fresh, by)?.alarms.pop())
    }

    /// Gives a command one board twice, and fails it if both answers come on one line. A fresh
    /// process gets only one board, so it could never show that fault.
    pub fn test_format(&mut self, board: &str) -> anyhow::Result<Option<Failure>> {
        let time = self.now() + FORMAT_TEST.min(self.program.time_limit);
        let by = Deadline { start_by: time, end_by: time };
        let Some(Alarm { fault: SolutionFault::WrongAnswer(Some(line)), prints, .. }) =
            self.run_command_batch(&[board; 2], by)?.alarms.pop()
        else {
            return Ok(None);
        };
        let joined = TheXGame::first_move(board).to_string().repeat(2);
        let is_joined = line.replace([' ', '\t', '\r', ','], "") == joined;
        let fault = SolutionFault::JoinedAnswers(line);
        Ok(is_joined.then(|| Failure { board: board.to_owned(), fault, prints }))
    }

    /// Fresh boards are dealt like cards, so that the workers go through the list abreast.
    fn deal(&self, count: usize, how: Isolation) -> Vec<Hand> {
        if how == Isolation::Fresh {
            let hands = self.workers.len().min(count);
            return (0..hands).map(|first| (first..count).step_by(hands).collect()).collect();
        }
        let hands = if self.program.is_java() { SHARED_HANDS_IN_JAVA } else { SHARED_HANDS };
        let size = count.div_ceil(hands).max(LEAST_SHARED_HAND);
        (0..count).step_by(size).map(|first| (first..count).take(size).collect()).collect()
    }

    /// Once an alarm has ended a hand, the others go on only with the boards that come before it.
    fn run_hands(
        &mut self,
        boards: &[&str],
        hands: &[Hand],
        terms: Terms,
    ) -> anyhow::Result<Outcome> {
        let last_needed = AtomicUsize::new(usize::MAX);
        let program = self.program;
        let outcomes = worker::share_out(self.workers, hands.iter().collect(), |worker, hand| {
            let is_needed =
                |answered| hand.get(answered).is_none_or(|&it| it < last_needed.load(Relaxed));
            if !is_needed(0) || (hand[0] > hands[0][0] && !terms.deadline.may_start()) {
                return Ok(Outcome::default());
            }
            let boards = hand.iter().map(|&place| (place, boards[place].into())).collect();
            let copy = program.copies.get(worker.number).cloned();
            let trial = Trial { program: program.clone(), boards, terms, copy };
            let outcome = worker.run_trial(trial, self.bar, is_needed)?;
            if let Some(alarm) = outcome.alarms.first().filter(|_| !terms.goes_on) {
                last_needed.fetch_min(alarm.suspects.start, Relaxed);
            }
            anyhow::Ok(outcome)
        });
        let (mut all, last_needed) = (Outcome::default(), last_needed.into_inner());
        for outcome in outcomes {
            all.add(outcome?);
        }
        all.passed.retain(|&place| place < last_needed);
        all.alarms.retain(|alarm| alarm.suspects.start <= last_needed);
        all.alarms.sort_by_key(|alarm| alarm.suspects.start);
        Ok(all)
    }

    /// The batch grows or shrinks until it takes a quarter to half of the time allowed.
    fn run_command_batch(&mut self, boards: &[&str], by: Deadline) -> anyhow::Result<Outcome> {
        let (started, size) = (self.now(), self.command_batch);
        let batch = (0..boards.len().min(size)).collect();
        let outcome =
            self.run_hands(boards, &[batch], Terms::up_to_a_fault(Isolation::Shared, by))?;
        let taken = (self.now() - started).saturating_sub(self.start_up);
        let allowed = self.program.time_limit.saturating_sub(self.start_up);
        if outcome.passed.len() == size && taken < allowed / 4 {
            self.command_batch = MOST_COMMAND_BATCH.min(size * 2);
        } else if outcome.passed.len() == size && taken > allowed / 2 {
            self.command_batch = (size / 2).max(2);
        }
        Ok(outcome)
    }
}
