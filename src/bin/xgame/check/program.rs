//! A solution that is ready to start.

use std::{
    ffi::{OsStr, OsString},
    io,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, anyhow};

use super::{
    MEGABYTE,
    process::{Launch, Wiring},
};

/// The system refuses to start a thread whose stack is larger than all its memory.
const MOST_STACK: u64 = 2048 * MEGABYTE;

/// The globals that a driver gives each board after its first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Globals {
    Kept,
    /// Put back by the driver's fastest way, which may miss some.
    Restored,
    New,
}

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

    pub fn driver(
        executable: impl AsRef<OsStr>,
        words: &[impl AsRef<OsStr>],
        folder: &Path,
    ) -> Self {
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

    pub fn launch(&self, memory: u64, keeps_prints: bool, globals: Globals) -> Launch {
        // More than the limit, so that endless recursion always meets that first.
        let stack = (memory + 64 * MEGABYTE).min(MOST_STACK);
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).env("TMPDIR", &self.folder).env("ONLINE_JUDGE", "1");
        if self.is_class() {
            command.current_dir(&self.folder).arg(stack.to_string()).arg(match globals {
                Globals::Kept => "kept",
                Globals::Restored => "restored",
                Globals::New => "new",
            });
            // Or else each forked board would link the same functions again.
            command.envs((globals != Globals::Kept).then_some(("LD_BIND_NOW", "1")));
        }
        Launch { command, wiring: self.wiring, stack: Some(stack), keeps_prints }
    }

    pub fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        cannot_start(&self.executable, error)
    }
}

pub fn cannot_start(executable: &OsStr, error: &io::Error) -> anyhow::Error {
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
