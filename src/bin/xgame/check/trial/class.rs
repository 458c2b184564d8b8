//! A class, inside the driver for its language.
//!
//! A driver reads boards from file 3, one a line, and finds its isolation in `XGAME_ISOLATION`.
//! Its last argument is the copy of the submission.
//! Unless `XGAME_THREAD_STACK` is 0, it calls the solution on a thread with a stack of that size.
//! It writes these lines to file 4:
//!
//! | Line | When |
//! | --- | --- |
//! | `ready`, or `ready to fork` | First, before any code of the solution's runs |
//! | the answer | For each board |
//! | `!loaded`, or `!partly-loaded DOUBT` | For an empty line, at the point where it would call `firstMove` |
//! | `!threw WHAT`, `!memory WHAT`, `!cannot-call WHY` | In place of an answer |
//! | `!ended STATUS MICROSECONDS BYTES [ANSWER]` | If it forks: when a board's process has ended |

use std::{mem, os::unix::process::ExitStatusExt, process::ExitStatus, time::Duration};

use anyhow::anyhow;

use super::{
    Outcome, crash, is_right,
    watch::{Event, Watch},
};
use crate::check::{name::printable, process::Usage, verdict::SolutionFault};

/// In the place of a board, this has a driver stop short of `firstMove`.
pub const NO_BOARD: &str = "";

enum BoardEnd {
    Passed,
    Failed(SolutionFault),
    Stopped,
}

/// Sends each board once the last is done, so that its prints, its memory and its files are its
/// own. It returns early when the next board needs a new driver.
pub fn run_fresh<'a>(
    mut watch: Watch<'a>,
    boards: &'a [(usize, String)],
) -> anyhow::Result<Outcome> {
    let (mut all, terms) = (Outcome::default(), watch.trial.terms);
    let Some(forks) = wait_until_ready(&mut watch)? else { return Ok(all) };
    for one in boards.chunks(1) {
        watch.unsent = one;
        let fault = match wait_for_board(&mut watch, &one[0].1, forks)? {
            BoardEnd::Passed => None,
            BoardEnd::Failed(fault) => Some(fault),
            BoardEnd::Stopped => break,
        };
        let goes_on = fault.as_ref().is_none_or(|it| terms.goes_on && driver_survives(it, &watch));
        // Java's driver resets classes and settings, but not the heap or the threads that earlier
        // boards left. So a fault that ends this machine anyway is left for a new one to confirm.
        if !forks && !goes_on && all.judged() > 0 {
            break;
        }
        if fault.as_ref().is_some_and(SolutionFault::is_over_a_limit) {
            watch.process.ask_for_prints();
        }
        all.add(watch.outcome(one, usize::from(fault.is_none()), fault.map(|fault| (fault, 1))));
        watch.count_board();
        watch.process.prints().clear();
        if !goes_on || watch.scratch.clear().is_err() || !terms.deadline.may_start() {
            break;
        }
    }
    Ok(all)
}

/// Whether the driver is ready for another board after `fault`.
fn driver_survives(fault: &SolutionFault, watch: &Watch) -> bool {
    matches!(fault, SolutionFault::WrongAnswer(_) | SolutionFault::Crash(_))
        && !watch.process.has_ended()
}

/// Sends all boards at once. Memory is measured only now and then, so every board since the
/// latest measurement is a suspect when the limit is passed.
pub fn run_shared<'a>(
    mut watch: Watch<'a>,
    boards: &'a [(usize, String)],
) -> anyhow::Result<Outcome> {
    let Some(forks) = wait_until_ready(&mut watch)? else { return Ok(Outcome::default()) };
    watch.unsent = boards;
    let (mut passed, mut within_memory, mut fault) = (0, 0, None);
    for (_, board) in boards {
        let end = wait_for_board(&mut watch, board, forks)?;
        if mem::take(&mut watch.was_measured) {
            within_memory = passed;
        }
        match end {
            BoardEnd::Passed => passed += 1,
            BoardEnd::Failed(failure) => {
                fault = Some((failure, 1));
                break;
            }
            BoardEnd::Stopped => break,
        }
        watch.count_board();
        if !watch.trial.terms.deadline.may_start() {
            watch.stop()?;
        }
    }
    if watch.is_over_memory() {
        fault = Some((SolutionFault::Memory(None), boards.len().min(passed + 1) - within_memory));
        passed = within_memory;
    }
    Ok(watch.outcome(boards, passed, fault))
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
    Ok(fault.map_or(BoardEnd::Passed, BoardEnd::Failed))
}

fn driver_failure(watch: &mut Watch) -> anyhow::Error {
    let prints = watch.prints();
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
    let is_wanted = if board == NO_BOARD { line == "!loaded" } else { is_right(line, board) };
    if is_wanted {
        return None;
    }
    Some(match line.split_once(' ').unwrap_or((line, "")) {
        ("!threw", what) => SolutionFault::Crash(format!("threw {}", printable(what))),
        ("!memory", what) => SolutionFault::Memory(Some(printable(what))),
        ("!partly-loaded", doubt) => SolutionFault::PartlyLoaded(printable(doubt)),
        ("!cannot-call", why) => SolutionFault::CannotCall(printable(why)),
        _ => SolutionFault::WrongAnswer(Some(line.to_owned())),
    })
}
