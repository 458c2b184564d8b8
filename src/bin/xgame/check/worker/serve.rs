//! The worker's own side.

use std::{
    env, io,
    path::{self, Path},
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Context;
use serde::Serialize;
use tempfile::TempDir;

use super::{ARGUMENT, WorkerJob, WorkerMessage, tool};
use crate::common::{exit::Exit, interrupt, json};

const PROGRESS_EVERY: Duration = Duration::from_millis(50);

/// If the judge started this process as a worker, does that work and returns its result.
pub fn serve_if_worker() -> Option<anyhow::Result<Exit>> {
    let is_worker = env::args_os().skip(1).eq([ARGUMENT]);
    is_worker.then(|| serve().map(|()| Exit::Success))
}

/// Does jobs until its input ends.
fn serve() -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_name(&std::ffi::CString::new(super::NAME)?);
    interrupt::watch()?;
    let folder = match temporary_folder(&env::temp_dir()) {
        Ok(folder) => folder,
        Err(error) => return send::<()>(Err(error)),
    };
    send(Ok(folder.path().as_os_str()))?;

    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        for job in io::stdin().lines().map_while(|line| serde_json::from_str(&line.ok()?).ok()) {
            _ = sender.send(job);
        }
        interrupt::raise();
    });
    for job in jobs {
        match job {
            WorkerJob::Tool(tool) => work(folder.path(), |scratch, _| tool::run(&tool, scratch))?,
            WorkerJob::Trial(trial) => work(folder.path(), |dir, count| trial.run(dir, count))?,
        }
        if interrupt::happened() {
            break;
        }
    }
    Ok(())
}

/// Does `job` in a new scratch folder, and sends its progress and its result. The job has a thread
/// of its own, as a write to a suspended judge can block.
fn work<T: Serialize + Send>(
    folder: &Path,
    job: impl FnOnce(&Path, &AtomicUsize) -> anyhow::Result<T> + Send,
) -> anyhow::Result<()> {
    let (answered, (sender, results)) = (&AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(move || {
            _ = sender.send(temporary_folder(folder).and_then(|it| job(it.path(), answered)));
        });
        loop {
            let result = results.recv_timeout(PROGRESS_EVERY);
            _ = json::print(&WorkerMessage::<T>::Answered(answered.swap(0, Ordering::Relaxed)));
            if !matches!(result, Err(RecvTimeoutError::Timeout)) {
                return send(result?);
            }
        }
    })
}

fn send<T: Serialize>(result: anyhow::Result<T>) -> anyhow::Result<()> {
    let failed = |error| WorkerMessage::Error(format!("{error:#}"));
    json::print(&result.map_or_else(failed, WorkerMessage::Done))
}

fn temporary_folder(parent: &Path) -> anyhow::Result<TempDir> {
    path::absolute(parent)
        .and_then(|parent| tempfile::Builder::new().prefix("xgame-check-").tempdir_in(parent))
        .context("cannot make a temporary folder; see TMPDIR")
}
