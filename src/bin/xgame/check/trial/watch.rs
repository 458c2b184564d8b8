//! A solution's process, seen as lines of output and limits passed.

use std::{
    collections::VecDeque,
    io, mem,
    path::Path,
    process::ExitStatus,
    sync::atomic::{AtomicUsize, Ordering},
    time::{Duration, Instant},
};

use super::{Alarm, Outcome, Trial};
use crate::check::{
    process::{Process, Scratch, TICK},
    verdict::{Cost, SolutionFault},
};

/// The time that a driver gets to become ready. It is not charged to the solution.
const START_UP: Duration = Duration::from_secs(30);
/// No answer is longer, so the rest of such a line is shown as "...".
const LONGEST_LINE: usize = 400;
const BYTES_SENT_AT_ONCE: usize = 16 * 1024;

pub enum Event {
    /// A line of output that is not blank, trimmed.
    Line(String),
    OverLimit(SolutionFault),
    Ended(ExitStatus),
    /// By the deadline or an interrupt. Every whole line that it wrote has come before this.
    Stopped,
}

pub struct Watch<'a> {
    pub trial: &'a Trial,
    pub process: Process,
    /// The process's working folder. It is declared after the process, so it outlives it.
    pub scratch: Scratch,
    /// The boards that are still to be sent.
    pub unsent: &'a [(usize, String)],
    /// A driver is not held to the solution's limits until it is ready.
    pub is_starting: bool,
    /// Set by each measurement, so that a caller who clears it learns of the next one.
    pub was_measured: bool,
    measured_at: Instant,
    is_stopped: bool,
    answered: &'a AtomicUsize,
    lines: VecDeque<String>,
    open_line: OpenLine,
}

impl<'a> Watch<'a> {
    /// Starts the solution, with a new folder under `folder` for its files.
    pub fn start(
        trial: &'a Trial,
        folder: &Path,
        answered: &'a AtomicUsize,
    ) -> anyhow::Result<Self> {
        let (scratch, copy) = (Scratch::new(folder)?, trial.copy.as_ref().map(Path::new));
        let data = trial.program.data.iter().filter_map(|path| Some(copy?.join(path)));
        let scratch = scratch.with_links_to(data.collect())?;
        Ok(Self {
            trial,
            process: trial.program.start(trial.terms.isolation, scratch.path(), copy)?,
            scratch,
            unsent: &[],
            is_starting: trial.program.is_class(),
            was_measured: false,
            measured_at: Instant::now(),
            is_stopped: false,
            answered,
            lines: VecDeque::new(),
            open_line: OpenLine::default(),
        })
    }

    pub fn next(&mut self) -> io::Result<Event> {
        loop {
            if let Some(line) = self.lines.pop_front() {
                return Ok(Event::Line(line));
            }
            if self.is_stopped {
                return Ok(Event::Stopped);
            }
            if self.measured_at.elapsed() >= Duration::from_millis(TICK.into()) {
                self.process.measure();
                self.measured_at = Instant::now();
                if let Some(fault) = self.limit_passed() {
                    return Ok(Event::OverLimit(fault));
                }
                if self.trial.terms.deadline.must_end() {
                    self.stop()?;
                    continue;
                }
                self.was_measured = true;
            }
            self.queue_boards();
            if let Some(status) = self.receive_lines()? {
                self.lines.extend(self.open_line.push(b'\n'));
                return Ok(self.lines.pop_front().map_or(Event::Ended(status), Event::Line));
            }
        }
    }

    /// Stops the solution. It may be many boards ahead of us, so its lines are still to be read.
    pub fn stop(&mut self) -> io::Result<()> {
        if !self.is_stopped {
            self.is_stopped = true;
            self.process.freeze();
            self.receive_lines()?;
        }
        Ok(())
    }

    /// The limit that the process had passed when it was last measured, if any.
    pub fn limit_passed(&self) -> Option<SolutionFault> {
        let (meter, program) = (&self.process.meter, &self.trial.program);
        if self.is_starting {
            (meter.time() > START_UP).then_some(SolutionFault::Time)
        } else if meter.usage.peak_memory > program.resident_limit() {
            Some(SolutionFault::Memory(None))
        } else {
            (meter.time() > program.time_limit).then_some(SolutionFault::Time)
        }
    }

    /// Measures once more, and says whether the memory limit was ever passed.
    pub fn is_over_memory(&mut self) -> bool {
        self.process.measure();
        matches!(self.limit_passed(), Some(SolutionFault::Memory(_)))
    }

    /// For the progress bar.
    pub fn count_board(&self) {
        self.answered.fetch_add(1, Ordering::Relaxed);
    }

    /// The outcome of `boards`, if the first `passed` did and the fault is among the next `suspects`.
    pub fn outcome(
        &mut self,
        boards: &[(usize, String)],
        passed: usize,
        fault: Option<(SolutionFault, usize)>,
    ) -> Outcome {
        let alarm = fault.map(|(fault, suspects)| {
            let first = boards[passed].0;
            Alarm { fault, suspects: first..first + suspects, prints: self.prints() }
        });
        // Java's memory is left out, as most of it is the virtual machine's.
        let meter = &self.process.meter;
        let memory =
            Some(meter.usage.peak_memory).filter(|&it| it > 0 && !self.trial.program.is_java());
        let passed = boards[..passed].iter().map(|(place, _)| *place).collect();
        Outcome { passed, alarms: Vec::from_iter(alarm), cost: Cost { time: meter.time(), memory } }
    }

    pub fn prints(&mut self) -> String {
        self.process.prints().excerpt(&self.trial.program.copies)
    }

    /// Returns the status once the process has ended and all its output has come.
    fn receive_lines(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.process.exchange()?;
        for byte in self.process.output.drain(..) {
            self.lines.extend(self.open_line.push(byte));
        }
        Ok(status)
    }

    fn queue_boards(&mut self) {
        let input = &mut self.process.input;
        while input.len() < BYTES_SENT_AT_ONCE
            && let Some((_, board)) = self.unsent.split_off_first()
        {
            input.extend(board.bytes().chain([b'\n']));
        }
        // A command may answer only at the end of its input. A driver is kept waiting for more,
        // so that it is still there to be measured.
        if input.is_empty() && !self.trial.program.is_class() {
            self.process.input_pipe = None;
        }
    }
}

/// The line of output that has not yet ended.
#[derive(Default)]
struct OpenLine {
    bytes: Vec<u8>,
    is_too_long: bool,
}

impl OpenLine {
    /// Returns the line that `byte` ends, unless it is blank.
    fn push(&mut self, byte: u8) -> Option<String> {
        if byte == b'\n' {
            let text = String::from_utf8_lossy(&self.bytes);
            let mut line = text.trim_start_matches('\u{FEFF}').trim().to_owned();
            line.extend(mem::take(&mut self.is_too_long).then_some(" ..."));
            self.bytes.clear();
            return Some(line).filter(|line| !line.is_empty());
        }
        if self.bytes.len() == LONGEST_LINE {
            self.is_too_long |= !byte.is_ascii_whitespace();
        } else if !(self.bytes.is_empty() && byte.is_ascii_whitespace()) {
            self.bytes.push(byte);
        }
        None
    }
}
