//! Running a compiler, within limits of its own.

use std::{path::Path, time::Duration};

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::{
    check::{
        MEGABYTE,
        process::{Channels, Invocation, Process, Scratch, Setup, sanitize},
    },
    common::interrupt,
};

const MOST_TIME: Duration = Duration::from_secs(60);
const MOST_MEMORY: u64 = 4096 * MEGABYTE;
const MOST_BYTES_KEPT: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
pub struct ToolOutput {
    pub end: ToolEnd,
    /// Never empty after a failure.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToolEnd {
    Succeeded,
    Failed,
    /// We ended it, at one of the limits above.
    OverLimit,
}

impl ToolOutput {
    pub fn succeeded(&self) -> bool {
        self.end == ToolEnd::Succeeded
    }
}

/// The tool's temporary files go under `folder`.
pub fn run(tool: &Invocation, folder: &Path, copy: &Path) -> anyhow::Result<ToolOutput> {
    let scratch = Scratch::new(folder)?;
    let mut command = tool.command(scratch.path());
    // The judge tells errors from warnings by those English words.
    command.env("LANGUAGE", "en");
    let setup = Setup { channels: Channels::Tool, stack: None, keeps_prints: false, allowed: None };
    let mut process = Process::start(command, setup).map_err(|error| tool.cannot_start(&error))?;
    let name = tool.executable.display();
    let over_limit = |line| Ok(ToolOutput { end: ToolEnd::OverLimit, lines: vec![line] });
    loop {
        let status = process.exchange()?;
        process.output.truncate(MOST_BYTES_KEPT);
        if let Some(status) = status {
            let mut lines = sanitize(&process.output, &[copy.into()]);
            if lines.is_empty() && !status.success() {
                lines.push(format!("{name} failed with {status}"));
            }
            let end = if status.success() { ToolEnd::Succeeded } else { ToolEnd::Failed };
            return Ok(ToolOutput { end, lines });
        }
        ensure!(!interrupt::happened(), "interrupted");
        process.measure();
        if process.meter.clock_time() > MOST_TIME {
            return over_limit(format!("{name} took more than {} s", MOST_TIME.as_secs()));
        } else if process.meter.usage.peak_memory > MOST_MEMORY {
            return over_limit(format!("{name} used more than 4 GB"));
        }
    }
}
