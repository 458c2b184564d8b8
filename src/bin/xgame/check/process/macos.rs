//! A process and all that it starts, as far as macOS shows them: its group.

use std::{ffi::OsString, io, os::fd::OwnedFd};

use nix::unistd::Pid;

use super::{
    Access,
    meter::{Sample, Usage},
    system,
};

pub fn ruleset(_: &[(OsString, Access)]) -> io::Result<OwnedFd> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn adopt_orphans() {}

pub fn end_orphans() {}

/// Processor time is known only once a process has ended.
pub fn sample(leader: Pid) -> Sample {
    let usage = Usage { peak_memory: system::peak_memory_of_group(leader), ..Usage::default() };
    Sample { usage, ..Sample::default() }
}
