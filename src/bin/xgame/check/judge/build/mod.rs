//! From a source file or a command line to a program that answers boards.

mod cpp;
mod java;
mod python;

use std::{
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, anyhow, bail};

use super::{
    MEGABYTE, cuts,
    process::{Launch, Wiring},
    source::{Language, Source},
    watch::{Event, Limits, Watch},
};

const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4096 * MEGABYTE };
const MESSAGE_LINES_SHOWN: usize = 60;

/// The compiler's messages if it refused the source.
pub type Built<T = Program> = Result<T, String>;

pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    wiring: Wiring,
    folder: PathBuf,
    /// For a runtime that holds the solution to the memory limit itself: a looser one on the whole.
    pub resident_limit: Option<u64>,
}

impl Program {
    pub fn command(line: &str, folder: &Path) -> anyhow::Result<Self> {
        let words = shlex::split(line).context("--command has a quote that is not closed")?;
        let (executable, arguments) = words.split_first().context("--command is empty")?;
        Ok(Self { wiring: Wiring::Command, ..Self::driver(executable, arguments, folder) })
    }

    fn driver(executable: impl AsRef<OsStr>, words: &[impl AsRef<OsStr>], folder: &Path) -> Self {
        Self {
            executable: executable.as_ref().into(),
            arguments: words.iter().map(Into::into).collect(),
            wiring: Wiring::Driver,
            folder: folder.into(),
            resident_limit: None,
        }
    }

    pub fn is_class(&self) -> bool {
        self.wiring == Wiring::Driver
    }

    pub fn launch(&self, memory: u64, keeps_prints: bool, resets: bool) -> Launch {
        // More than the limit, so that endless recursion always meets that first.
        let stack = memory + 64 * MEGABYTE;
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).env("TMPDIR", &self.folder).env("ONLINE_JUDGE", "1");
        if self.is_class() {
            // Linked up front, or each forked board would link the same functions again.
            command.current_dir(&self.folder).envs(resets.then_some(("LD_BIND_NOW", "1")));
            command.arg(stack.to_string()).arg(if resets { "reset" } else { "keep" });
        }
        Launch { command, wiring: self.wiring, stack: Some(stack), keeps_prints }
    }

    pub fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        cannot_start(&self.executable, error)
    }
}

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

fn cannot_start(executable: &OsStr, error: &io::Error) -> anyhow::Error {
    let name = executable.display();
    let is_bare = !executable.as_encoded_bytes().contains(&b'/');
    match error.kind() {
        io::ErrorKind::NotFound if is_bare && Path::new(executable).is_file() => {
            anyhow!("cannot find {name} on PATH; for the file in this folder, write ./{name}")
        }
        io::ErrorKind::NotFound if is_bare => anyhow!("cannot find {name} on PATH"),
        _ => anyhow!("cannot run {name}: {error}"),
    }
}
