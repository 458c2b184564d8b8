//! A trial: one solution on some boards. It runs inside a worker.

mod class;
mod command;
mod watch;

use std::{
    ffi::OsString, ops::Range, os::unix::process::ExitStatusExt, path::Path, process::ExitStatus,
    sync::atomic::AtomicUsize,
};

use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};
use xgame::TheXGame;

pub use self::class::NO_BOARD;
use self::watch::Watch;
use super::{
    deadline::Deadline,
    program::{Isolation, Program},
    verdict::{Cost, SolutionFault},
};

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub program: Program,
    /// In order, each with its place among all the boards that are being tried.
    pub boards: Vec<(usize, String)>,
    pub terms: Terms,
    /// The copy of the submission that a class runs in.
    pub copy: Option<OsString>,
}

/// How some boards are to be run.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Terms {
    pub isolation: Isolation,
    pub deadline: Deadline,
    /// Whether fresh boards go on after a fault, as they do for a mark.
    pub goes_on: bool,
}

/// What became of some boards, by their places.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Those that were answered rightly within the limits.
    pub passed: Vec<usize>,
    /// One at most, unless the trial goes on after a fault.
    pub alarms: Vec<Alarm>,
    pub cost: Cost,
}

/// A fault that a trial saw.
#[derive(Serialize, Deserialize)]
pub struct Alarm {
    pub fault: SolutionFault,
    /// The fault is on one of the boards at these places. A fresh board is the only suspect.
    pub suspects: Range<usize>,
    pub prints: String,
}

impl Terms {
    pub fn up_to_a_fault(isolation: Isolation, deadline: Deadline) -> Self {
        Self { isolation, deadline, goes_on: false }
    }
}

impl Outcome {
    pub fn add(&mut self, other: Self) {
        self.passed.extend(other.passed);
        self.alarms.extend(other.alarms);
        self.cost = self.cost.max(other.cost);
    }

    /// How many fresh boards have been judged.
    pub fn judged(&self) -> usize {
        self.passed.len() + self.alarms.len()
    }
}

impl Trial {
    /// The solution works in new folders under `folder`. Boards are counted in `answered` as they
    /// are judged. The program starts as often as it takes: for fresh boards, a command starts for
    /// each, and a driver whenever the last one cannot go on.
    pub fn run(&self, folder: &Path, answered: &AtomicUsize) -> anyhow::Result<Outcome> {
        let Terms { isolation, deadline, goes_on } = self.terms;
        let is_fresh = isolation == Isolation::Fresh;
        let mut all = Outcome::default();
        loop {
            let (watch, rest) =
                (Watch::start(self, folder, answered)?, &self.boards[all.judged()..]);
            all.add(match self.program.is_class() {
                true if is_fresh => class::run_fresh(watch, rest)?,
                true => class::run_shared(watch, rest)?,
                false => command::run(watch, if is_fresh { &rest[..1] } else { rest })?,
            });
            let is_over = all.judged() == self.boards.len() || !(goes_on || all.alarms.is_empty());
            if is_over || !is_fresh || !deadline.may_start() {
                return Ok(all);
            }
        }
    }
}

fn is_right(answer: &str, board: &str) -> bool {
    answer.parse() == Ok(TheXGame::first_move(board))
}

fn crash(status: ExitStatus) -> SolutionFault {
    let Some(number) = status.signal() else {
        return SolutionFault::Crash(format!("exited with code {}", status.code().unwrap_or(0)));
    };
    let Ok(signal) = Signal::try_from(number) else {
        return SolutionFault::Crash(format!("was ended by signal {number}"));
    };
    let meaning = match signal {
        Signal::SIGSEGV | Signal::SIGBUS => " (a bad memory access)",
        Signal::SIGABRT => " (an abort, as after a failed assertion)",
        Signal::SIGFPE => " (a division by zero, most likely)",
        Signal::SIGILL | Signal::SIGTRAP => " (undefined behaviour, such as a missing return)",
        _ => "",
    };
    SolutionFault::Crash(format!("was ended by {signal}{meaning}"))
}
