//! A running process, seen as lines of output and limits passed.

use std::{
    collections::VecDeque,
    io, mem,
    process::ExitStatus,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{
    check::{
        process::{Channels, Launch, Process, TICK},
        schedule::Deadline,
        verdict::Fault,
    },
    common::interrupt,
};

/// No answer is longer, so the rest of such a line is shown as "...".
const LONGEST_LINE: usize = 400;
const BYTES_SENT_AT_ONCE: usize = 16 * 1024;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// From the latest restart of the meter's clock.
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

/// A deadline on this process's clock.
#[derive(Clone, Copy)]
pub struct Timer {
    start_by: Instant,
    end_by: Instant,
}

impl Timer {
    pub fn from_now(Deadline { start_by, end_by }: Deadline) -> Self {
        Self { start_by: Instant::now() + start_by, end_by: Instant::now() + end_by }
    }

    pub fn may_start(self) -> bool {
        Instant::now() < self.start_by && !interrupt::happened()
    }
}

pub enum Event {
    /// A line of output that is not blank, trimmed.
    Line(String),
    /// Every line so far was written within the limits.
    WithinLimits,
    Over(Fault),
    Ended(ExitStatus),
    /// By the deadline or an interrupt.
    Stopped,
}

pub struct Watch<'a> {
    pub process: Process,
    pub limits: Limits,
    /// The boards that are still to be sent.
    pub unsent: &'a [String],
    timer: Timer,
    /// A command may answer only at the end of its input. A driver is kept waiting for more, so
    /// that it is still there to be measured.
    closes_input: bool,
    lines: VecDeque<String>,
    open_line: OpenLine,
    measured_at: Instant,
}

impl Watch<'_> {
    pub fn start(launch: Launch, limits: Limits, timer: Timer) -> io::Result<Self> {
        Ok(Self {
            closes_input: launch.channels != Channels::Driver,
            process: Process::start(launch)?,
            limits,
            unsent: &[],
            timer,
            lines: VecDeque::new(),
            open_line: OpenLine::default(),
            measured_at: Instant::now(),
        })
    }

    pub fn next(&mut self) -> io::Result<Event> {
        loop {
            if let Some(line) = self.lines.pop_front() {
                return Ok(Event::Line(line));
            }
            if self.measured_at.elapsed() >= Duration::from_millis(TICK.into()) {
                return Ok(self.check());
            }
            self.queue_boards();
            let status = self.process.exchange()?;
            for byte in self.process.output.drain(..) {
                self.lines.extend(self.open_line.push(byte));
            }
            if let Some(status) = status {
                self.lines.extend(self.open_line.push(b'\n'));
                return Ok(self.lines.pop_front().map_or(Event::Ended(status), Event::Line));
            }
        }
    }

    /// The limit that the meter has passed, if any.
    pub fn excess(&self) -> Option<Fault> {
        let meter = &self.process.meter;
        if meter.usage.peak_memory > self.limits.memory {
            Some(Fault::Memory(None))
        } else if meter.time() <= self.limits.time {
            None
        } else if meter.clock_time() > self.limits.time * 4 / 5 {
            // One busy thread passes both limits at about the same moment.
            Some(Fault::Time)
        } else {
            Some(Fault::ProcessorTime)
        }
    }

    /// Measures once more, and says whether the memory limit was ever passed.
    pub fn is_over_memory(&mut self) -> bool {
        self.process.measure();
        matches!(self.excess(), Some(Fault::Memory(_)))
    }

    fn check(&mut self) -> Event {
        self.process.measure();
        self.measured_at = Instant::now();
        match self.excess() {
            Some(fault) => Event::Over(fault),
            None if interrupt::happened() || self.measured_at > self.timer.end_by => Event::Stopped,
            None => Event::WithinLimits,
        }
    }

    fn queue_boards(&mut self) {
        let input = &mut self.process.input;
        while input.len() < BYTES_SENT_AT_ONCE
            && let Some(board) = self.unsent.split_off_first()
        {
            input.extend(board.bytes().chain([b'\n']));
        }
        if input.is_empty() && self.closes_input {
            self.process.close_input();
        }
    }
}

/// The line that is being written.
#[derive(Default)]
struct OpenLine {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl OpenLine {
    /// Returns the line that `byte` ends, unless it is blank.
    fn push(&mut self, byte: u8) -> Option<String> {
        if byte == b'\n' {
            let text = String::from_utf8_lossy(&self.bytes);
            let mut line = text.trim_start_matches('\u{FEFF}').trim().to_owned();
            line.extend(mem::take(&mut self.is_cut).then_some(" ..."));
            self.bytes.clear();
            return Some(line).filter(|line| !line.is_empty());
        }
        if self.bytes.len() == LONGEST_LINE {
            self.is_cut |= !byte.is_ascii_whitespace();
        } else if !(self.bytes.is_empty() && byte.is_ascii_whitespace()) {
            self.bytes.push(byte);
        }
        None
    }
}
