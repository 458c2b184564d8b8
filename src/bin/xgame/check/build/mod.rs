//! From a source file to a program that answers boards.

mod cpp;
mod diagnostics;
mod java;
mod python;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};

use super::{
    cuts,
    process::Invocation,
    program::Program,
    source::{Language, Source},
    worker::{ToolOutput, Worker},
};
use crate::common::interrupt;

const MESSAGE_LINES_SHOWN: usize = 60;

/// The compiler's messages if it refused the source.
pub type Built<T = Invocation> = Result<T, String>;

pub struct Build<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub worker: &'a mut Worker,
    /// The solution's limit, in bytes.
    pub memory: u64,
    /// Gains a paragraph for each thing that looks wrong though it builds.
    pub warnings: &'a mut Vec<String>,
}

impl Build<'_> {
    /// Builds the class with its language's driver.
    pub fn run(mut self) -> anyhow::Result<Built<Program>> {
        let whole = cuts::remove_tags(&self.source.text);
        let submitted = cuts::remove_blocks(&whole);
        let mut built = self.compile(&submitted)?;
        // A `main` outside the markers may call the test code inside them.
        if built.is_err() && submitted != whole && submitted.contains("main") {
            built = self.compile(&whole)?.or(built);
            self.warnings.extend(built.is_ok().then(|| {
                "It builds only with the code between its plug-in's markers, which is not submitted."
                    .into()
            }));
        }
        Ok(match built {
            Ok(invocation) => Ok(Program { invocation, language: Some(self.source.language) }),
            Err(messages) => Err(messages),
        })
    }

    fn compile(&mut self, text: &str) -> anyhow::Result<Built> {
        match self.source.language {
            Language::Cpp => cpp::build(self, text),
            Language::Java => java::build(self, text),
            Language::Python => python::build(self, text),
        }
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> anyhow::Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// `advice` is for when the tool cannot be started.
    fn run_tool(&mut self, tool: Invocation, advice: &str) -> anyhow::Result<ToolOutput> {
        let with_advice =
            |error| if interrupt::happened() { error } else { anyhow!("{error}; {advice}") };
        self.worker.run_tool(tool).map_err(with_advice)
    }
}

/// As many lines of a tool's messages as anyone reads.
fn first_lines(lines: &[impl AsRef<str>]) -> String {
    let shown = lines.iter().take(MESSAGE_LINES_SHOWN).map(AsRef::as_ref);
    Vec::from_iter(shown.chain((lines.len() > MESSAGE_LINES_SHOWN).then_some("..."))).join("\n")
}
