//! One solution at a time, from building to its verdict.

use std::{
    collections::HashSet,
    fs,
    path::PathBuf,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;

use super::{
    Options,
    boards::{BoardList, PRIORITY_BOARDS},
    build::{Build, Cache},
    compile_error::CompileError,
    confinement::{self, Confinement},
    deadline::{self, Deadline},
    hindrance,
    language::Language,
    pool::Pool,
    program::{Isolation, Program},
    report,
    schedule::{self, DEFAULT_BUDGET, Plan},
    score,
    source::Source,
    submission::{Found, Solution, Work},
    trial::Alarm,
    verdict::{Finding, Smaller, SolutionFault, Verdict},
    worker::{self, CheckWorker},
};
use crate::common::interrupt;

pub struct Judge<'a> {
    options: &'a Options,
    /// The real path of every submission.
    named: HashSet<PathBuf>,
    confines: bool,
    /// Another thread makes the standard list while the first solution is built.
    list: Arc<OnceLock<BoardList>>,
    workers: Vec<CheckWorker>,
    cache: Cache,
}

impl<'a> Judge<'a> {
    pub fn start(options: &'a Options, own_boards: Option<BoardList>) -> anyhow::Result<Self> {
        let named = options.paths.iter().flat_map(fs::canonicalize).collect();
        let confines = confinement::is_wanted(options, &named)?;
        // Copies of a command may share files, so they run side by side only on request.
        let is_alone = options.command.is_some() && !options.fresh && !options.score;
        let count = if is_alone { 1 } else { worker::how_many(options.memory) };
        let workers = (0..count).map(CheckWorker::start).collect::<anyhow::Result<_>>()?;
        let list = Arc::new(own_boards.map_or_else(OnceLock::new, OnceLock::from));
        let to_fill = Arc::clone(&list);
        thread::spawn(move || _ = to_fill.get_or_init(|| BoardList::standard(usize::MAX)));
        Ok(Self { options, named, confines, list, workers, cache: Cache::default() })
    }

    /// An error means that there is no verdict.
    pub fn judge(&mut self, solution: Solution, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        ensure!(!interrupt::happened(), "interrupted");
        let Found { work, doubts } = match solution {
            Solution::Command(line) => return self.run(&Program::new(line, self.options), bar),
            Solution::Class(handed_in) => handed_in.gather(&self.named)?,
        };
        let mut verdict = match work {
            Ok(work) => self.build_and_run(&work, bar)?,
            Err(why) => self.never_run(Finding::CompileError(CompileError::brief(why))),
        };
        verdict.doubts.extend(doubts);
        Ok(verdict)
    }

    fn build_and_run(&mut self, work: &Work, bar: &ProgressBar) -> anyhow::Result<Verdict> {
        let (options, solution) = (self.options, &work.solution);
        let own = tempfile::tempdir_in(&self.workers[0].folder).context("cannot make a folder")?;
        let folder = own.path();
        // A script can write beside itself, which must not disturb it on another worker.
        let count = if solution.language == Language::Python { self.workers.len() } else { 1 };
        let copies = Vec::from_iter((0..count).map(|it| folder.join(format!("copy-{it}"))));
        copies.iter().try_for_each(|copy| work.copy_to(copy))?;

        let (workers, cache) = (&mut self.workers[..], &mut self.cache);
        let copy = &copies[0];
        let mut build = Build { work, folder, copy, workers, cache, options, warnings: Vec::new() };
        let built = build.run()?;
        let warnings = build.warnings;

        let verdict = match built {
            Err(error) => self.never_run(compile_error(solution, error)),
            Ok(launch) => {
                let mut program = Program::new(launch.invocation, options);
                program.language = Some(solution.language);
                program.copies = copies;
                program.confinement = self.confines.then(|| {
                    Confinement::new(solution.language, folder, &launch.installation, &self.named)
                });
                self.load_and_run(solution, &program, bar)?
            }
        };
        Ok(Verdict { warnings, class: Some((solution.name(), solution.language)), ..verdict })
    }

    /// First runs the solution just as far as its `firstMove`. So a board is never blamed, and no
    /// mark is given, for a method that cannot be called.
    fn load_and_run(
        &mut self,
        solution: &Source,
        program: &Program,
        bar: &ProgressBar,
    ) -> anyhow::Result<Verdict> {
        let budget_end = self.options.budget.map_or(Duration::MAX, |it| deadline::now() + it);
        let by = Deadline::with_grace(budget_end);
        let alarm =
            Pool::new(&mut self.workers, program, &ProgressBar::hidden()).test_loading(by)?;
        let mut verdict = match alarm {
            None => self.run(program, bar)?,
            Some(Alarm { fault: SolutionFault::PartlyLoaded(doubt), .. }) => {
                Verdict { doubts: vec![doubt], ..self.run(program, bar)? }
            }
            Some(Alarm { fault: SolutionFault::CannotCall(why), .. }) => {
                self.never_run(compile_error(solution, CompileError::cannot_call(solution, &why)))
            }
            Some(Alarm { fault, prints, .. }) => {
                self.never_run(Finding::FailedToLoad { fault, prints })
            }
        };
        verdict.doubts.extend(hindrance::find(&verdict, self.confines));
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
fn compile_error(solution: &Source, mut error: CompileError) -> Finding {
    if Language::by_ending(&solution.path).is_none() {
        let (name, language) = (solution.name(), solution.language.name());
        let note = format!("{name} has no ending of source code, and was read as plain {language}");
        error = error.and(CompileError::brief(note));
    }
    Finding::CompileError(error)
}
