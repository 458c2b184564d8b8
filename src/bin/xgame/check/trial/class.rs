//! A class, inside the driver for its language.
//!
//! A driver reads boards from file 3, one a line, and finds its isolation and stack size in
//! `XGAME_ISOLATION` and `XGAME_STACK`. It writes these lines to file 4:
//!
//! | Line | When |
//! | --- | --- |
//! | `ready`, or `ready to fork` | First, before any code of the solution's runs |
//! | the answer | For each board |
//! | `!threw WHAT`, `!memory WHAT`, `!missing` | In place of an answer |
//! | `!ended STATUS MICROSECONDS BYTES [ANSWER]` | If it forks: when a board's process has ended |

use std::{io, mem, os::unix::process::ExitStatusExt, process::ExitStatus, slice, time::Duration};

use anyhow::bail;

use super::{
    Limits, Running, alarm, crash, is_right,
    watch::{Event, Watch},
};
use crate::check::{process::Usage, schedule::Outcome, verdict::Fault};

/// For a driver to be ready. That time is not the solution's.
const START_UP: Limits = Limits { time: Duration::from_secs(30), memory: u64::MAX };

enum Reply {
    Right,
    Wrong(Fault),
    Stopped,
}

struct Driver<'a> {
    watch: Watch<'a>,
    forks: bool,
    /// Whether memory has been measured since this was last cleared.
    was_measured: bool,
}

impl Running<'_> {
    /// Sends each board once the last is done, so that its prints and its memory are its own.
    pub(super) fn class_fresh(&self) -> anyhow::Result<Outcome> {
        let mut outcome = Outcome::default();
        let Some(mut driver) = Driver::ready(self.start()?)? else { return Ok(outcome) };
        for board in &self.trial.boards {
            driver.watch.unsent = slice::from_ref(board);
            let mut reply = driver.reply(board)?;
            if !driver.forks && driver.watch.is_over_memory() {
                reply = Reply::Wrong(Fault::Memory(None));
            }
            match reply {
                Reply::Right => outcome.cost = outcome.cost.max(self.cost(&driver.watch)),
                // A new class loader leaves the machine as earlier boards left it. So Java is
                // blamed only for a machine's first board, which this one will be next.
                Reply::Wrong(fault) if driver.forks || outcome.passed == 0 => {
                    if fault.is_over_a_limit() {
                        driver.watch.process.ask_for_prints();
                    }
                    outcome.alarm = Some(alarm(&mut driver.watch, fault, 1));
                    break;
                }
                Reply::Wrong(_) | Reply::Stopped => break,
            }
            driver.watch.process.prints().clear();
            outcome.passed += 1;
            self.show(outcome.passed);
            if !self.timer.may_start() {
                break;
            }
        }
        Ok(outcome)
    }

    pub(super) fn class_shared(&self) -> anyhow::Result<Outcome> {
        let Some(mut driver) = Driver::ready(self.start()?)? else { return Ok(Outcome::default()) };
        let boards = &self.trial.boards;
        driver.watch.unsent = boards;
        let (mut right, mut within_memory, mut fault) = (0, 0, None);
        for board in boards {
            let reply = driver.reply(board)?;
            if mem::take(&mut driver.was_measured) {
                within_memory = right;
                self.show(right);
            }
            match reply {
                Reply::Right => right += 1,
                Reply::Wrong(found) => fault = Some(found),
                Reply::Stopped => break,
            }
            if fault.is_some() || !self.timer.may_start() {
                break;
            }
        }
        let watch = &mut driver.watch;
        if watch.is_over_memory() {
            let suspects = boards.len().min(right + 1) - within_memory;
            let alarm = Some(alarm(watch, Fault::Memory(None), suspects));
            return Ok(Outcome { passed: within_memory, alarm, ..Outcome::default() });
        }
        let alarm = fault.map(|fault| alarm(watch, fault, 1));
        Ok(Outcome { passed: right, alarm, ..Outcome::default() })
    }
}

impl<'a> Driver<'a> {
    /// `None` if the run was stopped first.
    fn ready(mut watch: Watch<'a>) -> anyhow::Result<Option<Self>> {
        let limits = mem::replace(&mut watch.limits, START_UP);
        let forks = loop {
            match watch.next()? {
                Event::Line(line) => break line == "ready to fork",
                Event::WithinLimits => {}
                Event::Stopped => return Ok(None),
                Event::Over(_) | Event::Ended(_) => {
                    bail!("the solution did not start\n{}", watch.process.prints().excerpt())
                }
            }
        };
        watch.limits = limits;
        Ok(Some(Self { watch, forks, was_measured: false }))
    }

    /// Waits for all that the driver has to say of the next board.
    fn reply(&mut self, board: &str) -> io::Result<Reply> {
        self.watch.process.meter.restart_clock();
        let mut answer = None;
        loop {
            let line = match self.watch.next()? {
                Event::Line(line) => line,
                Event::WithinLimits => {
                    self.was_measured = true;
                    continue;
                }
                Event::Over(fault) => return Ok(Reply::Wrong(fault)),
                Event::Ended(status) => return Ok(Reply::Wrong(crash(status))),
                Event::Stopped => return Ok(Reply::Stopped),
            };
            let fault = if let Some((status, usage, last_words)) = parse_end(&line) {
                self.watch.process.meter.charge(usage);
                let answer = answer.as_deref().or(last_words);
                self.watch.excess().or_else(|| match answer {
                    Some(answer) if status.success() || answer.starts_with('!') => {
                        fault_in(answer, board)
                    }
                    _ => Some(crash(status)),
                })
            } else if self.forks {
                answer.get_or_insert(line);
                continue;
            } else {
                fault_in(&line, board)
            };
            return Ok(fault.map_or(Reply::Right, Reply::Wrong));
        }
    }
}

fn parse_end(line: &str) -> Option<(ExitStatus, Usage, Option<&str>)> {
    let mut words = line.strip_prefix("!ended ")?.split(' ');
    let status = ExitStatus::from_raw(words.next()?.parse().ok()?);
    let processor_time = Duration::from_micros(words.next()?.parse().ok()?);
    let peak_memory = words.next()?.parse().ok()?;
    Some((status, Usage { processor_time, peak_memory }, words.next()))
}

fn fault_in(line: &str, board: &str) -> Option<Fault> {
    if is_right(line, board) {
        return None;
    }
    Some(match line.split_once(' ').unwrap_or((line, "")) {
        ("!threw", what) => Fault::Crash(format!("threw {what}")),
        ("!memory", what) => Fault::Memory(Some(format!("threw {what}"))),
        ("!missing", _) => Fault::Missing,
        _ => Fault::WrongAnswer(Some(line.to_owned())),
    })
}
