//! A trial: one solution on some boards, up to its first fault. It runs inside a worker.

mod class;
mod command;
mod watch;

use std::{
    os::unix::process::ExitStatusExt, path::Path, process::ExitStatus, sync::atomic::AtomicUsize,
};

use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};
use xgame::TheXGame;

use self::watch::Watch;
use super::{
    deadline::Deadline,
    program::{Isolation, Program},
    verdict::{Cost, SolutionFault},
};

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub program: Program,
    pub boards: Vec<String>,
    pub isolation: Isolation,
    pub deadline: Deadline,
}

#[derive(Default, Serialize, Deserialize)]
pub struct TrialResult {
    /// How many boards, from the first, were answered rightly within the limits.
    pub passed: usize,
    pub alarm: Option<Alarm>,
    pub cost: Cost,
}

/// A fault that a trial saw.
#[derive(Serialize, Deserialize)]
pub struct Alarm {
    pub fault: SolutionFault,
    /// The fault is on one of this many boards after those that passed. It is 1 if they ran fresh.
    pub suspects: usize,
    pub prints: String,
}

impl Trial {
    /// Counts right answers in `answered` as they come, for the progress bar.
    pub fn run(&self, scratch: &Path, answered: &AtomicUsize) -> anyhow::Result<TrialResult> {
        let start = || Watch::start(self, scratch, answered);
        match (self.program.is_class(), self.isolation) {
            (true, Isolation::Fresh) => class::run_fresh(start()?),
            (true, _) => class::run_shared(start()?),
            (false, Isolation::Fresh) => command::run_fresh(self, start),
            (false, _) => command::run_once(start()?, &self.boards),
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
