//! The time and memory that a process is charged with.

use std::{
    collections::HashMap,
    mem,
    time::{Duration, Instant},
};

/// A longer gap between samples means that the worker itself could not run, and is not charged.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// A solution's own threads can be why it waits for a processor. So however long it has waited,
/// it is charged at least 1/`MOST_SLOWDOWN` of the time on the clock.
const MOST_SLOWDOWN: u32 = 5;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Over all threads and children.
    pub processor_time: Duration,
    /// The largest resident size that any one process has had, in bytes.
    pub peak_memory: u64,
}

#[derive(Default)]
pub struct Sample {
    pub usage: Usage,
    /// For each thread, by its id, the total time that it has waited for a free processor.
    pub waits: HashMap<i32, Duration>,
}

pub struct Meter {
    /// The processor time in it counts from the latest restart of the clock.
    pub usage: Usage,
    counted_until: Instant,
    elapsed: Duration,
    /// At the first sample after the restart.
    processor_time_at_start: Option<Duration>,
    waits: HashMap<i32, Duration>,
    waits_at_start: HashMap<i32, Duration>,
}

impl Meter {
    pub fn start() -> Self {
        Self {
            usage: Usage::default(),
            counted_until: Instant::now(),
            elapsed: Duration::ZERO,
            processor_time_at_start: None,
            waits: HashMap::new(),
            waits_at_start: HashMap::new(),
        }
    }

    pub fn restart_clock(&mut self) {
        self.counted_until = Instant::now();
        self.elapsed = Duration::ZERO;
        self.usage.processor_time = Duration::ZERO;
        self.processor_time_at_start = None;
        self.waits_at_start.extend(self.waits.drain());
    }

    pub fn record(&mut self, Sample { usage, waits }: Sample) {
        let gap = mem::replace(&mut self.counted_until, Instant::now()).elapsed();
        self.elapsed += gap.min(LONGEST_GAP);
        let at_start = *self.processor_time_at_start.get_or_insert(usage.processor_time);
        self.charge(Usage {
            processor_time: usage.processor_time.saturating_sub(at_start),
            ..usage
        });
        self.waits.extend(waits);
    }

    /// Raises the charge to at least `usage`.
    pub fn charge(&mut self, usage: Usage) {
        self.usage.processor_time = self.usage.processor_time.max(usage.processor_time);
        self.usage.peak_memory = self.usage.peak_memory.max(usage.peak_memory);
    }

    /// The time on the clock at the latest sample, less the wait for a processor. So sleeping
    /// counts, and a busy machine does not.
    pub fn clock_time(&self) -> Duration {
        let waits = self.waits.iter().map(|(thread, wait)| {
            wait.saturating_sub(self.waits_at_start.get(thread).copied().unwrap_or_default())
        });
        let wait = waits.max().unwrap_or_default();
        self.elapsed.saturating_sub(wait).max(self.elapsed / MOST_SLOWDOWN)
    }

    pub fn time(&self) -> Duration {
        self.clock_time().max(self.usage.processor_time)
    }
}
