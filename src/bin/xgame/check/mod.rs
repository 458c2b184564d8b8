//! `xgame check`: judges a solution, and finds a smallest board that it gets wrong.
//!
//! Each layer uses only those after it:
//!
//! - `hunt` and `search` choose which boards of the `suite` to try next;
//! - `batches` runs them in bulk, and pins a fault on one board in a fresh process;
//! - `trial` runs one process of the `program`, which `build` made from the `source`;
//! - `process` starts, measures and ends processes.

mod batches;
mod build;
mod cuts;
mod explain;
mod file;
mod hunt;
mod options;
mod own_boards;
mod process;
mod program;
mod progress;
mod report;
mod search;
mod source;
mod suite;
mod trial;
mod verdict;
mod watch;

use std::{path::Path, thread};

use anyhow::{Context, ensure};

pub use self::options::Options;
use self::{
    batches::Batches,
    program::Program,
    progress::Progress,
    search::Search,
    source::Source,
    suite::Suite,
    verdict::{Finding, Verdict},
    watch::Limits,
};
use crate::common::{exit::Exit, interrupt};

const MEGABYTE: u64 = 1 << 20;

pub fn run(options: &Options) -> anyhow::Result<Exit> {
    // Either may be a pipe that blocks, so Ctrl-C keeps its usual meaning until they are read.
    let source = options.file.as_deref().map(Source::read).transpose()?;
    let own_boards = options.boards.as_deref().map(own_boards::read).transpose()?;
    interrupt::watch()?;

    let folder = tempfile::Builder::new().prefix("xgame-check-").tempdir();
    let folder = folder.context("cannot make a temporary folder; see TMPDIR")?;
    let verdict = judge(options, source.as_ref(), own_boards, folder.path())?;
    drop(folder);

    let is_cut_short =
        matches!(verdict.finding, Finding::PassedSoFar { .. }) && interrupt::happened();
    ensure!(!is_cut_short, "interrupted after {}, with no failure", report::counts(&verdict));
    report::print(&verdict, options)?;
    Ok(match verdict.finding {
        Finding::Accepted(_) | Finding::PassedSoFar { .. } => Exit::Success,
        Finding::Failed { .. } | Finding::CompileError(_) => Exit::Rejected,
    })
}

fn judge(
    options: &Options,
    source: Option<&Source>,
    own_boards: Option<Vec<String>>,
    folder: &Path,
) -> anyhow::Result<Verdict> {
    let limits = Limits { time: options.time_limit, memory: options.memory * MEGABYTE };
    let progress = Progress::start();
    let suite = thread::spawn(|| own_boards.map_or_else(Suite::standard, Suite::of));
    let built = match source {
        Some(source) => build::class(source, folder, limits.memory)?,
        None => Ok(Program::command(options.command.as_deref().unwrap_or_default(), folder)?),
    };
    let suite = suite.join().expect("listing boards does not panic");
    let (finding, boards_run) = match built {
        Ok(program) => {
            let batches = Batches::new(&program, limits, &progress);
            Search::new(&suite, batches, &progress, options.budget).run()?
        }
        Err(messages) => (Finding::CompileError(messages), 0),
    };
    Ok(Verdict { finding, boards_run, boards_total: suite.boards.len() })
}
