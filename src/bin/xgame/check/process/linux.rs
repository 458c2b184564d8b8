//! A process and all that it starts, as /proc shows them.

use std::{fs, sync::OnceLock, time::Duration};

use nix::{
    sys::{
        prctl,
        signal::{SIGKILL, kill},
        wait::waitpid,
    },
    unistd::{Pid, getsid},
};

use super::meter::Sample;

/// Children that this process had before it started any, as after a shell's `exec`.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

/// Makes orphans our children, so that those that leave their group can still be found.
pub fn adopt_orphans() {
    INHERITED.get_or_init(|| {
        _ = prctl::set_child_subreaper(true);
        children(Pid::this())
    });
}

/// Kills and reaps whatever the latest process left. Only one runs at a time.
pub fn end_orphans() {
    loop {
        let killed: Vec<Pid> = ours().filter(|&orphan| kill(orphan, SIGKILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        for orphan in killed {
            _ = waitpid(orphan, None);
        }
    }
}

pub fn sample(leader: Pid) -> Sample {
    let mut sample = Sample::default();
    let mut family: Vec<Pid> = ours().filter(|&child| child != leader).chain([leader]).collect();
    while let Some(process) = family.pop() {
        family.extend(children(process));
        sample.peak_memory = sample.peak_memory.max(peak_memory(process).unwrap_or(0));
        let waits = threads(process).filter_map(|thread| Some((thread, wait(process, thread)?)));
        sample.waits.extend(waits);
    }
    sample
}

fn ours() -> impl Iterator<Item = Pid> {
    let is_inherited = |child: &Pid| INHERITED.get().is_some_and(|all| all.contains(child));
    let children = children(Pid::this()).into_iter();
    children.filter(move |child| !is_inherited(child) && getsid(Some(*child)) != getsid(None))
}

fn threads(process: Pid) -> impl Iterator<Item = i32> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn children(process: Pid) -> Vec<Pid> {
    let list = |thread| fs::read_to_string(format!("/proc/{process}/task/{thread}/children")).ok();
    let lists: String = threads(process).filter_map(list).collect();
    lists.split_whitespace().filter_map(|word| word.parse().ok()).map(Pid::from_raw).collect()
}

fn peak_memory(process: Pid) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kilobytes = status.split_once("\nVmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

fn wait(process: Pid, thread: i32) -> Option<Duration> {
    let times = fs::read_to_string(format!("/proc/{process}/task/{thread}/schedstat")).ok()?;
    times.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}
