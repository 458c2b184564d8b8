//! A solution that is ready to start, and its limits.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use nix::sys::resource::{Resource, getrlimit};
use serde::{Deserialize, Serialize};

use super::{
    MEGABYTE, Options,
    confinement::Confinement,
    language::Language,
    process::{Channels, Invocation, Process, Setup},
};

/// The system refuses to start a thread whose stack is larger than all its memory.
const MOST_STACK: u64 = 2048 * MEGABYTE;

/// What Java's virtual machine may take for itself, with the heap's room for new objects.
const JAVA_MACHINE: u64 = 96 * MEGABYTE;

/// The contest does not mind a leak. Any other complaint must end the process, or it goes unseen.
const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0"),
    ("TSAN_OPTIONS", "halt_on_error=1"),
    ("UBSAN_OPTIONS", "halt_on_error=1"),
];

/// How well a board is kept from what earlier boards left in memory, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Isolation {
    /// Many boards run in one process.
    Shared,
    /// Many boards run in one process, whose globals are put back after each.
    Restored,
    /// As in the contest. The C++ and Python drivers fork before any code of the solution's has
    /// run, the Java driver takes a new class loader, and a command is started again.
    Fresh,
}

/// How to start a class that has been built.
pub struct Launch {
    pub invocation: Invocation,
    /// The files and folders of its language that it needs in order to run.
    pub installation: Vec<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub invocation: Invocation,
    /// A class has a language, and runs inside a driver. A command has neither.
    pub language: Option<Language>,
    /// A copy of a class's submission for each worker, so that none sees what another writes.
    pub copies: Vec<OsString>,
    /// The paths, within a copy, of the data that each board finds in its working folder.
    pub data: Vec<OsString>,
    pub confinement: Option<Confinement>,
    /// For each board.
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
}

impl Program {
    /// As a command.
    pub fn new(invocation: Invocation, options: &Options) -> Self {
        let (time_limit, memory_limit) = (options.time_limit, options.memory * MEGABYTE);
        Self {
            invocation,
            language: None,
            copies: Vec::new(),
            data: Vec::new(),
            confinement: None,
            time_limit,
            memory_limit,
        }
    }

    pub fn is_class(&self) -> bool {
        self.language.is_some()
    }

    pub fn is_java(&self) -> bool {
        self.language == Some(Language::Java)
    }

    /// The limit on a process's resident size, which includes its heap and its stack. Java's size
    /// also includes dead objects, so its heap and its stack each get the limit, which the virtual
    /// machine holds them to.
    pub fn resident_limit(&self) -> u64 {
        if self.is_java() { java_resident_limit(self.memory_limit) } else { self.memory_limit }
    }

    /// The size of the solution's stack. Java reports a full stack as a lack of memory. In other
    /// languages it is a crash, so they get more, and endless recursion meets the limit first.
    fn stack(&self) -> u64 {
        let spare = if self.is_java() { 0 } else { 64 * MEGABYTE };
        (self.memory_limit + spare).min(MOST_STACK)
    }

    /// Whether the driver must start a thread to get its stack. Java's main thread has a fixed
    /// stack, and so has Python's on macOS. Elsewhere the system may limit the main thread's.
    fn needs_thread(&self) -> bool {
        let is_limited =
            getrlimit(Resource::RLIMIT_STACK).is_ok_and(|(_, most)| most < self.stack());
        self.is_java() || cfg!(target_os = "macos") || is_limited
    }

    /// `scratch` is a folder for whatever files the solution writes.
    pub fn start(
        &self,
        isolation: Isolation,
        scratch: &Path,
        copy: Option<&Path>,
    ) -> anyhow::Result<Process> {
        let mut command = self.invocation.command(scratch);
        command.args(copy);
        let allowed = self.confinement.as_ref().map(|it| it.prepare(&mut command, scratch));
        command.env("ONLINE_JUDGE", "1");
        // Otherwise the order of a set of strings, and with it a mark, changes from run to run.
        command.env("PYTHONHASHSEED", "0");
        for (name, ours) in SANITIZER_OPTIONS {
            let theirs = env::var_os(name).unwrap_or_default();
            command.env(name, OsString::from_iter([ours.into(), ":".into(), theirs]));
        }
        if self.is_class() {
            let thread_stack = if self.needs_thread() { self.stack() } else { 0 };
            command.current_dir(scratch);
            command.env("XGAME_THREAD_STACK", thread_stack.to_string());
            command.env("XGAME_ISOLATION", format!("{isolation:?}"));
        }
        if self.language == Some(Language::Cpp) {
            // Without this, each forked board would link the same library functions again.
            command.env("LD_BIND_NOW", "1");
        }
        let setup = Setup {
            channels: if self.is_class() { Channels::Driver } else { Channels::Standard },
            stack: Some(self.stack()),
            // Only a fresh board is ever reported, so the prints of other boards are of no use.
            keeps_prints: isolation == Isolation::Fresh,
            allowed,
        };
        Process::start(command, setup).map_err(|error| self.invocation.cannot_start(&error))
    }
}

/// In bytes. No other language may take as much.
pub fn java_resident_limit(memory_limit: u64) -> u64 {
    2 * memory_limit + JAVA_MACHINE
}
