//! A child process that is fed, read and measured without blocking, and leaves nothing behind.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod family;
mod invocation;
#[cfg(target_os = "linux")]
mod landlock;
mod meter;
mod prints;
mod scratch;
mod system;

use std::{
    ffi::OsString,
    io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write},
    os::fd::{AsFd, AsRawFd},
    process::{Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use nix::{
    errno::Errno,
    fcntl::{FcntlArg, OFlag, fcntl},
    poll::{PollFd, PollFlags, poll},
    sys::{
        signal::{SIGKILL, SIGSTOP, SIGURG, killpg},
        wait::waitpid,
    },
    unistd::Pid,
};
use serde::{Deserialize, Serialize};

pub use self::{
    invocation::Invocation,
    meter::Usage,
    prints::{sanitize, shorten},
    scratch::Scratch,
};
use self::{meter::Meter, prints::Prints};

/// How often a process is measured, in milliseconds.
pub const TICK: u8 = 10;
/// As much as a pipe holds.
const READ_SIZE: usize = 64 * 1024;

/// Where a process reads its input and writes its output. Whatever else it writes is *prints*.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    /// No input; standard output and standard error are both its output.
    Tool,
    /// Standard input and output.
    Standard,
    /// Files 3 and 4, out of the way of a solution's own reading and printing.
    Driver,
}

/// How to start a process.
pub struct Setup {
    pub channels: Channels,
    /// The size of its stack in bytes, if not the system's usual one.
    pub stack: Option<u64>,
    /// If not, its prints go nowhere, which is quicker.
    pub keeps_prints: bool,
    /// If it is confined, the only files and folders that it may reach.
    pub allowed: Option<Vec<(OsString, Access)>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
    /// It may make, use and remove files in the folder, but not list them.
    FilesByName,
}

pub fn can_confine() -> bool {
    family::ruleset(&[]).is_ok()
}

pub struct Process {
    leader: Pid,
    status: Option<ExitStatus>,
    /// Setting this to `None` ends its input.
    pub input_pipe: Option<PipeWriter>,
    output_pipe: Option<PipeReader>,
    prints_pipe: Option<PipeReader>,
    prints: Prints,
    /// Whether the latest exchange brought only a few bytes.
    is_trickling: bool,
    /// How long small writes are left to pile up.
    nap: Duration,
    buffer: Box<[u8]>,
    /// What is still to be sent.
    pub input: Vec<u8>,
    /// The output that has arrived, until the caller takes it.
    pub output: Vec<u8>,
    pub meter: Meter,
}

impl Process {
    pub fn start(mut command: Command, setup: Setup) -> io::Result<Self> {
        let Setup { channels, stack, keeps_prints, allowed } = setup;
        let (its_input, input) = io::pipe()?;
        let (output, its_output) = io::pipe()?;
        let (prints, its_prints) = io::pipe()?;
        for ours in [input.as_fd(), output.as_fd(), prints.as_fd()] {
            fcntl(ours, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        }
        let for_prints = || match keeps_prints {
            true => its_prints.try_clone().map(Stdio::from),
            false => Ok(Stdio::null()),
        };
        command.stdin(Stdio::null()).stdout(for_prints()?).stderr(for_prints()?);
        let mut files_3_and_4 = None;
        match channels {
            Channels::Tool => {
                command.stdout(its_output.try_clone()?).stderr(its_output.try_clone()?);
            }
            Channels::Standard => {
                command.stdin(its_input.try_clone()?).stdout(its_output.try_clone()?);
            }
            Channels::Driver => {
                files_3_and_4 = Some([its_input.as_raw_fd(), its_output.as_raw_fd()]);
            }
        }
        let ruleset = allowed.as_deref().map(family::ruleset).transpose()?;
        system::prepare(&mut command, stack, files_3_and_4, ruleset);
        family::adopt_orphans();
        Ok(Self {
            leader: Pid::from_raw(command.spawn()?.id() as i32),
            status: None,
            input_pipe: Some(input),
            output_pipe: Some(output),
            prints_pipe: Some(prints),
            is_trickling: false,
            // The next fresh board waits for this one's answer, but shared boards are sent ahead.
            nap: Duration::from_micros(if keeps_prints { 200 } else { 1000 }),
            buffer: vec![0; READ_SIZE].into(),
            input: Vec::new(),
            output: Vec::new(),
            prints: Prints::default(),
            meter: Meter::start(),
        })
    }

    /// Sends input and receives output, waiting a tick at most. Returns the status once the process
    /// has ended and all that it wrote has been received.
    pub fn exchange(&mut self) -> io::Result<Option<ExitStatus>> {
        let had_input = !self.input.is_empty();
        self.send();
        // The process may be waiting for the end of its input, which the caller can now give it.
        let has_just_sent_all = had_input && self.input.is_empty();
        if self.status.is_none() && !has_just_sent_all {
            self.wait_for_pipes()?;
        }
        let output = receive(&mut self.output_pipe, &mut self.buffer)?;
        self.output.extend(&self.buffer[..output]);
        let prints = self.receive_prints()?;
        self.is_trickling = (1..READ_SIZE / 4).contains(&(output + prints));
        if self.status.is_some() {
            return Ok(self.status.filter(|_| output + prints == 0));
        }
        if let Some((status, usage)) = system::try_reap(self.leader)? {
            self.meter.charge(usage);
            self.status = Some(status);
            _ = killpg(self.leader, SIGKILL);
            family::end_orphans();
        }
        Ok(None)
    }

    pub fn has_ended(&self) -> bool {
        self.status.is_some()
    }

    /// The prints so far, those still in their pipe included.
    pub fn prints(&mut self) -> &mut Prints {
        _ = self.receive_prints();
        &mut self.prints
    }

    /// Gives the C++ driver a moment to flush the solution's prints. Others ignore the signal.
    pub fn ask_for_prints(&self) {
        if self.status.is_none() && killpg(self.leader, SIGURG).is_ok() {
            thread::sleep(Duration::from_millis(5 * u64::from(TICK)));
        }
    }

    /// Keeps the process and its group from running any further. Killing them would close their
    /// pipes, and one of them might write something in response.
    pub fn freeze(&self) {
        if self.status.is_none() {
            _ = killpg(self.leader, SIGSTOP);
        }
    }

    pub fn measure(&mut self) {
        self.meter.record(family::sample(self.leader));
    }

    fn receive_prints(&mut self) -> io::Result<usize> {
        let count = receive(&mut self.prints_pipe, &mut self.buffer)?;
        self.prints.push(&self.buffer[..count]);
        Ok(count)
    }

    fn wait_for_pipes(&self) -> io::Result<()> {
        let readers = [&self.output_pipe, &self.prints_pipe].into_iter().flatten();
        let writer = self.input_pipe.iter().filter(|_| !self.input.is_empty());
        let mut pipes: Vec<PollFd> = readers
            .map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
            .chain(writer.map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLOUT)))
            .collect();
        // Waking for every small write would slow the writer, so those are left to pile up. With
        // no pipe open there is nothing to poll, and the process is likely about to end.
        if self.is_trickling || pipes.is_empty() {
            thread::sleep(self.nap);
            return Ok(());
        }
        match poll(&mut pipes, TICK) {
            Ok(_) | Err(Errno::EINTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Writes as much of the input as its pipe takes.
    fn send(&mut self) {
        let Some(pipe) = self.input_pipe.as_mut().filter(|_| !self.input.is_empty()) else {
            return;
        };
        match pipe.write(&self.input) {
            Ok(count) => {
                self.input.drain(..count);
                // Wake for the answer to this input at once, however short it is.
                self.is_trickling = false;
            }
            Err(error) if is_temporary(&error) => {}
            // It has stopped reading, which its answers will show.
            Err(_) => self.input_pipe = None,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            _ = killpg(self.leader, SIGKILL);
            while waitpid(self.leader, None) == Err(Errno::EINTR) {}
            family::end_orphans();
        }
    }
}

/// Reads once, and says how many bytes came. Closes the pipe at its end.
fn receive(pipe: &mut Option<PipeReader>, buffer: &mut [u8]) -> io::Result<usize> {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        None | Some(Ok(0)) => *pipe = None,
        Some(Ok(count)) => return Ok(count),
        Some(Err(error)) if is_temporary(&error) => {}
        Some(Err(error)) => return Err(error),
    }
    Ok(0)
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
