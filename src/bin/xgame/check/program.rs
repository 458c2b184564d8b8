//! A solution that is ready to start.

use std::{env, ffi::OsString, path::Path};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{
    MEGABYTE,
    process::{Channels, Invocation, Launch},
    schedule::Isolation,
    source::Language,
};

/// The system refuses to start a thread whose stack is larger than all its memory.
const MOST_STACK: u64 = 2048 * MEGABYTE;

/// The contest counts no leak, and a sanitizer that only prints would go unseen.
const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    ("ASAN_OPTIONS", "detect_leaks=0"),
    ("TSAN_OPTIONS", "halt_on_error=1"),
    ("UBSAN_OPTIONS", "halt_on_error=1"),
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub invocation: Invocation,
    /// Of a class, which runs inside a driver. A command has none.
    pub language: Option<Language>,
}

impl Program {
    pub fn command(line: &str) -> anyhow::Result<Self> {
        let words = shlex::split(line).context("--command has a quote that is not closed")?;
        let (executable, arguments) = words.split_first().context("--command is empty")?;
        Ok(Self { invocation: Invocation::new(executable).with(arguments), language: None })
    }

    pub fn is_class(&self) -> bool {
        self.language.is_some()
    }

    pub fn is_java(&self) -> bool {
        self.language == Some(Language::Java)
    }

    /// The limit on a process's resident size. Java holds the solution to `memory` itself, and
    /// needs room for a full heap, a full stack and its machine.
    pub fn resident_limit(&self, memory: u64) -> u64 {
        if self.is_java() { 2 * memory + 192 * MEGABYTE } else { memory }
    }

    /// `scratch` is a folder for whatever files it writes.
    pub fn launch(&self, memory: u64, isolation: Isolation, scratch: &Path) -> Launch {
        // More than the limit, so that endless recursion always meets that first.
        let stack = (memory + 64 * MEGABYTE).min(MOST_STACK);
        let mut command = self.invocation.command(scratch);
        command.env("ONLINE_JUDGE", "1");
        for (name, ours) in SANITIZER_OPTIONS {
            let theirs = env::var_os(name).unwrap_or_default();
            command.env(name, OsString::from_iter([ours.into(), ":".into(), theirs]));
        }
        if self.is_class() {
            command.current_dir(scratch).env("XGAME_STACK", stack.to_string());
            command.env(
                "XGAME_ISOLATION",
                match isolation {
                    Isolation::Shared => "shared",
                    Isolation::Restored => "restored",
                    Isolation::Fresh => "fresh",
                },
            );
        }
        // Or else each forked board would link the same functions again.
        command.envs((self.language == Some(Language::Cpp)).then_some(("LD_BIND_NOW", "1")));
        Launch {
            command,
            channels: if self.is_class() { Channels::Driver } else { Channels::Standard },
            stack: Some(stack),
            keeps_prints: isolation == Isolation::Fresh,
        }
    }
}
