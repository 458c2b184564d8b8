//! One solution at a time, from building to its verdict.

use std::{
    num::NonZero,
    sync::{Arc, OnceLock},
    thread,
};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use super::{
    Options,
    boards::{BoardList, PRIORITY_BOARDS},
    build::Build,
    pool::WorkerPool,
    process::Invocation,
    program::{Isolation, Program},
    progress, report, schedule,
    source::SourceFile,
    verdict::{Finding, Smaller, SolutionFault, Verdict},
    worker::CheckWorker,
};
use crate::common::interrupt;

pub enum Solution {
    Class(SourceFile),
    Command(Invocation),
}

pub struct Judge<'a> {
    options: &'a Options,
    /// Another thread makes the standard list while the first solution is built.
    list: Arc<OnceLock<BoardList>>,
    workers: Vec<CheckWorker>,
}

impl<'a> Judge<'a> {
    pub fn start(options: &'a Options, own_boards: Option<BoardList>) -> anyhow::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers = (0..if options.fresh { cores } else { 1 }).map(|_| CheckWorker::start());
        let workers = workers.collect::<anyhow::Result<_>>()?;
        let list = Arc::new(own_boards.map_or_else(OnceLock::new, OnceLock::from));
        let to_fill = Arc::clone(&list);
        let count = if options.score { PRIORITY_BOARDS } else { usize::MAX };
        thread::spawn(move || _ = to_fill.get_or_init(|| BoardList::standard(count)));
        Ok(Self { options, list, workers })
    }

    /// An error means that there is no verdict.
    pub fn judge(&mut self, solution: Solution) -> anyhow::Result<Verdict> {
        ensure!(!interrupt::happened(), "interrupted");
        let bar = progress::start();
        let verdict = match solution {
            Solution::Command(line) => self.run(Program::new(line, None, self.options), &bar)?,
            Solution::Class(source) => self.build_and_run(&source, &bar)?,
        };
        if matches!(verdict.finding, Finding::PassedSoFar { .. }) {
            let (done, is_any_judged) = (report::counts(&verdict), verdict.counts.run > 0);
            ensure!(!interrupt::happened(), "interrupted after {done}, with no failure");
            ensure!(is_any_judged, "the budget ended before any board was judged; raise --budget");
        }
        Ok(verdict)
    }

    fn build_and_run(&mut self, source: &SourceFile, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        let (options, language, worker) = (self.options, source.language, &mut self.workers[0]);
        let folder = tempfile::tempdir_in(&worker.folder).context("cannot make a folder")?;
        let mut build = Build { source, folder: folder.path(), worker, options, warnings: vec![] };
        let (built, warnings) = (build.run()?, build.warnings);
        let mut verdict = match built {
            Ok(invocation) => self.run(Program::new(invocation, Some(language), options), bar)?,
            Err(messages) => self.unjudged(Finding::CompileError(messages)),
        };
        if verdict.faults.contains(&SolutionFault::MissingClass) {
            verdict = self.unjudged(Finding::CompileError(source.missing_class()));
        }
        Ok(Verdict { warnings, language: Some(language), ..verdict })
    }

    fn run(&mut self, program: Program, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        let (list, budget, is_class) = (self.list.wait(), self.options.budget, program.is_class());
        let mut pool = WorkerPool::new(&mut self.workers, program, bar);
        if self.options.score {
            return schedule::score(list, &mut pool, budget);
        }
        if !is_class && let Some(failure) = pool.test_format(&list.boards[0])? {
            // No board of a list is smaller than its first.
            let smaller = Smaller::PassedFresh;
            let mut verdict = self.unjudged(Finding::Failed { failure, smaller, tried_after: 0 });
            verdict.counts.run = 1;
            return Ok(verdict);
        }
        let least = if self.options.fresh { Isolation::Fresh } else { Isolation::Shared };
        schedule::judge(list, &mut pool, budget, least)
    }

    /// A verdict that was reached before the list could be run.
    fn unjudged(&self, finding: Finding) -> Verdict {
        Verdict::new(finding, self.list.wait().boards.len())
    }
}
