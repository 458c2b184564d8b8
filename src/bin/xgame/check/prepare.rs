//! From what the user named to a program that is ready to start: gathered, copied, built, confined.

use std::{collections::HashSet, fs, path::PathBuf};

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::{
    Options,
    build::{Build, Cache},
    compile_error::CompileError,
    confinement::{self, Confinement},
    program::Program,
    submission::{Found, Solution},
    verdict::Notes,
    worker::CheckWorker,
};
use crate::common::interrupt;

pub struct Prepared {
    pub program: Result<Program, CompileError>,
    pub notes: Notes,
    /// It holds the copies and what was built, until it is dropped.
    _folder: Option<TempDir>,
}

pub struct Preparer<'a> {
    options: &'a Options,
    /// The real path of every submission.
    named: HashSet<PathBuf>,
    confines: bool,
    /// How many workers will run each program.
    runners: usize,
    cache: Cache,
}

impl<'a> Preparer<'a> {
    pub fn new(options: &'a Options, runners: usize) -> anyhow::Result<Self> {
        let named = options.paths.iter().flat_map(fs::canonicalize).collect();
        let confines = confinement::is_wanted(options, &named)?;
        Ok(Self { options, named, confines, runners, cache: Cache::default() })
    }

    /// An error means that there is no verdict.
    pub fn prepare(
        &self,
        solution: Solution,
        workers: &mut [CheckWorker],
    ) -> anyhow::Result<Prepared> {
        ensure!(!interrupt::happened(), "interrupted");
        let Self { options, named, cache, .. } = self;
        let unbuilt = |program, doubts| {
            Ok(Prepared { program, notes: Notes { doubts, ..Notes::default() }, _folder: None })
        };
        let (work, doubts) = match solution {
            Solution::Command(line) => return unbuilt(Ok(Program::new(line, options)), Vec::new()),
            Solution::Class(handed_in) => match handed_in.gather(named)? {
                Found { work: Ok(work), doubts } => (work, doubts),
                Found { work: Err(why), doubts } => {
                    return unbuilt(Err(CompileError::brief(why)), doubts);
                }
            },
        };
        let class = work.solution.class();
        let own = tempfile::tempdir_in(&workers[0].folder).context("cannot make a folder")?;
        let folder = own.path();
        let copies = Vec::from_iter((0..self.runners).map(|it| folder.join(format!("copy-{it}"))));
        copies.iter().try_for_each(|copy| work.copy_to(copy))?;

        let (work, copy) = (&work, &copies[0]);
        let mut build = Build { work, folder, copy, workers, cache, options, warnings: Vec::new() };
        let built = build.run()?;
        let (warnings, language) = (build.warnings, class.language);
        let program = built.map(|launch| Program {
            language: Some(language),
            copies: copies.into_iter().map(Into::into).collect(),
            data: work.named_data(),
            confinement: (self.confines)
                .then(|| Confinement::new(language, folder, &launch.installation, named)),
            ..Program::new(launch.invocation, options)
        });
        Ok(Prepared {
            program,
            notes: Notes { class: Some(class), warnings, doubts },
            _folder: Some(own),
        })
    }
}
