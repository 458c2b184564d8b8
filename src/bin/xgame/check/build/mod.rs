//! From a source file to a program that answers boards.

mod cpp;
mod java;
mod python;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, anyhow, bail};

use super::{
    MEGABYTE, cuts,
    process::{Launch, Wiring},
    program::{Program, cannot_start},
    source::{Language, Source},
    watch::{Event, Limits, Watch},
};

const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4096 * MEGABYTE };
const MESSAGE_LINES_SHOWN: usize = 60;

/// The compiler's messages if it refused the source.
pub type Built<T = Program> = Result<T, String>;

/// Builds a class with its language's driver, in `folder`.
pub fn class(source: &Source, folder: &Path, memory: u64) -> anyhow::Result<Built> {
    let build = |text: &str| match source.language {
        Language::Cpp => cpp::build(source, text, folder),
        Language::Java => java::build(source, text, folder, memory),
        Language::Python => python::build(source, text, folder),
    };
    let text = cuts::remove(&source.text);
    let mut built = build(&text)?;
    // A `main` outside the markers may call the test code inside them.
    if built.is_err() && text != source.text {
        built = build(&source.text)?.or(built);
    }
    Ok(built)
}

fn write(folder: &Path, name: &str, text: &str) -> anyhow::Result<PathBuf> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(&path, text))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// Runs a compiler to its end. `advice` is for when it cannot be started.
fn run_tool(mut command: Command, folder: &Path, advice: &str) -> anyhow::Result<Built<()>> {
    let tool = command.get_program().to_owned();
    command.env("TMPDIR", folder);
    let launch = Launch { command, wiring: Wiring::Tool, stack: None, keeps_prints: true };
    let mut watch = Watch::start(launch, &[], TOOL_LIMITS, None)
        .map_err(|error| anyhow!("{}; {advice}", cannot_start(&tool, &error)))?;
    let (tool, seconds) = (tool.display(), TOOL_LIMITS.time.as_secs());
    loop {
        return Ok(match watch.next()? {
            Event::Line(_) | Event::WithinLimits => continue,
            Event::Ended(status) if status.success() => Ok(()),
            Event::Ended(status) => match watch.process.prints().first_lines(MESSAGE_LINES_SHOWN) {
                messages if messages.is_empty() => Err(format!("{tool} failed with {status}")),
                messages => Err(messages),
            },
            Event::OverTime => Err(format!("{tool} took more than {seconds} s")),
            Event::OverMemory => Err(format!("{tool} used more than 4 GB")),
            Event::Stopped => bail!("interrupted"),
        });
    }
}
