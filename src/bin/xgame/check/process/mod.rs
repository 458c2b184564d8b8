//! A child process that is fed, read and measured without blocking, and leaves nothing behind.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod family;
mod meter;
mod prints;
mod system;

use std::{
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
        signal::{SIGKILL, killpg},
        wait::waitpid,
    },
    unistd::Pid,
};

use self::{meter::Meter, prints::Prints};

/// How often a process is looked at, in milliseconds.
pub const TICK: u8 = 10;
/// As much as a pipe holds.
const READ_SIZE: usize = 64 * 1024;

/// Where a process reads its input and writes its output. All else that it writes is prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    /// It has neither.
    Tool,
    /// Standard input and output.
    Command,
    /// Files 3 and 4, out of the way of a solution's own reading and printing.
    Driver,
}

pub struct Launch {
    pub command: Command,
    pub wiring: Wiring,
    pub stack: Option<u64>,
    pub keeps_prints: bool,
}

pub struct Process {
    leader: Pid,
    status: Option<ExitStatus>,
    input_pipe: Option<PipeWriter>,
    output_pipe: Option<PipeReader>,
    prints_pipe: Option<PipeReader>,
    prints: Prints,
    /// Whether the latest exchange brought only a few bytes.
    is_trickling: bool,
    /// What is still to be sent.
    pub input: Vec<u8>,
    /// What has come, until the caller takes it.
    pub output: Vec<u8>,
    pub meter: Meter,
}

impl Process {
    pub fn start(Launch { mut command, wiring, stack, keeps_prints }: Launch) -> io::Result<Self> {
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
        if wiring == Wiring::Command {
            command.stdin(its_input.try_clone()?).stdout(its_output.try_clone()?);
        }
        let extra = [its_input.as_raw_fd(), its_output.as_raw_fd()];
        system::prepare(&mut command, stack, (wiring == Wiring::Driver).then_some(extra));
        family::adopt_orphans();
        Ok(Self {
            leader: Pid::from_raw(command.spawn()?.id() as i32),
            status: None,
            input_pipe: Some(input),
            output_pipe: Some(output),
            prints_pipe: Some(prints),
            is_trickling: false,
            input: Vec::new(),
            output: Vec::new(),
            prints: Prints::default(),
            meter: Meter::start(),
        })
    }

    pub fn close_input(&mut self) {
        self.input_pipe = None;
    }

    /// Moves what bytes it can, waiting a tick at most. Returns the status once the process has
    /// ended and all that it wrote is in.
    pub fn exchange(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            self.wait_for_pipes()?;
        }
        self.send();
        let output = receive(&mut self.output_pipe, |bytes| self.output.extend(bytes))?;
        let prints = receive(&mut self.prints_pipe, |bytes| self.prints.push(bytes))?;
        self.is_trickling = (1..READ_SIZE / 4).contains(&(output + prints));
        if self.status.is_some() {
            return Ok(self.status.filter(|_| output + prints == 0));
        }
        if let Some((status, peak_memory)) = system::try_reap(self.leader)? {
            self.meter.peak_memory = self.meter.peak_memory.max(peak_memory);
            self.status = Some(status);
            _ = killpg(self.leader, SIGKILL);
            family::end_orphans();
        }
        Ok(None)
    }

    /// The prints so far, those still in their pipe included.
    pub fn prints(&mut self) -> &Prints {
        _ = receive(&mut self.prints_pipe, |bytes| self.prints.push(bytes));
        &self.prints
    }

    pub fn measure(&mut self) {
        self.meter.record(family::sample(self.leader));
    }

    fn wait_for_pipes(&self) -> io::Result<()> {
        let readers = [&self.output_pipe, &self.prints_pipe].into_iter().flatten();
        let writer = self.input_pipe.iter().filter(|_| !self.input.is_empty());
        let mut pipes: Vec<PollFd> = readers
            .map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
            .chain(writer.map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLOUT)))
            .collect();
        // Waking for every small write would slow the writer. With no pipe open, it is about to end.
        if self.is_trickling || pipes.is_empty() {
            thread::sleep(Duration::from_micros(200));
            return Ok(());
        }
        match poll(&mut pipes, TICK) {
            Ok(_) | Err(Errno::EINTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    fn send(&mut self) {
        let Some(pipe) = self.input_pipe.as_mut().filter(|_| !self.input.is_empty()) else {
            return;
        };
        match pipe.write(&self.input) {
            Ok(count) => drop(self.input.drain(..count)),
            Err(error) if is_passing(&error) => {}
            // It has stopped reading, which its answers will show.
            Err(_) => self.close_input(),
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
fn receive(pipe: &mut Option<PipeReader>, take: impl FnOnce(&[u8])) -> io::Result<usize> {
    let mut buffer = [0; READ_SIZE];
    match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
        None | Some(Ok(0)) => *pipe = None,
        Some(Ok(count)) => {
            take(&buffer[..count]);
            return Ok(count);
        }
        Some(Err(error)) if is_passing(&error) => {}
        Some(Err(error)) => return Err(error),
    }
    Ok(0)
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
