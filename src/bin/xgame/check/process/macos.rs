//! A process and all that it starts, as far as macOS shows them: its group.

use nix::unistd::Pid;

use super::{meter::Sample, system};

pub fn adopt_orphans() {}

pub fn end_orphans() {}

pub fn sample(leader: Pid) -> Sample {
    Sample { peak_memory: system::peak_memory_of_group(leader), ..Sample::default() }
}
