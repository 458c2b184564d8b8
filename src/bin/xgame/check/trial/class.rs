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

use std::{mem, os::unix::process::ExitStatusExt, process::ExitStatus, slice, time::Duration};

use anyhow::anyhow;

use super::{
    TrialResult, crash, is_right,
    watch::{Event, Watch},
};
use crate::check::{process::Usage, verdict::SolutionFault};

enum BoardEnd {
    Passed,
    Failed(SolutionFault),
    Stopped,
}

/// Sends each board once the last is done, so that its prints and its memory are its own.
pub fn run_fresh(mut watch: Watch) -> anyhow::Result<TrialResult> {
    let (trial, mut result) = (watch.trial, TrialResult::default());
    let Some(forks) = wait_until_ready(&mut watch)? else { return Ok(result) };
    for board in &trial.boards {
        watch.unsent = slice::from_ref(board);
        let mut end = wait_for_board(&mut watch, board, forks)?;
        if !forks && watch.is_over_memory() {
            end = BoardEnd::Failed(SolutionFault::Memory(None));
        }
        match end {
            BoardEnd::Passed => result.cost = result.cost.max(watch.cost()),
            // A new class loader does not undo all that earlier boards did to Java's virtual
            // machine. So Java is blamed only for a trial's first board. Any other board that
            // fails ends the trial with no alarm, and is the first of the next.
            BoardEnd::Failed(fault) if forks || result.passed == 0 => {
                if fault.is_over_a_limit() {
                    watch.process.ask_for_prints();
                }
                result.alarm = Some(watch.alarm(fault, 1));
                break;
            }
            BoardEnd::Failed(_) | BoardEnd::Stopped => break,
        }
        watch.process.prints().clear();
        result.passed += 1;
        if !trial.deadline.may_start() {
            break;
        }
    }
    Ok(result)
}

/// Sends all boards at once. Memory is measured only now and then, so every board since the
/// latest measurement is a suspect when the limit is passed.
pub fn run_shared(mut watch: Watch) -> anyhow::Result<TrialResult> {
    let (trial, mut result) = (watch.trial, TrialResult::default());
    let Some(forks) = wait_until_ready(&mut watch)? else { return Ok(result) };
    watch.unsent = &trial.boards;
    let mut within_memory = 0;
    for board in &trial.boards {
        let end = wait_for_board(&mut watch, board, forks)?;
        if mem::take(&mut watch.was_measured) {
            within_memory = result.passed;
        }
        match end {
            BoardEnd::Passed => result.passed += 1,
            BoardEnd::Failed(fault) => {
                result.alarm = Some(watch.alarm(fault, 1));
                break;
            }
            BoardEnd::Stopped => break,
        }
        if !trial.deadline.may_start() {
            watch.stop()?;
        }
    }
    if watch.is_over_memory() {
        let suspects = trial.boards.len().min(result.passed + 1) - within_memory;
        result.alarm = Some(watch.alarm(SolutionFault::Memory(None), suspects));
        result.passed = within_memory;
    }
    Ok(result)
}

/// Says whether the driver forks for each board, or `None` if the trial was stopped first.
fn wait_until_ready(watch: &mut Watch) -> anyhow::Result<Option<bool>> {
    let event = watch.next()?;
    watch.is_starting = false;
    match event {
        Event::Line(line) if line.starts_with("ready") => Ok(Some(line == "ready to fork")),
        Event::Stopped => Ok(None),
        _ => Err(driver_failure(watch)),
    }
}

/// Reads all that the driver has to say of the next board.
fn wait_for_board(watch: &mut Watch, board: &str, forks: bool) -> anyhow::Result<BoardEnd> {
    watch.process.meter.restart_clock();
    let mut answer = None;
    let fault = loop {
        let line = match watch.next()? {
            Event::Line(line) => line,
            Event::OverLimit(fault) => break Some(fault),
            // A driver that forks runs none of the solution's code, so its exit is its own doing.
            Event::Ended(end) if forks && end.code().is_some() => {
                return Err(driver_failure(watch));
            }
            Event::Ended(status) => break Some(crash(status)),
            Event::Stopped => return Ok(BoardEnd::Stopped),
        };
        if !forks {
            break fault_in(&line, board);
        }
        let Some((status, usage, answer_at_end)) = parse_end(&line) else {
            answer.get_or_insert(line);
            continue;
        };
        watch.process.meter.charge(usage);
        break watch.limit_passed().or_else(|| match answer.as_deref().or(answer_at_end) {
            Some(answer) if status.success() || answer.starts_with('!') => fault_in(answer, board),
            _ => Some(crash(status)),
        });
    };
    if fault.is_none() {
        watch.count_right_answer();
    }
    Ok(fault.map_or(BoardEnd::Passed, BoardEnd::Failed))
}

fn driver_failure(watch: &mut Watch) -> anyhow::Error {
    let prints = watch.process.prints().excerpt();
    anyhow!("the judge's own code that calls the solution failed, so there is no verdict\n{prints}")
}

fn parse_end(line: &str) -> Option<(ExitStatus, Usage, Option<&str>)> {
    let mut words = line.strip_prefix("!ended ")?.split(' ');
    let status = ExitStatus::from_raw(words.next()?.parse().ok()?);
    let processor_time = Duration::from_micros(words.next()?.parse().ok()?);
    let peak_memory = words.next()?.parse().ok()?;
    Some((status, Usage { processor_time, peak_memory }, words.next()))
}

fn fault_in(line: &str, board: &str) -> Option<SolutionFault> {
    if is_right(line, board) {
        return None;
    }
    Some(match line.split_once(' ').unwrap_or((line, "")) {
        ("!threw", what) => SolutionFault::Crash(format!("threw {what}")),
        ("!memory", what) => SolutionFault::Memory(Some(what.to_owned())),
        ("!missing", _) => SolutionFault::MissingClass,
        _ => SolutionFault::WrongAnswer(Some(line.to_owned())),
    })
}
