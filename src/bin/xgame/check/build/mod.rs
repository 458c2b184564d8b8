//! From a submission to a program that answers boards.
//!
//! Tools see only a private copy of the submission, and find its helpers there by their own search.
//! The solution is built without its plug-in's test code, together with a *driver*: our code that
//! reads boards and calls the class. Our own files have names that start with `__xgame`.

mod compiler;
mod cpp;
mod diagnostics;
mod java;
mod python;

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::anyhow;
use bstr::ByteSlice;

use super::{
    Options,
    compile_error::CompileError,
    file,
    language::Language,
    plugins,
    process::Invocation,
    program::Launch,
    submission::Work,
    worker::{self, CheckWorker, ToolOutput},
};
use crate::common::interrupt;

const NEEDS_TEST_CODE: &str =
    "It builds only with the code between its plug-in's markers, which is not submitted.";

/// How to start the program, or why the compiler refused the solution. If a tool or
/// a driver is at fault, the `anyhow::Result` around this is an error instead.
type Built = Result<Launch, CompileError>;

/// What is made or found only once, however many submissions there are.
#[derive(Default)]
pub struct Cache {
    cpp: OnceLock<cpp::Runtime>,
    java_home: OnceLock<PathBuf>,
}

pub struct Build<'a> {
    pub work: &'a Work,
    /// A new folder for all that is built.
    pub folder: &'a Path,
    /// Where in `folder` the submission has been copied.
    pub copy: &'a Path,
    pub workers: &'a mut [CheckWorker],
    pub cache: &'a Cache,
    pub options: &'a Options,
    /// Gains a paragraph for each thing that looks wrong though it builds.
    pub warnings: Vec<String>,
}

impl Build<'_> {
    pub fn run(&mut self) -> anyhow::Result<Built> {
        let solution = &self.work.solution;
        if solution.code.trim_ascii().is_empty() {
            return Ok(Err(CompileError::brief(format!("{} is empty", solution.name()))));
        }
        let whole = plugins::remove_tags(&solution.code);
        let submitted = plugins::remove_blocks(&whole);
        let mut built = self.compile(&submitted)?;
        // A `main` outside the markers may call the test code inside them.
        if built.is_err() && submitted != whole && submitted.contains_str("main") {
            built = self.compile(&whole)?.or(built);
            if built.is_ok() {
                self.warnings.push(NEEDS_TEST_CODE.into());
            }
        }
        Ok(built)
    }

    fn compile(&mut self, code: &[u8]) -> anyhow::Result<Built> {
        match self.work.solution.language {
            Language::Cpp => cpp::build(self, code),
            Language::Java => java::build(self, code),
            Language::Python => python::build(self, code),
        }
    }

    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> anyhow::Result<PathBuf> {
        let path = self.folder.join(name);
        file::write(&path, content).map(|()| path)
    }

    fn run_tool(&mut self, tool: Invocation) -> anyhow::Result<ToolOutput> {
        Ok(self.run_tools(vec![tool])?.remove(0))
    }

    /// Runs tools side by side, in the user's own folder, where CXX and version managers work as
    /// she expects. Paths in their output start from the submission.
    fn run_tools(&mut self, tools: Vec<Invocation>) -> anyhow::Result<Vec<ToolOutput>> {
        let advice = self.advice();
        worker::share_out(self.workers, tools, |worker, tool| worker.run_tool(tool, self.copy))
            .into_iter()
            .collect::<anyhow::Result<_>>()
            .map_err(|it| if interrupt::happened() { it } else { anyhow!("{it}; {advice}") })
    }

    /// The error for a tool that fails on our own code, and so on anyone's.
    fn does_not_work(&self, tool: &str, output: &ToolOutput) -> anyhow::Error {
        let messages = diagnostics::first_lines(&output.lines);
        anyhow!("{tool} does not work; {}\n{messages}", self.advice())
    }

    /// What to do if the language's tools are missing or broken.
    fn advice(&self) -> &'static str {
        match self.work.solution.language {
            Language::Cpp => "install a C++17 compiler such as g++, or name one in CXX",
            Language::Java => "install a Java Development Kit, which has javac and java",
            Language::Python => "install Python 3",
        }
    }
}
