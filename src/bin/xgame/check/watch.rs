//! A running process, seen as lines of output and limits passed.

use std::{
    collections::VecDeque,
    io, mem,
    process::ExitStatus,
    time::{Duration, Instant},
};

use super::process::{Launch, Process, TICK, Wiring};
use crate::common::interrupt;

/// No answer is longer, so the rest of such a line is dropped.
const LONGEST_LINE: usize = 400;
/// How long past the deadline a board that has begun, or a fault seen in bulk, may take.
pub const GRACE: Duration = Duration::from_secs(10);
const BYTES_SENT_AT_ONCE: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub struct Limits {
    /// From the start or the latest line.
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

pub enum Event {
    /// A line of output that is not blank, trimmed.
    Line(String),
    /// Every line so far was written within the limits.
    WithinLimits,
    OverTime,
    OverMemory,
    Ended(ExitStatus),
    /// By the deadline or Ctrl-C.
    Stopped,
}

pub struct Watch<'a> {
    pub process: Process,
    pub limits: Limits,
    deadline: Option<Instant>,
    unsent: &'a [&'a str],
    /// A command may answer only at the end of its input. A driver is kept waiting for more, so
    /// that it is still there to be measured.
    closes_input: bool,
    lines: VecDeque<String>,
    open_line: Vec<u8>,
    measured_at: Instant,
    /// A board has been answered since the deadline, so stopping hides no hang.
    has_answered_late: bool,
}

impl<'a> Watch<'a> {
    pub fn start(
        launch: Launch,
        boards: &'a [&'a str],
        limits: Limits,
        deadline: Option<Instant>,
    ) -> io::Result<Self> {
        Ok(Self {
            closes_input: launch.wiring != Wiring::Driver,
            process: Process::start(launch)?,
            limits,
            deadline,
            unsent: boards,
            lines: VecDeque::new(),
            open_line: Vec::new(),
            measured_at: Instant::now(),
            has_answered_late: false,
        })
    }

    pub fn next(&mut self) -> io::Result<Event> {
        loop {
            if let Some(line) = self.lines.pop_front() {
                self.has_answered_late = self.deadline.is_some_and(|end| self.measured_at > end);
                return Ok(Event::Line(line));
            }
            if self.measured_at.elapsed() >= Duration::from_millis(TICK.into()) {
                return Ok(self.check());
            }
            self.queue_boards();
            let status = self.process.exchange()?;
            for byte in mem::take(&mut self.process.output) {
                if byte == b'\n' {
                    self.end_line();
                } else if self.open_line.len() < LONGEST_LINE {
                    self.open_line.push(byte);
                }
            }
            if let Some(status) = status {
                self.end_line();
                return Ok(self.lines.pop_front().map_or(Event::Ended(status), Event::Line));
            }
        }
    }

    /// Measures once more, and says whether the memory limit was ever passed.
    pub fn is_over_memory(&mut self) -> bool {
        self.process.measure();
        self.process.meter.peak_memory > self.limits.memory
    }

    fn check(&mut self) -> Event {
        let is_over_memory = self.is_over_memory();
        self.measured_at = Instant::now();
        if is_over_memory {
            Event::OverMemory
        } else if self.process.meter.time() > self.limits.time {
            Event::OverTime
        } else if self.has_answered_late
            || self.deadline.map_or_else(interrupt::happened, |end| must_stop(end + GRACE))
        {
            Event::Stopped
        } else {
            Event::WithinLimits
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

    fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&self.open_line);
        let line = line.trim().trim_start_matches('\u{FEFF}');
        if !line.is_empty() {
            self.lines.push_back(line.to_owned());
        }
        self.open_line.clear();
    }
}

pub fn must_stop(deadline: Instant) -> bool {
    interrupt::happened() || Instant::now() >= deadline
}
