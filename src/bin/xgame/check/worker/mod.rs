//! Workers: copies of this program that start and watch all other processes, one at a time.
//!
//! A worker is outside the terminal's reach. So when the judge is suspended, it goes on holding
//! the solution to its limits; and when the judge is killed, its input ends, and it ends the
//! solution and removes its folder. Jobs and replies are lines of JSON.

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
use serde::{Deserialize, Serialize};

pub use self::{serve::serve, tool::ToolOutput};
use super::{process::Invocation, schedule::Outcome, trial::Trial};
use crate::common::{interrupt, json};

/// Not "xgame", so that killing the judge by name leaves its workers to clean up.
const NAME: &str = "check-worker";

#[derive(Serialize, Deserialize)]
enum Job {
    Tool(Invocation),
    Trial(Trial),
}

#[derive(Serialize, Deserialize)]
enum Reply {
    /// The first: its temporary folder.
    Ready(OsString),
    /// Several times a second during a job: how many boards are answered.
    Progress(usize),
    Tool(ToolOutput),
    Trial(Outcome),
    Error(String),
}

pub struct Worker {
    process: Child,
    replies: BufReader<ChildStdout>,
    /// Goes when the worker does.
    pub folder: PathBuf,
}

impl Worker {
    pub fn start() -> anyhow::Result<Self> {
        let mut command = Command::new(env::current_exe().context("cannot find this program")?);
        command.arg0(NAME).args(["check", "--worker"]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().context("cannot start a worker")?;
        let replies = BufReader::new(process.stdout.take().expect("its output is piped"));
        let mut worker = Self { process, replies, folder: PathBuf::new() };
        let Reply::Ready(folder) = worker.receive(|_| ())? else { bail!(OUT_OF_TURN) };
        worker.folder = folder.into();
        Ok(worker)
    }

    /// Runs a compiler to its end.
    pub fn run_tool(&mut self, tool: Invocation) -> anyhow::Result<ToolOutput> {
        self.send(&Job::Tool(tool))?;
        let Reply::Tool(output) = self.receive(|_| ())? else { bail!(OUT_OF_TURN) };
        Ok(output)
    }

    /// `show` is told now and then how many boards have been answered.
    pub fn run_trial(&mut self, trial: Trial, show: impl FnMut(usize)) -> anyhow::Result<Outcome> {
        match self.send(&Job::Trial(trial)).and_then(|()| self.receive(show)) {
            Ok(Reply::Trial(outcome)) => Ok(outcome),
            Ok(_) => bail!(OUT_OF_TURN),
            // Another worker may have gone already, and the program with its folder.
            Err(_) if interrupt::happened() => Ok(Outcome::default()),
            Err(error) => Err(error),
        }
    }

    fn send(&mut self, job: &Job) -> anyhow::Result<()> {
        let mut line = Vec::new();
        json::push_line(&mut line, job);
        self.process.stdin.as_mut().context("interrupted")?.write_all(&line).context(GONE)
    }

    /// The next reply that is not progress. An interrupt ends the worker's input, and so its job.
    fn receive(&mut self, mut show: impl FnMut(usize)) -> anyhow::Result<Reply> {
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line).context(GONE)?;
            match serde_json::from_str(&line).map_err(|_| anyhow!(GONE))? {
                Reply::Progress(_) if interrupt::happened() => self.process.stdin = None,
                Reply::Progress(answered) => show(answered),
                Reply::Error(message) => bail!(message),
                reply => return Ok(reply),
            }
        }
    }
}

impl Drop for Worker {
    /// Waiting ends its input first.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}

const GONE: &str = "a worker of the judge has ended";
const OUT_OF_TURN: &str = "a worker of the judge replied out of turn";
