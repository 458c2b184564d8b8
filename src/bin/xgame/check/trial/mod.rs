//! A trial: one solution on some boards. It runs inside a worker.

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

/// What became of boards that ran fresh.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcomes {
    /// For each board that was judged, from the first: its fault, or `None` if it passed.
    pub boards: Vec<Option<Alarm>>,
    pub cost: Cost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterFault {
    Stop,
    GoOn,
}

/// The solution works in new folders under `folder`. Boards are counted in `answered` as they are
/// judged, for the progress bar.
impl Trial {
    /// A trial that loads a class and makes an object of it, but calls nothing.
    pub fn of_loading(program: Program, deadline: Deadline) -> Self {
        Self {
            program,
            boards: vec![class::NO_BOARD.into()],
            isolation: Isolation::Fresh,
            deadline,
        }
    }

    /// Runs the boards up to the first fault.
    pub fn run(&self, folder: &Path, answered: &AtomicUsize) -> anyhow::Result<TrialResult> {
        if self.isolation == Isolation::Fresh {
            let Outcomes { mut boards, cost } =
                self.run_fresh(AfterFault::Stop, folder, answered)?;
            let alarm = boards.pop_if(|last| last.is_some()).flatten();
            return Ok(TrialResult { passed: boards.len(), alarm, cost });
        }
        let watch = Watch::start(self, folder, answered)?;
        if self.program.is_class() {
            class::run_shared(watch)
        } else {
            command::run_once(watch, &self.boards)
        }
    }

    /// Runs every board of a fresh trial, unless the deadline comes.
    pub fn run_each(&self, folder: &Path, answered: &AtomicUsize) -> anyhow::Result<Outcomes> {
        self.run_fresh(AfterFault::GoOn, folder, answered)
    }

    /// Starts the program as often as it takes: a command for each board, and a driver whenever
    /// the last one cannot go on.
    fn run_fresh(
        &self,
        after_fault: AfterFault,
        folder: &Path,
        answered: &AtomicUsize,
    ) -> anyhow::Result<Outcomes> {
        let mut all = Outcomes::default();
        while let rest @ [next, ..] = &self.boards[all.boards.len()..] {
            let watch = Watch::start(self, folder, answered)?;
            let some = if self.program.is_class() {
                class::run_fresh(watch, rest, after_fault)?
            } else {
                command::run_fresh(watch, next)?
            };
            all.boards.extend(some.boards);
            all.cost = all.cost.max(some.cost);
            let has_failed = all.boards.last().is_some_and(Option::is_some);
            if (has_failed && after_fault == AfterFault::Stop) || !self.deadline.may_start() {
                break;
            }
        }
        Ok(all)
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
