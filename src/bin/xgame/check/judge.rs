//! One solution at a time, from building to its verdict.

use std::{
    num::NonZero,
    sync::{Arc, OnceLock},
    thread,
};

use anyhow::{Context, ensure};

use super::{
    MEGABYTE, Options,
    boards::BoardList,
    build::Build,
    program::Program,
    progress::Progress,
    report,
    runner::Pool,
    schedule::{self, Isolation},
    source::Source,
    trial::Limits,
    verdict::{Counts, Failure, Fault, Finding, Smaller, Verdict},
    worker::Worker,
};
use crate::common::interrupt;

pub enum Solution {
    Class(Source),
    Command(Program),
}

pub struct Judge<'a> {
    options: &'a Options,
    /// The standard list is made while the first solution is built.
    list: Arc<OnceLock<BoardList>>,
    workers: Vec<Worker>,
}

impl<'a> Judge<'a> {
    pub fn start(options: &'a Options, own_boards: Option<BoardList>) -> anyhow::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers = (0..if options.fresh { cores } else { 1 }).map(|_| Worker::start());
        let workers = workers.collect::<anyhow::Result<_>>()?;
        let list = Arc::new(own_boards.map_or_else(OnceLock::new, OnceLock::from));
        let to_fill = Arc::clone(&list);
        thread::spawn(move || _ = to_fill.get_or_init(BoardList::standard));
        Ok(Self { options, list, workers })
    }

    /// An error means that there is no verdict.
    pub fn judge(&mut self, solution: Solution) -> anyhow::Result<Verdict> {
        ensure!(!interrupt::happened(), "interrupted");
        let (progress, mut warnings) = (Progress::start(), Vec::new());
        let (finding, counts) = match solution {
            Solution::Command(program) => self.run(program, &progress)?,
            Solution::Class(source) => self.build_and_run(&source, &mut warnings, &progress)?,
        };
        if matches!(finding, Finding::PassedSoFar { .. }) {
            let done = report::counts(counts);
            ensure!(!interrupt::happened(), "interrupted after {done}, with no failure");
            ensure!(counts.run > 0, "the budget ended before any board was judged; raise --budget");
        }
        Ok(Verdict { finding, counts, warnings })
    }

    fn build_and_run(
        &mut self,
        source: &Source,
        warnings: &mut Vec<String>,
        progress: &Progress,
    ) -> anyhow::Result<(Finding, Counts)> {
        let (memory, worker) = (self.limits().memory, &mut self.workers[0]);
        let folder = tempfile::tempdir_in(&worker.folder).context("cannot make a folder")?;
        let messages =
            match (Build { source, folder: folder.path(), worker, memory, warnings }).run()? {
                Ok(program) => match self.run(program, progress)? {
                    (Finding::Failed { failure: Failure { fault: Fault::Missing, .. }, .. }, _) => {
                        source.missing_class()
                    }
                    judged => return Ok(judged),
                },
                Err(messages) => messages,
            };
        let total = self.list.wait().boards.len();
        Ok((Finding::CompileError(messages), Counts { run: 0, fresh: 0, total }))
    }

    fn run(&mut self, program: Program, progress: &Progress) -> anyhow::Result<(Finding, Counts)> {
        let (limits, is_class, list) = (self.limits(), program.is_class(), self.list.wait());
        let mut pool = Pool::new(&mut self.workers, program, limits, progress);
        if !is_class && let Some(failure) = pool.test_format(&list.boards[0])? {
            // No board of a list is smaller than its first.
            let finding =
                Finding::Failed { failure, smaller: Smaller::PassedFresh, passed_before: 0 };
            return Ok((finding, Counts { run: 1, fresh: 0, total: list.boards.len() }));
        }
        let least = if self.options.fresh { Isolation::Fresh } else { Isolation::Shared };
        schedule::judge(list, &mut pool, self.options.budget, least)
    }

    fn limits(&self) -> Limits {
        Limits { time: self.options.time_limit, memory: self.options.memory * MEGABYTE }
    }
}
