//! Ctrl-C, and the signals that mean the same, as a flag that long work looks at.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on an interrupt sets the flag, and no longer ends the program.
pub fn watch() -> anyhow::Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
        .context("cannot watch for Ctrl-C")
}

pub fn happened() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
