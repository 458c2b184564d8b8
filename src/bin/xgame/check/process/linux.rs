//! A process and all that it starts, as /proc shows them.

use std::time::Duration;

use nix::{
    sys::{
        prctl,
        signal::{SIGKILL, kill},
        wait::waitpid,
    },
    unistd::Pid,
};
use procfs::process::{Process, Task, all_processes};

pub use super::landlock::ruleset;
use super::meter::Sample;

/// Makes orphans our children, so that those that leave their group can still be found.
pub fn adopt_orphans() {
    _ = prctl::set_child_subreaper(true);
}

/// Kills and reaps whatever the latest process left. A worker runs only one at a time.
pub fn end_orphans() {
    loop {
        let mut killed = children(Pid::this());
        killed.retain(|&orphan| kill(orphan, SIGKILL).is_ok());
        if killed.is_empty() {
            return;
        }
        for orphan in killed {
            _ = waitpid(orphan, None);
        }
    }
}

/// Measures every descendant of this worker: the solution, its children and its orphans.
pub fn sample(_leader: Pid) -> Sample {
    let mut sample = Sample::default();
    let mut family = children(Pid::this());
    while let Some(id) = family.pop() {
        family.extend(children(id));
        // It may end at any moment, and is then left out.
        let Ok(process) = Process::new(id.as_raw()) else { continue };
        let Ok(stat) = process.stat() else { continue };
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        sample.usage.processor_time +=
            Duration::from_secs(ticks) / procfs::ticks_per_second() as u32;
        let peak_kilobytes = process.status().ok().and_then(|status| status.vmhwm);
        let peak = peak_kilobytes.map_or(stat.rss * procfs::page_size(), |peak| peak * 1024);
        sample.usage.peak_memory = sample.usage.peak_memory.max(peak);
        let wait = |it: Task| Some((it.tid, Duration::from_nanos(it.schedstat().ok()?.run_delay)));
        sample.waits.extend(process.tasks().into_iter().flatten().flatten().filter_map(wait));
    }
    sample
}

/// Most kernels list each thread's children. On the others, every process must be looked at.
fn children(parent: Pid) -> Vec<Pid> {
    listed_children(parent).unwrap_or_else(|| children_by_search(parent))
}

fn listed_children(parent: Pid) -> Option<Vec<Pid>> {
    let mut ids = Vec::new();
    for thread in Process::new(parent.as_raw()).ok()?.tasks().ok()? {
        ids.extend(thread.ok()?.children().ok()?.into_iter().map(|id| Pid::from_raw(id as i32)));
    }
    Some(ids)
}

fn children_by_search(parent: Pid) -> Vec<Pid> {
    let stats = all_processes().into_iter().flatten().filter_map(|it| it.ok()?.stat().ok());
    stats.filter(|stat| stat.ppid == parent.as_raw()).map(|stat| Pid::from_raw(stat.pid)).collect()
}

#[test]
fn a_search_of_all_processes_finds_the_children_that_the_kernel_lists() {
    let mut child = std::process::Command::new("true").spawn().unwrap();
    for found in [children(Pid::this()), children_by_search(Pid::this())] {
        assert_eq!(found, [Pid::from_raw(child.id() as i32)]);
    }
    child.wait().unwrap();
}
