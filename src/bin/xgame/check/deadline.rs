//! When a trial must stop. The schedule sets a deadline, and it reaches the trial unchanged.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use nix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};

use crate::common::interrupt;

/// How long past the budget a board that has begun may run, or an alarm may take to confirm.
pub const GRACE: Duration = Duration::from_secs(10);

/// In a worker, whether the judge no longer needs the job under way.
pub static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// The system's monotonic clock. Unlike an `Instant`, a reading can be sent to another process.
pub fn now() -> Duration {
    clock_gettime(ClockId::CLOCK_MONOTONIC).expect("every Unix has this clock").into()
}

/// Two readings of [`now`]. An interrupt or a cancellation counts as reaching both.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Deadline {
    /// No board starts after this time.
    pub start_by: Duration,
    /// A board that is still running at this time is given up, with no blame.
    pub end_by: Duration,
}

impl Deadline {
    pub fn with_grace(start_by: Duration) -> Self {
        Self { start_by, end_by: start_by.saturating_add(GRACE) }
    }

    pub fn may_start(self) -> bool {
        now() < self.start_by && !is_stopped()
    }

    pub fn must_end(self) -> bool {
        now() > self.end_by || is_stopped()
    }
}

fn is_stopped() -> bool {
    interrupt::happened() || IS_CANCELLED.load(Ordering::Relaxed)
}
