//! A program and its arguments, in a form that can be sent to a worker.

use std::{
    ffi::{OsStr, OsString},
    io,
    path::Path,
    process::Command,
};

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};

/// Java takes flags from these, which could lift a limit or turn assertions off.
const JAVA_OPTIONS: [&str; 4] =
    ["_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Invocation {
    pub executable: OsString,
    pub arguments: Vec<OsString>,
}

impl Invocation {
    pub fn new(executable: impl AsRef<OsStr>) -> Self {
        Self { executable: executable.as_ref().into(), arguments: Vec::new() }
    }

    /// Splits `line` into words as a shell would. `origin` is where it came from, for errors.
    pub fn parse(line: &str, origin: &str) -> anyhow::Result<Self> {
        let words =
            shlex::split(line).context(format!("{origin} has a quote that is not closed"))?;
        let (executable, arguments) = words.split_first().context(format!("{origin} is empty"))?;
        Ok(Self::new(executable).with(arguments))
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    /// `scratch` becomes its folder for temporary files.
    pub fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).env("TMPDIR", scratch);
        for name in JAVA_OPTIONS {
            command.env_remove(name);
        }
        command
    }

    pub fn cannot_start(&self, error: &io::Error) -> anyhow::Error {
        let name = self.executable.display();
        let is_bare = !self.executable.as_encoded_bytes().contains(&b'/');
        match error.kind() {
            io::ErrorKind::NotFound if is_bare && Path::new(&self.executable).is_file() => {
                anyhow!("cannot find {name} on PATH; for the file in this folder, write ./{name}")
            }
            io::ErrorKind::NotFound if is_bare => anyhow!("cannot find {name} on PATH"),
            _ => anyhow!("cannot run {name}: {error}"),
        }
    }
}
