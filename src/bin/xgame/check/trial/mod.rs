//! Running a solution on some boards, inside a worker.

mod class;
mod command;
mod watch;

use std::{
    os::unix::process::ExitStatusExt,
    path::Path,
    process::ExitStatus,
    sync::atomic::{AtomicUsize, Ordering},
};

use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};
use xgame::TheXGame;

pub use self::watch::Limits;
use self::watch::{Timer, Watch};
use super::{
    program::Program,
    schedule::{Alarm, Deadline, Isolation, Outcome},
    verdict::{Cost, Fault},
};

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub program: Program,
    pub boards: Vec<String>,
    pub isolation: Isolation,
    pub limits: Limits,
    /// Counted from the start of the trial.
    pub deadline: Deadline,
}

/// A trial under way.
struct Running<'a> {
    trial: &'a Trial,
    scratch: &'a Path,
    timer: Timer,
    progress: &'a AtomicUsize,
}

impl Trial {
    /// Keeps `progress` at the number of boards answered.
    pub fn run(&self, scratch: &Path, progress: &AtomicUsize) -> anyhow::Result<Outcome> {
        let timer = Timer::from_now(self.deadline);
        let running = Running { trial: self, scratch, timer, progress };
        match (self.program.is_class(), self.isolation) {
            (true, Isolation::Fresh) => running.class_fresh(),
            (true, _) => running.class_shared(),
            (false, Isolation::Fresh) => running.command_fresh(),
            (false, _) => running.command_on(&self.boards),
        }
    }
}

impl<'a> Running<'a> {
    fn start(&self) -> anyhow::Result<Watch<'a>> {
        let Trial { program, limits, isolation, .. } = self.trial;
        let launch = program.launch(limits.memory, *isolation, self.scratch);
        let limits = Limits { memory: program.resident_limit(limits.memory), ..*limits };
        Watch::start(launch, limits, self.timer).map_err(|it| program.invocation.cannot_start(&it))
    }

    fn show(&self, answered: usize) {
        self.progress.fetch_max(answered, Ordering::Relaxed);
    }

    fn cost(&self, watch: &Watch) -> Cost {
        let meter = &watch.process.meter;
        let is_measured = meter.usage.peak_memory > 0 && !self.trial.program.is_java();
        Cost { time: meter.time(), memory: is_measured.then_some(meter.usage.peak_memory) }
    }
}

fn alarm(watch: &mut Watch, fault: Fault, suspects: usize) -> Alarm {
    Alarm { fault, suspects, prints: watch.process.prints().excerpt() }
}

fn is_right(answer: &str, board: &str) -> bool {
    answer.parse() == Ok(TheXGame::first_move(board))
}

fn crash(status: ExitStatus) -> Fault {
    let Some(number) = status.signal() else {
        return Fault::Crash(format!("exited with code {}", status.code().unwrap_or_default()));
    };
    let Ok(signal) = Signal::try_from(number) else {
        return Fault::Crash(format!("was ended by signal {number}"));
    };
    let meaning = match signal {
        Signal::SIGSEGV | Signal::SIGBUS => " (a bad memory access)",
        Signal::SIGABRT => " (an abort, as after a failed assertion)",
        Signal::SIGFPE => " (a division by zero, most likely)",
        Signal::SIGILL | Signal::SIGTRAP => " (undefined behaviour, such as a missing return)",
        _ => "",
    };
    Fault::Crash(format!("was ended by {signal}{meaning}"))
}
