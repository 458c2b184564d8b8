//! `xgame check`: judges a solution, and finds a smallest board that it gets wrong.
//!
//! The truth is the contest's judge, which starts a fresh process for each board. That is too slow
//! for 300,323 boards, so the promise is: **every board at the head of the list runs fresh, and a
//! solution is blamed only for what it does fresh.** The other boards share processes, and a fault
//! there is only an *alarm* until a fresh process confirms it.
//!
//! | Module | Its job |
//! | --- | --- |
//! | `boards` | The list, the most revealing first |
//! | `source`, `cuts`, `build` | From a saved file to a `program`, with a driver from `drivers/` |
//! | `judge` | One solution, from building to its `verdict` |
//! | `schedule` | Which boards to run next, and how isolated. Pure logic |
//! | `runner` | Gives the schedule's boards to workers |
//! | `worker` | A process that outlives the judge for long enough to clean up |
//! | `trial` | In a worker: runs boards, compares answers and holds the limits |
//! | `process` | In a worker: starts, measures and ends processes |
//! | `report` | The verdict, for people and as JSON |
//!
//! For a fresh board, the C++ and Python drivers fork before any code of the solution's has run,
//! the Java driver takes a new class loader, and a command is started again.

mod boards;
mod build;
mod cuts;
mod file;
mod judge;
mod options;
mod process;
mod program;
mod progress;
mod report;
mod runner;
mod schedule;
mod source;
mod trial;
mod verdict;
mod worker;

pub use self::options::Options;
use self::{
    boards::BoardList,
    judge::{Judge, Solution},
    program::Program,
    report::Listing,
    source::Source,
    verdict::Verdict,
};
use crate::common::{
    exit::{self, Exit},
    interrupt,
};

const MEGABYTE: u64 = 1 << 20;

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    if options.worker {
        return worker::serve().map(|()| Exit::Success);
    }
    // Any file may be a pipe that blocks, so Ctrl-C keeps its usual meaning until all are read.
    let classes = options.files.iter().map(|file| Source::read(file).map(Solution::Class));
    let command = options.command.iter().map(|line| Program::command(line).map(Solution::Command));
    let mut solutions: Vec<anyhow::Result<Solution>> = classes.chain(command).collect();
    let only = if solutions.len() == 1 { solutions.pop().transpose()? } else { None };
    let own_boards = options.boards.as_deref().map(boards::read).transpose()?;
    if let Some(count) = options.list_boards {
        return list_boards(&own_boards.unwrap_or_else(BoardList::standard), count);
    }
    interrupt::watch()?;

    let mut judge = Judge::start(options, own_boards)?;
    if let Some(solution) = only {
        let verdict = judge.judge(solution)?;
        report::print(&verdict, options)?;
        return Ok(exit_code(&verdict));
    }
    let (mut listing, mut highest) = (Listing::new(options), Exit::Success);
    for (file, solution) in options.files.iter().zip(solutions) {
        let verdict = solution.and_then(|solution| judge.judge(solution));
        listing.add(&file.to_string_lossy(), &verdict)?;
        let code = verdict.as_ref().map_or(Exit::WrongCall, exit_code);
        highest = std::cmp::max_by_key(highest, code, |&code| code as u8);
    }
    listing.finish()?;
    Ok(highest)
}

fn list_boards(list: &BoardList, count: usize) -> anyhow::Result<Exit> {
    let lines: String = list.boards.iter().take(count).flat_map(|board| [board, "\n"]).collect();
    exit::print(lines.as_bytes())?;
    Ok(Exit::Success)
}

fn exit_code(verdict: &Verdict) -> Exit {
    if verdict.is_rejection() { Exit::Rejected } else { Exit::Success }
}
