//! A process and all that it starts, as /proc shows them.

use std::{fs, time::Duration};

use nix::{
    sys::{
        prctl,
        signal::{SIGKILL, kill},
        wait::waitpid,
    },
    unistd::Pid,
};

use super::meter::{Sample, Usage};

/// The unit of times in /proc, whatever the kernel's own tick.
const CLOCK_TICK: Duration = Duration::from_millis(10);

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

pub fn sample(leader: Pid) -> Sample {
    let mut sample = Sample::default();
    let mut family = children(Pid::this());
    family.retain(|&child| child != leader);
    family.push(leader);
    while let Some(process) = family.pop() {
        family.extend(children(process));
        let Usage { processor_time: time, peak_memory: peak } = &mut sample.usage;
        *time += processor_time(process).unwrap_or_default();
        *peak = peak_memory(process).unwrap_or(0).max(*peak);
        let waits = threads(process).filter_map(|thread| Some((thread, wait(process, thread)?)));
        sample.waits.extend(waits);
    }
    sample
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

/// Of its threads, and of the children that it has waited for.
fn processor_time(process: Pid) -> Option<Duration> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    times.map(|ticks| Some(CLOCK_TICK * ticks.parse().ok()?)).sum()
}

fn wait(process: Pid, thread: i32) -> Option<Duration> {
    let times = fs::read_to_string(format!("/proc/{process}/task/{thread}/schedstat")).ok()?;
    times.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}
