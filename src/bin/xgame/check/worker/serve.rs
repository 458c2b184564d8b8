//! The worker's own side.

use std::{
    env, io,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use serde::Serialize;

use super::{ARGUMENT, WorkerJob, WorkerMessage, tool};
use crate::{
    check::{deadline::IS_CANCELLED, process::Scratch},
    common::{exit::Exit, interrupt, json},
};

const PROGRESS_EVERY: Duration = Duration::from_millis(20);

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
    let scratch = match Scratch::new(&env::temp_dir()) {
        Ok(scratch) => scratch,
        Err(error) => return send::<()>(Err(error)),
    };
    let folder = scratch.path();
    send(Ok(folder.as_os_str()))?;

    for job in read_jobs() {
        match job {
            WorkerJob::Tool { tool, copy } => work(|_| tool::run(&tool, folder, copy.as_ref()))?,
            WorkerJob::Trial(trial) => work(|answered| trial.run(folder, answered))?,
            WorkerJob::Cancel => {}
        }
        if interrupt::happened() {
            break;
        }
    }
    Ok(())
}

/// Reads on a thread of its own, so that the end of the input interrupts a job under way.
fn read_jobs() -> Receiver<WorkerJob> {
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let Ok(job) = serde_json::from_str(&line) else { break };
            IS_CANCELLED.store(matches!(job, WorkerJob::Cancel), Ordering::Relaxed);
            _ = sender.send(job);
        }
        interrupt::raise();
    });
    jobs
}

/// Does `job`, which counts the boards answered, and sends its progress and its result. The job has
/// a thread of its own, as a write to a suspended judge can block.
fn work<T: Serialize + Send>(
    job: impl FnOnce(&AtomicUsize) -> anyhow::Result<T> + Send,
) -> anyhow::Result<()> {
    let answered = &AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || _ = sender.send(job(answered)));
        loop {
            let received = results.recv_timeout(PROGRESS_EVERY);
            let boards = answered.swap(0, Ordering::Relaxed);
            _ = json::print(&WorkerMessage::<T>::Answered(boards));
            match received {
                Err(RecvTimeoutError::Timeout) => {}
                received => return send(received?),
            }
        }
    })
}

fn send<T: Serialize>(result: anyhow::Result<T>) -> anyhow::Result<()> {
    json::print(&match result {
        Ok(done) => WorkerMessage::Done(done),
        Err(error) => WorkerMessage::Error(format!("{error:#}")),
    })
}
