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
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, anyhow, bail};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::{
    serve::serve_if_worker,
    tool::{ToolEnd, ToolOutput},
};
use super::{
    process::Invocation,
    trial::{Outcomes, Trial, TrialResult},
};
use crate::common::{interrupt, json};

/// Not "xgame", so that killing the judge by name leaves its workers to clean up.
const NAME: &str = "check-worker";
/// A worker's only argument. It is no part of the command line that users see.
const ARGUMENT: &str = "__worker";
const GONE: &str = "a worker of the judge has ended";

#[derive(Serialize, Deserialize)]
enum WorkerJob {
    Tool(Invocation),
    Trial(Trial),
    EachBoard(Trial),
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
    process: Child,
    messages: BufReader<ChildStdout>,
    /// The worker removes this folder when it ends.
    pub folder: PathBuf,
}

impl CheckWorker {
    pub fn start() -> anyhow::Result<Self> {
        let mut command = Command::new(env::current_exe().context("cannot find this program")?);
        command.arg0(NAME).arg(ARGUMENT).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().context("cannot start a worker")?;
        let messages = BufReader::new(process.stdout.take().expect("its output is piped"));
        let mut worker = Self { process, messages, folder: PathBuf::new() };
        worker.folder = worker.receive::<OsString>(&ProgressBar::hidden())?.into();
        Ok(worker)
    }

    /// Runs a compiler to its end.
    pub fn run_tool(&mut self, tool: Invocation) -> anyhow::Result<ToolOutput> {
        self.run(&WorkerJob::Tool(tool), &ProgressBar::hidden())
    }

    /// Runs a trial's boards up to the first fault.
    pub fn run_trial(&mut self, trial: Trial, bar: &ProgressBar) -> anyhow::Result<TrialResult> {
        self.run_boards(&WorkerJob::Trial(trial), bar)
    }

    /// Runs each of a trial's boards fresh, and goes on after a fault.
    pub fn run_each(&mut self, trial: Trial, bar: &ProgressBar) -> anyhow::Result<Outcomes> {
        self.run_boards(&WorkerJob::EachBoard(trial), bar)
    }

    fn run_boards<T: DeserializeOwned + Default>(
        &mut self,
        job: &WorkerJob,
        bar: &ProgressBar,
    ) -> anyhow::Result<T> {
        match self.run(job, bar) {
            // Another worker may have ended already, and removed the built program.
            Err(_) if interrupt::happened() => Ok(T::default()),
            result => result,
        }
    }

    fn run<T: DeserializeOwned>(
        &mut self,
        job: &WorkerJob,
        bar: &ProgressBar,
    ) -> anyhow::Result<T> {
        let mut line = Vec::new();
        json::push_line(&mut line, job);
        self.process.stdin.as_mut().context("interrupted")?.write_all(&line).context(GONE)?;
        self.receive(bar)
    }

    /// Waits for a result. After an interrupt it closes the worker's input, which ends its job.
    fn receive<T: DeserializeOwned>(&mut self, bar: &ProgressBar) -> anyhow::Result<T> {
        loop {
            let mut line = String::new();
            self.messages.read_line(&mut line).context(GONE)?;
            match serde_json::from_str(&line).map_err(|_| anyhow!(GONE))? {
                WorkerMessage::Answered(_) if interrupt::happened() => self.process.stdin = None,
                WorkerMessage::Answered(boards) => bar.inc(boards as u64),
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
