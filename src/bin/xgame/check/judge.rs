//! One solution at a time, from building to its verdict.

use std::{
    num::NonZero,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;

use super::{
    Options,
    boards::{BoardList, PRIORITY_BOARDS},
    build::Build,
    compile_error::CompileError,
    deadline::{self, Deadline},
    folder::Found,
    pool::{MarkPool, WorkerPool},
    program::{Isolation, Program},
    report,
    schedule::{self, DEFAULT_BUDGET, Plan},
    score,
    source::{self, SourceFile},
    submission::Solution,
    trial::{Alarm, Trial},
    verdict::{Finding, Smaller, SolutionFault, Verdict},
    worker::CheckWorker,
};
use crate::common::interrupt;

pub struct Judge<'a> {
    options: &'a Options,
    /// Another thread makes the standard list while the first solution is built.
    list: Arc<OnceLock<BoardList>>,
    workers: Vec<CheckWorker>,
}

impl<'a> Judge<'a> {
    pub fn start(options: &'a Options, own_boards: Option<BoardList>) -> anyhow::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let count = if options.fresh || options.score { cores } else { 1 };
        let workers = (0..count).map(|_| CheckWorker::start()).collect::<anyhow::Result<_>>()?;
        let list = Arc::new(own_boards.map_or_else(OnceLock::new, OnceLock::from));
        let to_fill = Arc::clone(&list);
        thread::spawn(move || _ = to_fill.get_or_init(|| BoardList::standard(usize::MAX)));
        Ok(Self { options, list, workers })
    }

    /// An error means that there is no verdict.
    pub fn judge(&mut self, solution: Solution, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        ensure!(!interrupt::happened(), "interrupted");
        match solution {
            Solution::Command(line) => self.run(Program::new(line, None, self.options), bar),
            Solution::File(source) => self.build_and_run(&source, bar),
            Solution::Folder(Found { class, unread }) => {
                let verdict = match class {
                    Ok(source) => self.build_and_run(&source, bar)?,
                    Err(why) => self.never_run(Finding::CompileError(CompileError::brief(why))),
                };
                Ok(Verdict { unread, ..verdict })
            }
        }
    }

    fn build_and_run(&mut self, source: &SourceFile, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        let options = self.options;
        let language = Some(source.language);
        let worker = &mut self.workers[0];
        let folder = tempfile::tempdir_in(&worker.folder).context("cannot make a folder")?;
        let mut build = Build { source, folder: folder.path(), worker, options, warnings: vec![] };
        let built = build.run()?;
        let warnings = build.warnings;

        let verdict = match built.map(|invocation| Program::new(invocation, language, options)) {
            Err(error) => self.never_run(compile_error(source, error)),
            Ok(program) => match self.try_loading(source, &program)? {
                Some(finding) => self.never_run(finding),
                None => self.run(program, bar)?,
            },
        };
        Ok(Verdict { warnings, language, ..verdict })
    }

    /// Runs the solution just as far as its `firstMove`, and says what stops it, if anything does.
    /// So a board is never blamed, and no mark is given, for a method that cannot be called.
    fn try_loading(
        &mut self,
        source: &SourceFile,
        program: &Program,
    ) -> anyhow::Result<Option<Finding>> {
        let budget_end = self.options.budget.map_or(Duration::MAX, |it| deadline::now() + it);
        let trial = Trial::of_loading(program.clone(), Deadline::with_grace(budget_end));
        let alarm = self.workers[0].run_trial(trial, &ProgressBar::hidden())?.alarm;
        Ok(alarm.map(|Alarm { fault, prints, .. }| match fault {
            SolutionFault::CannotCall(why) => {
                compile_error(source, CompileError::cannot_call(source, &why))
            }
            fault => Finding::FailedToLoad { file: source.short_name(), fault, prints },
        }))
    }

    fn run(&mut self, program: Program, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        if self.options.score {
            return self.score(program, bar);
        }
        let budget = self.options.budget.unwrap_or(DEFAULT_BUDGET);
        let verdict = self.check(program, self.plan(budget), bar)?;
        if matches!(verdict.finding, Finding::PassedSoFar { .. }) {
            let done = report::counts(&verdict);
            ensure!(!interrupt::happened(), "interrupted after {done}, with no failure");
            let is_any_judged = verdict.counts.run > 0;
            ensure!(is_any_judged, "the budget ended before any board was judged; raise --budget");
        }
        Ok(verdict)
    }

    /// Gives a mark. Full marks on the standard boards do not prove a solution right, so the
    /// ordinary check then goes on from there, and its finding is the verdict.
    fn score(&mut self, program: Program, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        let total = self.boards_total();
        let list = self.list.wait();
        let budget_end = self.options.budget.map(|budget| deadline::now() + budget);

        let deadline = Deadline::with_grace(budget_end.unwrap_or(Duration::MAX));
        let mut pool = MarkPool { workers: &mut self.workers, program: &program, deadline, bar };
        let Some(marked) = score::score(&list.boards, total, &mut pool)? else {
            ensure!(!interrupt::happened(), "interrupted");
            bail!("the budget ended before every board was judged; raise --budget or leave it out");
        };
        if !marked.faults.is_empty() || !list.is_standard {
            return Ok(marked);
        }

        let budget = budget_end.map_or(DEFAULT_BUDGET, |end| end.saturating_sub(deadline::now()));
        let plan = Plan { passed_fresh: total, ..self.plan(budget) };
        let finding = self.check(program, plan, bar)?.finding;
        let is_unfinished = matches!(finding, Finding::PassedSoFar { .. });
        ensure!(!(is_unfinished && interrupt::happened()), "interrupted");
        Ok(Verdict { finding, ..marked })
    }

    /// The ordinary check: it stops at the first failure, and looks for a smaller one.
    fn check(
        &mut self,
        program: Program,
        plan: Plan,
        bar: &ProgressBar,
    ) -> anyhow::Result<Verdict> {
        let list = self.list.wait();
        let is_command = !program.is_class();
        let workers = if self.options.fresh { &mut self.workers } else { &mut self.workers[..1] };
        let mut pool = WorkerPool::new(workers, program, bar);
        if is_command && let Some(failure) = pool.test_format(&list.boards[0])? {
            // No board of a list is smaller than its first.
            let smaller = Smaller::PassedFresh;
            let finding = Finding::Failed { failure, smaller, tried_after: 0 };
            let mut verdict = Verdict::new(finding, list.boards.len());
            verdict.counts.run = 1;
            return Ok(verdict);
        }
        schedule::judge(list, &mut pool, plan)
    }

    fn plan(&self, budget: Duration) -> Plan {
        let least = if self.options.fresh { Isolation::Fresh } else { Isolation::Shared };
        Plan { budget, least, passed_fresh: 0 }
    }

    fn never_run(&self, finding: Finding) -> Verdict {
        Verdict::new(finding, self.boards_total())
    }

    /// How many boards a verdict or a mark is out of.
    fn boards_total(&self) -> usize {
        let list = self.list.wait();
        if self.options.score && list.is_standard { PRIORITY_BOARDS } else { list.boards.len() }
    }
}

/// A web page or a notebook can pass for code, so the error says when the language was a guess.
fn compile_error(source: &SourceFile, error: CompileError) -> Finding {
    let is_guess = source::by_ending(&source.path).is_none();
    let language = source.language.name();
    let remark = format!("the file has no ending of source code, and was read as plain {language}");
    Finding::CompileError(error.with_remarks(is_guess.then_some(remark).as_slice()))
}
