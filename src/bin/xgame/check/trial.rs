//! One process of a solution, given some boards.

use std::{
    os::unix::process::ExitStatusExt,
    process::ExitStatus,
    time::{Duration, Instant},
};

use anyhow::bail;
use nix::sys::signal::Signal;
use xgame::TheXGame;

use super::{
    program::{Globals, Program},
    verdict::{Cost, Fault},
    watch::{Event, Limits, Watch},
};

/// For a driver to be ready. That time is not the solution's.
const START_UP: Duration = Duration::from_secs(30);
const LINES_SHOWN: usize = 20;

pub struct Trial<'a> {
    pub program: &'a Program,
    pub boards: &'a [&'a str],
    pub limits: Limits,
    pub deadline: Instant,
    pub globals: Globals,
}

pub struct Outcome {
    /// How many boards, from the first, are known to be right.
    pub passed: usize,
    /// A fault, and among how many of the next boards it lies.
    pub fault: Option<(Fault, usize)>,
    pub cost: Cost,
    pub prints: String,
}

type Judged = anyhow::Result<(usize, Option<(Fault, usize)>)>;

impl Trial<'_> {
    /// `show` is told now and then how many boards have been answered.
    pub fn run(&self, show: impl Fn(usize)) -> anyhow::Result<Outcome> {
        let Self { program, boards, .. } = *self;
        let launch = program.launch(self.limits.memory, boards.len() == 1, self.globals);
        let memory = program.resident_limit.unwrap_or(self.limits.memory);
        let mut watch =
            Watch::start(launch, boards, Limits { memory, ..self.limits }, Some(self.deadline))
                .map_err(|error| program.cannot_start(&error))?;
        let (passed, fault) = match program.is_class() {
            true => self.judge_class(&mut watch, show)?,
            false => self.judge_command(&mut watch, show)?,
        };
        let meter = &watch.process.meter;
        let is_measured = meter.peak_memory > 0 && program.resident_limit.is_none();
        let cost = Cost { time: meter.time(), memory: is_measured.then_some(meter.peak_memory) };
        Ok(Outcome { passed, fault, cost, prints: watch.process.prints().last_lines(LINES_SHOWN) })
    }

    /// A driver writes `ready`, then for each board the answer or `!kind cause`.
    fn judge_class(&self, watch: &mut Watch, show: impl Fn(usize)) -> Judged {
        if !wait_until_ready(watch)? {
            return Ok((0, None));
        }
        let (mut right, mut within_limits) = (0, 0);
        watch.process.meter.restart_clock();
        let fault = loop {
            match watch.next()? {
                Event::Line(line) if is_right(&line, self.boards[right]) => {
                    right += 1;
                    if right == self.boards.len() {
                        break None;
                    }
                    watch.process.meter.restart_clock();
                }
                Event::Line(line) => break Some(driver_fault(line)),
                Event::WithinLimits => {
                    within_limits = right;
                    show(right);
                }
                Event::OverTime => break Some(Fault::Time),
                Event::Ended(status) => break Some(crash(status)),
                Event::OverMemory | Event::Stopped => break None,
            }
        };
        if watch.is_over_memory() {
            let suspects = self.boards.len().min(right + 1) - within_limits;
            return Ok((within_limits, Some((Fault::Memory(None), suspects))));
        }
        Ok((right, fault.map(|fault| (fault, 1))))
    }

    /// A command may hold answers back, lose some or add some, so a fault is often hard to place.
    fn judge_command(&self, watch: &mut Watch, show: impl Fn(usize)) -> Judged {
        let count = self.boards.len();
        let (mut lines, mut right) = (Vec::new(), 0);
        let fault = loop {
            match watch.next()? {
                Event::Line(line) => {
                    if right == lines.len() && right < count {
                        right += usize::from(is_right(&line, self.boards[right]));
                    }
                    lines.push(line);
                    if lines.len() > count {
                        break None;
                    } else if lines.len() < count {
                        watch.process.meter.restart_clock();
                    }
                }
                Event::WithinLimits => show(right),
                Event::OverTime => break Some(Fault::Time),
                Event::Ended(status) => break (!status.success()).then(|| crash(status)),
                Event::OverMemory => break None,
                // A wrong answer that is already in must not be lost.
                Event::Stopped if right < lines.len() => {
                    let answer = Fault::WrongAnswer(Some(lines.swap_remove(right)));
                    return Ok((right, Some((answer, 1))));
                }
                Event::Stopped => return Ok((right.min(count - 1), None)),
            }
        };
        Ok(match fault {
            _ if watch.is_over_memory() => (0, Some((Fault::Memory(None), count))),
            Some(fault) if right < count => (right, Some((fault, count - right))),
            Some(fault) => (0, Some((fault, count))),
            None if lines.len() != count => {
                let answer = (!lines.is_empty()).then(|| lines.join("\n"));
                (0, Some((Fault::WrongAnswer(answer), count)))
            }
            None => {
                (right, lines.get(right).map(|line| (Fault::WrongAnswer(Some(line.clone())), 1)))
            }
        })
    }
}

/// `false` if the run was stopped first.
fn wait_until_ready(watch: &mut Watch) -> anyhow::Result<bool> {
    let limits = std::mem::replace(&mut watch.limits, Limits { time: START_UP, memory: u64::MAX });
    loop {
        match watch.next()? {
            Event::Line(_) => break,
            Event::WithinLimits => {}
            Event::Stopped => return Ok(false),
            _ => bail!(
                "the solution did not start\n{}",
                watch.process.prints().first_lines(LINES_SHOWN)
            ),
        }
    }
    watch.limits = limits;
    Ok(true)
}

fn is_right(answer: &str, board: &str) -> bool {
    answer.parse() == Ok(TheXGame::first_move(board))
}

fn driver_fault(line: String) -> Fault {
    match line.split_once(' ') {
        Some(("!threw", what)) => Fault::Crash(format!("threw {what}")),
        Some(("!memory", what)) => Fault::Memory(Some(format!("threw {what}"))),
        Some(("!missing", what)) => Fault::Missing(what.to_owned()),
        _ => Fault::WrongAnswer(Some(line)),
    }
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
