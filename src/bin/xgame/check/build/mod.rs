//! From a source file to a program that answers boards.
//!
//! The code is *staged*: copied to a temporary folder, without its plug-in's test code. It is built
//! there with a *driver*, our code that reads boards and calls the class. Our own files have names
//! that start with `__xgame`, so that none hides a neighbour of the user's file.

mod cpp;
mod cpp_helpers;
mod diagnostics;
mod java;
mod java_helpers;
mod python;
mod python_helpers;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use bstr::ByteSlice;

use super::{
    Options,
    compile_error::CompileError,
    plugins,
    process::Invocation,
    source::{Language, SourceFile},
    worker::{CheckWorker, ToolEnd, ToolOutput},
};
use crate::common::interrupt;

const MESSAGE_LINES_SHOWN: usize = 60;
const NEEDS_TEST_CODE: &str =
    "It builds only with the code between its plug-in's markers, which is not submitted.";

/// How to start the program, or why the compiler refused the solution. If a tool or
/// a driver is at fault, the `anyhow::Result` around this is an error instead.
type Built = Result<Invocation, CompileError>;

pub struct Build<'a> {
    pub source: &'a SourceFile,
    pub folder: &'a Path,
    pub worker: &'a mut CheckWorker,
    pub options: &'a Options,
    /// Gains a paragraph for each thing that looks wrong though it builds.
    pub warnings: Vec<String>,
}

impl Build<'_> {
    pub fn run(&mut self) -> anyhow::Result<Built> {
        let file = self.source.short_name();
        if self.source.code.trim_ascii().is_empty() {
            return Ok(Err(CompileError::brief(format!("{file} is empty"))));
        }
        let whole = plugins::remove_tags(&self.source.code);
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
        match self.source.language {
            Language::Cpp => cpp::build(self, code),
            Language::Java => java::build(self, code),
            Language::Python => python::build(self, code),
        }
    }

    fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> anyhow::Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// `advice` is added to the error if the tool cannot be started.
    fn run_tool(&mut self, tool: Invocation, advice: &str) -> anyhow::Result<ToolOutput> {
        let with_advice =
            |error| if interrupt::happened() { error } else { anyhow!("{error}; {advice}") };
        self.worker.run_tool(tool).map_err(with_advice)
    }
}

/// Fails unless it was the solution that made a compiler fail. The system can too, by refusing it
/// memory or disk space.
fn ensure_code_is_to_blame(output: &ToolOutput) -> anyhow::Result<()> {
    ensure!(
        output.end == ToolEnd::OverLimit || diagnostics::blames_the_code(&output.lines),
        "the compiler failed with no complaint about the code, so there is no verdict\n{}",
        first_lines(&output.lines)
    );
    Ok(())
}

/// The start of a tool's messages.
fn first_lines(lines: &[impl AsRef<str>]) -> String {
    let shown = lines.iter().take(MESSAGE_LINES_SHOWN).map(AsRef::as_ref);
    Vec::from_iter(shown.chain((lines.len() > MESSAGE_LINES_SHOWN).then_some("..."))).join("\n")
}
