//! Workers: copies of this program that start and watch all other processes, one at a time.
//!
//! The terminal's signals do not reach a worker. So when the judge is suspended, the worker still
//! enforces the solution's limits. When the judge is killed, the worker's input ends, and it ends
//! the solution and removes its folder. Jobs and messages are lines of JSON.

mod serve;
mod tool;

use std::{
    env,
    ffi::OsString,
    io::{BufRead, BufReader, Write},
    num::NonZero,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    sync::Mutex,
    thread,
};

use anyhow::{Context, anyhow, bail};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::{
    serve::serve_if_worker,
    tool::{ToolEnd, ToolOutput},
};
use super::{
    MEGABYTE,
    process::Invocation,
    program::java_resident_limit,
    trial::{Outcome, Trial},
};
use crate::common::{interrupt, json};

/// Not "xgame", so that killing the judge by name leaves its workers to clean up.
const NAME: &str = "check-worker";
/// A worker's only argument. It is no part of the command line that users see.
const ARGUMENT: &str = "__worker";
const GONE: &str = "a worker of the judge has ended";

#[derive(Serialize, Deserialize)]
enum WorkerJob {
    Tool {
        tool: Invocation,
        copy: OsString,
    },
    Trial(Trial),
    /// Ends the trial under way, if there is one, as its deadline would. It has no reply.
    Cancel,
}

#[derive(Serialize, Deserialize)]
enum WorkerMessage<T> {
    /// Sent several times a second during a job: how many more boards have been answered.
    Answered(usize),
    /// The result of a job. A worker's first message has its temporary folder instead.
    Done(T),
    Error(String),
}

pub struct CheckWorker {
    pub number: usize,
    process: Child,
    messages: BufReader<ChildStdout>,
    /// The worker removes this folder when it ends.
    pub folder: PathBuf,
}

/// One for each core, as far as the free memory lets each solution use its `megabytes`.
pub fn how_many(megabytes: u64) -> usize {
    let Ok(mut system) = sysinfo::System::new() else { return 1 };
    system.refresh_memory();
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
    let fitting = free / java_resident_limit(megabytes * MEGABYTE);
    thread::available_parallelism().map_or(1, NonZero::get).min(fitting as usize).max(1)
}

/// Has each worker take the next job whenever it is free. The results are in the jobs' order.
pub fn share_out<Job: Send, Done: Send>(
    workers: &mut [CheckWorker],
    jobs: Vec<Job>,
    run: impl Fn(&mut CheckWorker, Job) -> Done + Sync,
) -> Vec<Done> {
    let mut results = Vec::from_iter(jobs.iter().map(|_| None));
    let workers = workers.iter_mut().take(jobs.len());
    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for worker in workers {
            scope.spawn(|| {
                while let Some((job, result)) = next() {
                    *result = Some(run(worker, job));
                }
            });
        }
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

impl CheckWorker {
    pub fn start(number: usize) -> anyhow::Result<Self> {
        let mut command = Command::new(env::current_exe().context("cannot find this program")?);
        command.arg0(NAME).arg(ARGUMENT).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().context("cannot start a worker")?;
        let messages = BufReader::new(process.stdout.take().expect("its output is piped"));
        let mut worker = Self { number, process, messages, folder: PathBuf::new() };
        worker.folder = worker.receive::<OsString>(|_| true)?.into();
        Ok(worker)
    }

    /// Runs a compiler to its end, on the submission in `copy`.
    pub fn run_tool(&mut self, tool: Invocation, copy: &Path) -> anyhow::Result<ToolOutput> {
        self.send(&WorkerJob::Tool { tool, copy: copy.into() })?;
        self.receive(|_| true)
    }

    /// The trial ends early if its next board is no longer needed, which `is_needed` tells from the
    /// number of boards answered.
    pub fn run_trial(
        &mut self,
        trial: Trial,
        bar: &ProgressBar,
        is_needed: impl Fn(usize) -> bool,
    ) -> anyhow::Result<Outcome> {
        let mut answered = 0;
        let goes_on = |boards| {
            bar.inc(boards as u64);
            answered += boards;
            is_needed(answered)
        };
        match self.send(&WorkerJob::Trial(trial)).and_then(|()| self.receive(goes_on)) {
            // Another worker may have ended already, and removed the built program.
            Err(_) if interrupt::happened() => Ok(Outcome::default()),
            result => result,
        }
    }

    fn send(&mut self, job: &WorkerJob) -> anyhow::Result<()> {
        let mut line = Vec::new();
        json::push_line(&mut line, job);
        self.process.stdin.as_mut().context("interrupted")?.write_all(&line).context(GONE)
    }

    /// Waits for a result. After an interrupt it closes the worker's input, which ends its job.
    fn receive<T: DeserializeOwned>(
        &mut self,
        mut goes_on: impl FnMut(usize) -> bool,
    ) -> anyhow::Result<T> {
        loop {
            let mut line = String::new();
            self.messages.read_line(&mut line).context(GONE)?;
            match serde_json::from_str(&line).map_err(|_| anyhow!(GONE))? {
                WorkerMessage::Answered(_) if interrupt::happened() => self.process.stdin = None,
                WorkerMessage::Answered(boards) if goes_on(boards) => {}
                WorkerMessage::Answered(_) => self.send(&WorkerJob::Cancel)?,
                WorkerMessage::Done(result) => return Ok(result),
                WorkerMessage::Error(message) => bail!(message),
            }
        }
    }
}

impl Drop for CheckWorker {
    /// `wait` closes the worker's input first, which tells it to end.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
