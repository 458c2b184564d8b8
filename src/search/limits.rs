//! What may stop a search: a deadline, or the caller's monitor.

use std::{ops::ControlFlow, time::Instant};

use super::stopped::Stopped;

/// How far a [`Solver`](crate::Solver) has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions it has searched since it was made.
    pub positions: u64,
}

#[derive(Default)]
pub struct Limits {
    pub deadline: Option<Instant>,
    pub monitor: Option<Box<dyn FnMut(Progress) -> ControlFlow<()> + Send>>,
}

impl Limits {
    pub fn check(&mut self, positions: u64) -> Result<(), Stopped> {
        if self.monitor.as_mut().is_some_and(|monitor| monitor(Progress { positions }).is_break()) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Time)
        } else {
            Ok(())
        }
    }
}
