//! The time and memory that a process is charged with.

use std::{
    collections::HashMap,
    mem,
    time::{Duration, Instant},
};

/// A longer gap between samples means that the judge itself was stopped or starved.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// Waiting is excused only so far, as a solution's own threads can be the cause of it.
const MOST_STRETCH: u32 = 5;

#[derive(Default)]
pub struct Sample {
    /// The largest resident size that any one process has had, in bytes.
    pub peak_memory: u64,
    /// How long each thread has been ready to run with no processor free, in all.
    pub waits: HashMap<i32, Duration>,
}

pub struct Meter {
    pub peak_memory: u64,
    counted_until: Instant,
    elapsed: Duration,
    waits: HashMap<i32, Duration>,
    waits_at_start: HashMap<i32, Duration>,
}

impl Meter {
    pub fn start() -> Self {
        Self {
            peak_memory: 0,
            counted_until: Instant::now(),
            elapsed: Duration::ZERO,
            waits: HashMap::new(),
            waits_at_start: HashMap::new(),
        }
    }

    pub fn restart_clock(&mut self) {
        (self.counted_until, self.elapsed) = (Instant::now(), Duration::ZERO);
        self.waits_at_start.extend(self.waits.drain());
    }

    pub fn record(&mut self, sample: Sample) {
        let gap = mem::replace(&mut self.counted_until, Instant::now()).elapsed();
        self.elapsed += gap.min(LONGEST_GAP);
        self.peak_memory = self.peak_memory.max(sample.peak_memory);
        self.waits.extend(sample.waits);
    }

    /// The time on the clock at the latest sample, less the wait for a processor. So sleeping
    /// counts, and a busy machine does not.
    pub fn time(&self) -> Duration {
        let waits = self.waits.iter().map(|(thread, wait)| {
            wait.saturating_sub(self.waits_at_start.get(thread).copied().unwrap_or_default())
        });
        let wait = waits.max().unwrap_or_default();
        self.elapsed.saturating_sub(wait).max(self.elapsed / MOST_STRETCH)
    }
}
