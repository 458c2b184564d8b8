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
//! | `judge` | Takes each program to its verdict |
//! | `prepare` | Takes each submission to a program |
//! | `report` | Prints verdicts, for people, as JSON and as CSV |
//! | `submission` | Gathers the files of what the user named, finds the class, and lists the doubts |
//! | `hindrance` | Tells whether a failure may be the judge's doing |
//! | `build`, `plugins` | Compile a class with its language's driver, from `drivers/` |
//! | `pool`, `progress` | Give boards to workers, and draw the progress bar |
//! | `score` | Counts the boards that a solution passes, for a mark |
//! | `schedule` | Decides which boards run next, how isolated, and until when |
//! | `worker` | A second process, which runs compilers and trials and cleans up after them |
//! | `trial` | Runs some boards, compares the answers and enforces the limits |
//! | `program`, `confinement` | How to start a solution, and what it may reach |
//! | `process` | Starts, measures and ends processes |
//! | `source`, `scan`, `language` | A file's text, what it defines, and its language |
//! | `boards`, `verdict`, `compile_error`, `deadline`, `file`, `name`, `options` | What the others pass around |

mod boards;
mod build;
mod compile_error;
mod confinement;
mod deadline;
mod file;
mod hindrance;
mod judge;
mod language;
mod name;
mod options;
mod plugins;
mod pool;
mod prepare;
mod process;
mod program;
mod progress;
mod report;
mod scan;
mod schedule;
mod score;
mod source;
mod submission;
mod trial;
mod verdict;
mod worker;

use std::{collections::VecDeque, io, os::fd::AsFd};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use self::{
    boards::BoardList, judge::Judge, report::Listing, submission::Submission, verdict::Verdict,
};
pub use self::{options::Options, worker::serve_if_worker};
use crate::common::{
    exit::{self, Exit},
    interrupt,
};

const MEGABYTE: u64 = 1 << 20;

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    // Any file may be a pipe that blocks, so Ctrl-C keeps its usual meaning until all are read.
    let own_boards = options.boards.as_deref().map(boards::read).transpose()?;
    if let Some(count) = options.list_boards {
        return list_boards(count, own_boards);
    }
    let mut submissions = submission::read_all(options);
    interrupt::watch()?;

    if submissions.len() == 1 && !options.csv {
        let solution = submissions.remove(0).solution?;
        let (mut judge, bar) = (Judge::start(options, own_boards)?, progress::start(""));
        let verdict = judge.prepare(solution).and_then(|it| judge.judge(it, &bar))?;
        drop(bar);
        report::print(&verdict, options)?;
        return Ok(exit_code(&verdict, options));
    }
    judge_all(submissions, Judge::start(options, own_boards)?, options)
}

fn list_boards(count: usize, own_boards: Option<BoardList>) -> anyhow::Result<Exit> {
    let list = own_boards.unwrap_or_else(|| BoardList::standard(count));
    let lines: String = list.boards.iter().take(count).flat_map(|board| [board, "\n"]).collect();
    exit::print(lines.as_bytes())?;
    Ok(Exit::Success)
}

/// Gives each submission a row, whatever became of the others, and returns the highest exit code.
fn judge_all(
    submissions: Vec<Submission>,
    mut judge: Judge,
    options: &Options,
) -> anyhow::Result<Exit> {
    let (names, solutions): (Vec<_>, Vec<_>) =
        submissions.into_iter().map(|it| (it.name, it.solution)).unzip();
    let mut listing = Listing::start(options, &names)?;
    let (mut solutions, mut ready) = (solutions.into_iter(), VecDeque::new());
    let mut highest = Exit::Success;
    for (number, name) in (1..).zip(&names) {
        if is_output_closed() {
            return Ok(Exit::WrongCall);
        }
        let bar = progress::start(&format!("[{number}/{}] ", names.len()));
        if ready.is_empty() {
            ready = judge.prepare_some(&mut solutions).into();
        }
        let prepared = ready.pop_front().expect("each name has a solution");
        let judged = prepared.and_then(|it| judge.judge(it, &bar));
        drop(bar);
        let code = match judged {
            Ok(verdict) => {
                listing.add(name, &verdict)?;
                exit_code(&verdict, options)
            }
            Err(error) => {
                listing.add_error(name, &error)?;
                Exit::WrongCall
            }
        };
        highest = std::cmp::max_by_key(highest, code, |&code| code as u8);
    }
    listing.finish()?;
    Ok(highest)
}

/// Whether standard output is a pipe that no one reads any more.
fn is_output_closed() -> bool {
    let output = io::stdout();
    let mut files = [PollFd::new(output.as_fd(), PollFlags::POLLOUT)];
    let is_closed = |events: PollFlags| events.intersects(PollFlags::POLLERR | PollFlags::POLLHUP);
    poll(&mut files, PollTimeout::ZERO).is_ok() && files[0].revents().is_some_and(is_closed)
}

fn exit_code(verdict: &Verdict, options: &Options) -> Exit {
    if options.score && verdict.mark().is_none() {
        Exit::WrongCall
    } else if verdict.is_rejection() {
        Exit::Rejected
    } else {
        Exit::Success
    }
}
