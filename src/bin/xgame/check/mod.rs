//! `xgame check`: judges a solution, and finds a smallest board that it gets wrong.
//!
//! The contest runs each board *fresh*: in a new process. That is too slow for 300,323 boards, so
//! only the most revealing boards, the *head* of the list, run fresh, and the others share
//! processes. A fault in a shared process is only an *alarm*, to be tried again fresh. **A solution
//! is blamed only for what it does fresh.**
//!
//! Each module uses only those below it:
//!
//! | Module | Its job |
//! | --- | --- |
//! | `judge` | Takes one solution from its file to its verdict |
//! | `report` | Prints verdicts, for people and as JSON |
//! | `build`, `plugins` | Compile a class with its language's driver, from `drivers/` |
//! | `pool`, `progress` | Give the schedule's boards to workers, and draw the progress bar |
//! | `schedule` | Decides which boards run next, how isolated, and until when |
//! | `worker` | A second process, which runs compilers and trials and cleans up after them |
//! | `trial` | Runs some boards, compares the answers and enforces the limits |
//! | `program` | How to start a solution |
//! | `process` | Starts, measures and ends processes |
//! | `boards`, `source`, `verdict`, `deadline`, `file`, `options` | What the others pass around |

mod boards;
mod build;
mod deadline;
mod file;
mod judge;
mod options;
mod plugins;
mod pool;
mod process;
mod program;
mod progress;
mod report;
mod schedule;
mod source;
mod trial;
mod verdict;
mod worker;

use self::{
    boards::BoardList,
    judge::{Judge, Solution},
    process::Invocation,
    report::Listing,
    source::SourceFile,
    verdict::Verdict,
};
pub use self::{options::Options, worker::serve_if_worker};
use crate::common::{
    exit::{self, Exit},
    interrupt,
};

const MEGABYTE: u64 = 1 << 20;

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    // Any file may be a pipe that blocks, so Ctrl-C keeps its usual meaning until all are read.
    let classes = options.files.iter().map(|file| SourceFile::read(file).map(Solution::Class));
    let command = options.command.iter().map(|line| Invocation::parse(line, "--command"));
    let mut solutions = Vec::from_iter(classes.chain(command.map(|it| it.map(Solution::Command))));
    let only = if solutions.len() == 1 { solutions.pop().transpose()? } else { None };
    let own_boards = options.boards.as_deref().map(boards::read).transpose()?;
    if let Some(count) = options.list_boards {
        let list = own_boards.unwrap_or_else(|| BoardList::standard(count));
        let lines: String = list.boards.iter().take(count).flat_map(|it| [it, "\n"]).collect();
        return exit::print(lines.as_bytes()).map(|_| Exit::Success);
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

fn exit_code(verdict: &Verdict) -> Exit {
    if verdict.is_rejection() { Exit::Rejected } else { Exit::Success }
}
