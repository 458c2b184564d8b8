//! The worker's own side.

use std::{
    io,
    path::{self, Path},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Context;
use tempfile::TempDir;

use super::{Job, Reply, tool};
use crate::common::{interrupt, json};

const PROGRESS_EVERY: Duration = Duration::from_millis(50);

/// Does jobs until its input ends.
pub fn serve() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_name(&std::ffi::CString::new(super::NAME)?);
    interrupt::watch()?;
    let folder = match temporary_folder(&std::env::temp_dir()) {
        Ok(folder) => folder,
        Err(error) => return json::print(&Reply::Error(format!("{error:#}"))),
    };
    json::print(&Reply::Ready(folder.path().into()))?;

    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        for job in io::stdin().lines().map_while(|line| serde_json::from_str(&line.ok()?).ok()) {
            _ = sender.send(job);
        }
        interrupt::raise();
    });
    for job in jobs {
        let reply = with_progress(|progress| work(job, folder.path(), progress));
        json::print(&reply.unwrap_or_else(|error| Reply::Error(format!("{error:#}"))))?;
        if interrupt::happened() {
            break;
        }
    }
    Ok(())
}

fn work(job: Job, folder: &Path, progress: &AtomicUsize) -> anyhow::Result<Reply> {
    let scratch = temporary_folder(folder)?;
    Ok(match job {
        Job::Tool(tool) => Reply::Tool(tool::run(&tool, scratch.path())?),
        Job::Trial(trial) => Reply::Trial(trial.run(scratch.path(), progress)?),
    })
}

/// The work has a thread of its own, as a write to a suspended judge can block.
fn with_progress<T: Send>(work: impl FnOnce(&AtomicUsize) -> T + Send) -> T {
    let progress = &AtomicUsize::new(0);
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let working = scope.spawn(move || {
            let _running = running;
            work(progress)
        });
        while ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
            _ = json::print(&Reply::Progress(progress.load(Ordering::Relaxed)));
        }
        working.join().expect("a job does not panic")
    })
}

fn temporary_folder(parent: &Path) -> anyhow::Result<TempDir> {
    path::absolute(parent)
        .and_then(|parent| tempfile::Builder::new().prefix("xgame-check-").tempdir_in(parent))
        .context("cannot make a temporary folder; see TMPDIR")
}
