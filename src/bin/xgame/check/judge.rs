//! From programs to their verdicts. Several are built at once, but they run one at a time.

use std::{
    slice,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use anyhow::{bail, ensure};
use indicatif::ProgressBar;

use super::{
    Options,
    boards::{BoardList, PRIORITY_BOARDS},
    compile_error::CompileError,
    deadline::{self, Deadline},
    hindrance,
    language::Language,
    pool::Pool,
    prepare::{Prepared, Preparer},
    program::{Isolation, Program},
    report,
    schedule::{self, DEFAULT_BUDGET, Plan},
    score,
    submission::Solution,
    trial::Alarm,
    verdict::{Finding, Notes, Smaller, SolutionFault, Verdict},
    worker::{self, CheckWorker},
};
use crate::common::interrupt;

/// Enough to keep the workers evenly busy, and few enough that the first row comes soon.
const BUILDS_A_WORKER: usize = 4;

pub struct Judge<'a> {
    options: &'a Options,
    preparer: Preparer<'a>,
    /// Another thread makes the standard list while the first solution is built.
    list: Arc<OnceLock<BoardList>>,
    workers: Vec<CheckWorker>,
}

impl<'a> Judge<'a> {
    pub fn start(options: &'a Options, own_boards: Option<BoardList>) -> anyhow::Result<Self> {
        // Copies of a command may share files, so they run side by side only on request.
        let is_alone = options.command.is_some() && !options.fresh && !options.score;
        let count = if is_alone { 1 } else { worker::how_many(options.memory) };
        let preparer = Preparer::new(options, count)?;
        let workers = (0..count).map(CheckWorker::start).collect::<anyhow::Result<_>>()?;
        let list = Arc::new(own_boards.map_or_else(OnceLock::new, OnceLock::from));
        let to_fill = Arc::clone(&list);
        thread::spawn(move || _ = to_fill.get_or_init(|| BoardList::standard(usize::MAX)));
        Ok(Self { options, preparer, list, workers })
    }

    pub fn prepare(&mut self, solution: Solution) -> anyhow::Result<Prepared> {
        self.preparer.prepare(solution, &mut self.workers)
    }

    /// Takes the next few of `solutions`, and prepares them side by side.
    pub fn prepare_some(
        &mut self,
        solutions: impl Iterator<Item = anyhow::Result<Solution>>,
    ) -> Vec<anyhow::Result<Prepared>> {
        let some = solutions.take(BUILDS_A_WORKER * self.workers.len()).collect();
        worker::share_out(&mut self.workers, some, |worker, solution| {
            self.preparer.prepare(solution?, slice::from_mut(worker))
        })
    }

    /// An error means that there is no verdict.
    pub fn judge(&mut self, prepared: Prepared, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        ensure!(!interrupt::happened(), "interrupted");
        let mut notes = prepared.notes;
        let mut verdict = match prepared.program {
            Ok(program) if program.is_class() => self.load_and_run(&program, &mut notes, bar)?,
            Ok(command) => self.run(&command, bar)?,
            Err(error) => self.never_run(compile_error(error, &notes)),
        };
        verdict.notes = notes;
        Ok(verdict)
    }

    /// First runs a class just as far as its `firstMove`. So a board is never blamed, and no mark is
    /// given, for a method that cannot be called.
    fn load_and_run(
        &mut self,
        program: &Program,
        notes: &mut Notes,
        bar: &ProgressBar,
    ) -> anyhow::Result<Verdict> {
        let budget_end = self.options.budget.map_or(Duration::MAX, |it| deadline::now() + it);
        let by = Deadline::with_grace(budget_end);
        let alarm =
            Pool::new(&mut self.workers, program, &ProgressBar::hidden()).test_loading(by)?;
        let verdict = match (alarm, &notes.class) {
            (None, _) => self.run(program, bar)?,
            (Some(Alarm { fault: SolutionFault::PartlyLoaded(doubt), .. }), _) => {
                notes.doubts.push(doubt);
                self.run(program, bar)?
            }
            (Some(Alarm { fault: SolutionFault::CannotCall(why), .. }), Some(class)) => {
                self.never_run(compile_error(CompileError::cannot_call(class, &why), notes))
            }
            (Some(Alarm { fault, prints, .. }), _) => {
                self.never_run(Finding::FailedToLoad { fault, prints })
            }
        };
        notes.doubts.extend(hindrance::find(&verdict, program.confinement.is_some()));
        Ok(verdict)
    }

    fn run(&mut self, program: &Program, bar: &ProgressBar) -> anyhow::Result<Verdict> {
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
    fn score(&mut self, program: &Program, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        let total = self.boards_total();
        let list = self.list.wait();
        let budget_end = self.options.budget.map(|budget| deadline::now() + budget);

        let deadline = Deadline::with_grace(budget_end.unwrap_or(Duration::MAX));
        let mut pool = Pool::new(&mut self.workers, program, bar);
        let Some(marked) = score::score(&list.boards, total, &mut pool, deadline)? else {
            ensure!(!interrupt::happened(), "interrupted");
            bail!("the budget ended before every board was judged; raise --budget or leave it out");
        };
        if !marked.lost.is_empty() || !list.is_standard {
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
        program: &Program,
        plan: Plan,
        bar: &ProgressBar,
    ) -> anyhow::Result<Verdict> {
        let list = self.list.wait();
        let count = if program.is_class() || self.options.fresh { self.workers.len() } else { 1 };
        let mut pool = Pool::new(&mut self.workers[..count], program, bar);
        if !program.is_class()
            && let Some(failure) = pool.test_format(&list.boards[0])?
        {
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
fn compile_error(mut error: CompileError, notes: &Notes) -> Finding {
    if let Some(class) =
        notes.class.as_ref().filter(|it| Language::by_ending(it.file.as_ref()).is_none())
    {
        let note = format!("{} was read as plain {}", class.file, class.language.name());
        error = error.and(CompileError::brief(note));
    }
    Finding::CompileError(error)
}
